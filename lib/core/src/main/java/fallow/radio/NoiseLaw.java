package fallow.radio;

import java.util.random.RandomGenerator;

/**
 * Complex noise u(n) = a·u(n − 1) + e(n) on each antenna, from u(0) = e(0)/√(1 − a²). Each e(n) is circular Gaussian
 * with the background's power, or, on all antennas at once with probability {@code impulseShare}, an impulse's.
 *
 * @param correlation a, which is also the correlation of neighbouring samples
 */
public record NoiseLaw(double backgroundPower, double impulsePower, double impulseShare, double correlation) {
    public static NoiseLaw gaussian(double power) {
        return new NoiseLaw(power, power, 0, 0);
    }

    /** The law whose samples u(n) have the mean power {@code power}. */
    public static NoiseLaw withPower(double power, double impulseShare, double impulseRatio, double correlation) {
        double background = power * (1 - correlation * correlation) / (1 + impulseShare * (impulseRatio - 1));
        return new NoiseLaw(background, background * impulseRatio, impulseShare, correlation);
    }

    /** E|u(n)|² */
    public double power() {
        return (backgroundPower + impulseShare * (impulsePower - backgroundPower)) / (1 - correlation * correlation);
    }

    /** I and Q of every antenna in turn, sample after sample. */
    public double[] draw(int samples, int antennas, RandomGenerator random) {
        int width = 2 * antennas;
        var noise = new double[samples * width];
        for (int start = 0; start < noise.length; start += width) {
            double deviation = Math.sqrt((random.nextDouble() < impulseShare ? impulsePower : backgroundPower) / 2);
            for (int at = start; at < start + width; at++) {
                double fresh = deviation * random.nextGaussian();
                noise[at] = start == 0
                        ? fresh / Math.sqrt(1 - correlation * correlation)
                        : fresh + correlation * noise[at - width];
            }
        }
        return noise;
    }
}
