package fallow.learn.policy;

import fallow.env.LocalView;
import fallow.learn.Masks;
import fallow.nn.Matrix;
import java.util.Arrays;

/**
 * Numbers the different inputs and masks that users meet, so that a network need not work on any of them twice.
 */
final class States {
    private static final long SCRAMBLER = 0x9E3779B97F4A7C15L;

    final Masks masks;
    private final int features;
    private final int capacity;
    private final float[] values;

    /** By a hash of the inputs, their likely number. A clash only costs a second number. */
    private final int[] likely;

    private int count;

    /** @param usualCount about how many there will be, which sizes the hash table */
    States(int capacity, int usualCount, int features, int actions) {
        this.features = features;
        this.capacity = capacity;
        values = new float[Math.multiplyExact(capacity, features)];
        masks = new Masks(capacity, actions);
        likely = new int[16 * Integer.highestOneBit(usualCount)];
    }

    /** The number of these inputs under the user's mask, which is {@link #count} if they are new. */
    int numberOf(float[] inputs, LocalView seen) {
        masks.keep(count, seen);
        long mask = masks.hash(count);
        long hash = mask;
        for (float input : inputs) {
            hash = (hash + Float.floatToRawIntBits(input)) * SCRAMBLER;
        }
        int place = (int) (hash >>> Long.numberOfLeadingZeros(likely.length - 1L));
        int from = likely[place] * features;
        if (likely[place] >= count
                || masks.hash(likely[place]) != mask
                || !Arrays.equals(inputs, 0, features, values, from, from + features)) {
            System.arraycopy(inputs, 0, values, count * features, features);
            likely[place] = count++;
        }
        return likely[place];
    }

    void write(int state, Matrix into, int row) {
        into.setRow(row, values, state * features);
    }

    /** Lowers the logits of a state's closed actions until they are as good as never drawn. */
    void close(int state, Matrix logits, int row) {
        if (masks.any()) {
            masks.fill(state, logits, row, Float.NEGATIVE_INFINITY);
            // Not −∞, since the entropy's gradient multiplies each logit by its probability.
            masks.fill(state, logits, row, logits.get(row, logits.argMax(row)) - 40);
        }
    }

    int count() {
        return count;
    }

    int capacity() {
        return capacity;
    }

    void clear() {
        count = 0;
    }
}
