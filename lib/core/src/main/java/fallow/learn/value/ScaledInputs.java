package fallow.learn.value;

import fallow.nn.Matrix;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Trains a network on (x − usual)·gain in place of its inputs x. Where one channel in 64 is idle, any two states differ
 * in two inputs of 64, and a network that is shown them as they are takes them all for one. The {@link #parameters}
 * have the scaling worked into the first layer, so they are those of a plain network on x.
 */
public final class ScaledInputs implements QFunction {
    /** Inputs that leave their usual value more often than this are large enough as they are. */
    private static final double AMPLE_SHARE = 0.125;

    private static final double MOST_GAIN = 8;

    private final NetworkQ inner;
    private final float[] usual;
    private final float gain;

    /** Takes over a network, whose weights from now on stand for the scaled inputs. */
    public ScaledInputs(NetworkQ inner, float[] usual, float gain) {
        this.inner = inner;
        this.usual = usual.clone();
        this.gain = gain;
    }

    /** Counts the 1s of each input, to tell whether they need scaling. */
    static final class Survey {
        private final int[] ones;
        private int observations;
        private boolean binary = true;

        Survey(int features) {
            ones = new int[features];
        }

        void add(float[] observation) {
            observations++;
            for (int feature = 0; feature < ones.length; feature++) {
                ones[feature] += (int) observation[feature];
                binary &= observation[feature] == 0 | observation[feature] == 1;
            }
        }

        /** Empty unless the inputs are 0s and 1s that are mostly 1, or seldom change. */
        Optional<ScaledInputs> scaled(NetworkQ network) {
            double all = (double) observations * ones.length;
            double unusual = IntStream.of(ones)
                    .mapToDouble(count -> Math.min(count, observations - count))
                    .sum();
            double gain = unusual == 0 ? 1 : Math.min(MOST_GAIN, Math.max(1, AMPLE_SHARE * all / unusual));
            boolean mostlyOnes = IntStream.of(ones).asDoubleStream().sum() > 2 * all / 3;
            if (!binary || (gain == 1 && !mostlyOnes)) {
                return Optional.empty();
            }
            var usual = new float[ones.length];
            for (int feature = 0; feature < usual.length; feature++) {
                usual[feature] = 2 * ones[feature] > observations ? 1 : 0;
            }
            return Optional.of(new ScaledInputs(network, usual, (float) gain));
        }
    }

    @Override
    public Batch batch(int steps, int batch) {
        Batch scaled = inner.batch(steps, batch);
        var observations = new Matrix(steps * batch, usual.length);
        return new Batch() {
            @Override
            public Matrix observations() {
                return observations;
            }

            @Override
            public Matrix values(boolean carry) {
                scaled.observations().setScaled(observations, usual, gain);
                return scaled.values(carry);
            }

            @Override
            public Matrix gradient() {
                return scaled.gradient();
            }

            @Override
            public void descend(float rate) {
                scaled.descend(rate);
            }
        };
    }

    @Override
    public QFunction copy() {
        return new ScaledInputs((NetworkQ) inner.copy(), usual, gain);
    }

    @Override
    public void copyFrom(QFunction original) {
        inner.copyFrom(((ScaledInputs) original).inner);
    }

    @Override
    public float[] parameters() {
        var plain = inner.network().copy();
        plain.absorbScaling(usual, gain);
        return plain.parameters();
    }

    @Override
    public void setParameters(float[] values) {
        inner.setParameters(values);
        float[] back = Arrays.copyOf(usual, usual.length);
        for (int feature = 0; feature < back.length; feature++) {
            back[feature] *= -gain;
        }
        inner.network().absorbScaling(back, 1 / gain);
    }
}
