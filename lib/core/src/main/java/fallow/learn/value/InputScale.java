package fallow.learn.value;

import fallow.nn.Network;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * (x − usual)·gain, for a network to train on in place of its inputs x. Where one channel in 64 is idle, any two states
 * differ in two inputs of 64, and a network that is shown them as they are takes them all for one.
 */
public final class InputScale {
    /** Inputs that leave their usual value more often than this are large enough as they are. */
    private static final double AMPLE_SHARE = 0.125;

    private static final double MOST_GAIN = 8;

    final float[] usual;
    final float gain;

    public InputScale(float[] usual, float gain) {
        this.usual = usual.clone();
        this.gain = gain;
    }

    /** Counts the 1s of each input, to tell whether they need scaling. */
    public static final class Survey {
        private final int[] ones;
        private int observations;
        private boolean binary = true;

        public Survey(int features) {
            ones = new int[features];
        }

        public void add(float[] observation) {
            observations++;
            for (int feature = 0; feature < ones.length; feature++) {
                ones[feature] += (int) observation[feature];
                binary &= observation[feature] == 0 || observation[feature] == 1;
            }
        }

        /** Empty unless the inputs are 0s and 1s that are mostly 1, or seldom change. */
        public Optional<InputScale> scale() {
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
            return Optional.of(new InputScale(usual, (float) gain));
        }
    }

    public void apply(float[] inputs, float[] into) {
        for (int feature = 0; feature < usual.length; feature++) {
            into[feature] = (inputs[feature] - usual[feature]) * gain;
        }
    }

    /** A copy of a network on scaled inputs, which gives the same for x itself. */
    public Network plain(Network scaled) {
        Network plain = scaled.copy();
        plain.absorbScaling(usual, gain);
        return plain;
    }

    /** Changes a network on x, so that it gives the same for the scaled inputs. */
    public void adapt(Network plain) {
        var back = new float[usual.length];
        for (int feature = 0; feature < back.length; feature++) {
            back[feature] = -gain * usual[feature];
        }
        plain.absorbScaling(back, 1 / gain);
    }
}
