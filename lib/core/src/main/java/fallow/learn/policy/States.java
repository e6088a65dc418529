package fallow.learn.policy;

import fallow.nn.Matrix;
import java.util.Arrays;

/** Numbers the different inputs that a user meets, so that a network need not work on any of them twice. */
final class States {
    private static final long SCRAMBLER = 0x9E3779B97F4A7C15L;

    private final int features;
    private final int capacity;
    private final float[] values;

    /** By a hash of the inputs, their likely number. A clash only costs a second number. */
    private final int[] likely;

    private int count;

    States(int capacity, int features) {
        this.features = features;
        this.capacity = capacity;
        values = new float[Math.multiplyExact(capacity, features)];
        likely = new int[16 * Integer.highestOneBit(capacity)];
    }

    /** The number of these inputs, which is {@link #count} if they are new. */
    int numberOf(float[] inputs) {
        long hash = 0;
        for (float input : inputs) {
            hash = (hash + Float.floatToRawIntBits(input)) * SCRAMBLER;
        }
        int place = (int) (hash >>> Long.numberOfLeadingZeros(likely.length - 1L));
        int from = likely[place] * features;
        if (likely[place] >= count || !Arrays.equals(inputs, 0, features, values, from, from + features)) {
            System.arraycopy(inputs, 0, values, count * features, features);
            likely[place] = count++;
        }
        return likely[place];
    }

    void write(int state, Matrix into, int row) {
        into.setRow(row, values, state * features);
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
