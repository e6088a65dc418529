package fallow.learn.value;

import fallow.nn.Network;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * (x − usual)·gain, for a network to train on in place of its inputs x. Real inputs may be of any size. And where one
 * channel in 64 is idle, any two states differ in two inputs of 64, so that a network takes them all for one.
 */
public final class InputScale {
    /** Inputs that leave their usual value more often than this are large enough as they are. */
    private static final double AMPLE_SHARE = 0.125;

    private static final double MOST_GAIN = 8;

    final float[] usual;
    final float[] gains;

    public InputScale(float[] usual, float gain) {
        this(usual.clone(), new float[usual.length]);
        Arrays.fill(gains, gain);
    }

    private InputScale(float[] usual, float[] gains) {
        this.usual = usual;
        this.gains = gains;
    }

    /** Watches the first inputs of a run, to tell whether they need scaling. */
    public static final class Survey {
        private final boolean anySize;
        private final double[] means;
        private final double[] squaredDeviations;
        private final int[] ones;
        private final BitSet real = new BitSet();
        private int observations;

        /** @param anySize whether inputs may lie outside 0 to 1 */
        public Survey(int features, boolean anySize) {
            this.anySize = anySize;
            ones = new int[features];
            means = new double[anySize ? features : 0];
            squaredDeviations = new double[means.length];
        }

        public void add(float[] observation) {
            observations++;
            for (int feature = 0; feature < ones.length; feature++) {
                ones[feature] += (int) observation[feature];
                if (observation[feature] != 0 && observation[feature] != 1) {
                    real.set(feature);
                }
            }
            for (int feature = 0; feature < means.length; feature++) {
                double deviation = observation[feature] - means[feature];
                means[feature] += deviation / observations;
                squaredDeviations[feature] += deviation * (observation[feature] - means[feature]);
            }
        }

        public Optional<InputScale> scale() {
            return real.isEmpty() ? ofBits() : anySize ? Optional.of(ofReals()) : Optional.empty();
        }

        /** Each real input gets a mean of 0 and a deviation of 1. One that has not changed is scaled by its size. */
        private InputScale ofReals() {
            var scale = new InputScale(new float[means.length], 1);
            real.stream().forEach(feature -> {
                double deviation = Math.sqrt(squaredDeviations[feature] / observations);
                scale.usual[feature] = (float) means[feature];
                scale.gains[feature] = (float) (1 / (deviation > 0 ? deviation : Math.abs(means[feature])));
            });
            return scale;
        }

        /** Empty unless the 0s and 1s are mostly 1, or seldom change. */
        private Optional<InputScale> ofBits() {
            double all = (double) observations * ones.length;
            double unusual = IntStream.of(ones)
                    .mapToDouble(count -> Math.min(count, observations - count))
                    .sum();
            double gain = unusual == 0 ? 1 : Math.min(MOST_GAIN, Math.max(1, AMPLE_SHARE * all / unusual));
            boolean mostlyOnes = IntStream.of(ones).asDoubleStream().sum() > 2 * all / 3;
            if (gain == 1 && !mostlyOnes) {
                return Optional.empty();
            }
            var usual = new float[ones.length];
            for (int feature = 0; feature < usual.length; feature++) {
                usual[feature] = 2 * ones[feature] > observations ? 1 : 0;
            }
            return Optional.of(new InputScale(usual, (float) gain));
        }
    }

    public void apply(float[] inputs, float[] into) {
        for (int feature = 0; feature < usual.length; feature++) {
            into[feature] = (inputs[feature] - usual[feature]) * gains[feature];
        }
    }

    /** A copy of a network on scaled inputs, which gives the same for x itself. */
    public Network plain(Network scaled) {
        Network plain = scaled.copy();
        plain.absorbScaling(usual, gains);
        return plain;
    }

    /** Changes a network on x, so that it gives the same for the scaled inputs. */
    public void adapt(Network plain) {
        var back = new float[usual.length];
        var inverse = new float[usual.length];
        for (int feature = 0; feature < back.length; feature++) {
            back[feature] = -gains[feature] * usual[feature];
            inverse[feature] = 1 / gains[feature];
        }
        plain.absorbScaling(back, inverse);
    }
}
