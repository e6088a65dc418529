package fallow.rl;

import fallow.nn.Matrix;

/** An observation is a row of yes-or-no features, packed into longs so that a replay memory stays small. */
public final class Bits {
    private Bits() {}

    public static int words(int features) {
        return (features + Long.SIZE - 1) / Long.SIZE;
    }

    public static long[] none(int features) {
        return new long[words(features)];
    }

    public static boolean get(long[] bits, int feature) {
        return ((bits[feature >>> 6] >>> feature) & 1) != 0;
    }

    public static void set(long[] bits, int feature) {
        bits[feature >>> 6] |= 1L << feature;
    }

    /** Writes a 1 into a cleared row for each feature set in the observation that starts at {@code bits[from]}. */
    static void unpack(long[] bits, int from, Matrix rows, int row) {
        for (int word = 0, count = words(rows.columns()); word < count; word++) {
            for (long rest = bits[from + word]; rest != 0; rest &= rest - 1) {
                rows.set(row, word * Long.SIZE + Long.numberOfTrailingZeros(rest), 1);
            }
        }
    }
}
