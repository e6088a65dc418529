package fallow.radio;

import java.util.random.RandomGenerator;

/** Independent Gaussian processes of mean 0 and variance 1, each with x′ = ρ·x + √(1 − ρ²)·noise. */
final class GaussMarkov {
    final float[] values;
    private final RandomGenerator random;
    private float kept;
    private float fresh = 1;

    GaussMarkov(int count, RandomGenerator random) {
        this.random = random;
        values = new float[count];
        step();
    }

    void correlate(double rho) {
        kept = (float) rho;
        fresh = (float) Math.sqrt(1 - rho * rho);
    }

    void step() {
        for (int i = 0; i < values.length; i++) {
            values[i] = kept * values[i] + fresh * (float) random.nextGaussian();
        }
    }
}
