package fallow.rl;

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

    /** A hash of one word, whose high bits are the good ones. */
    static long scrambled(long word) {
        return word * 0x9E3779B97F4A7C15L;
    }

    public static void set(long[] bits, int feature) {
        bits[feature >>> 6] |= 1L << feature;
    }
}
