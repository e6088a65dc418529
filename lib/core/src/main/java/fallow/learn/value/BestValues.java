package fallow.learn.value;

import java.util.Arrays;

/** Remembers maxₐ Q(s, a) of a frozen target for observations of up to 64 features, since states repeat. */
final class BestValues {
    private final int shift;
    private final long[] states;
    private final float[] values;

    BestValues(int features) {
        int bits = bits(features);
        shift = Long.SIZE - bits;
        states = new long[1 << bits];
        values = new float[1 << bits];
        clear();
    }

    static long bytes(int features) {
        return (long) (Long.BYTES + Float.BYTES) << bits(features);
    }

    private static int bits(int features) {
        return Math.min(features + 1, 13);
    }

    void clear() {
        Arrays.fill(values, Float.NaN);
    }

    /** NaN where it is not known. */
    float get(long state) {
        int slot = slot(state);
        // All ones make a NaN.
        return Float.intBitsToFloat(Float.floatToRawIntBits(values[slot]) | Bits.differ(states[slot], state));
    }

    void put(long state, float value) {
        int slot = slot(state);
        states[slot] = state;
        values[slot] = value;
    }

    private int slot(long state) {
        return (int) (Replay.scrambled(state) >>> shift);
    }
}
