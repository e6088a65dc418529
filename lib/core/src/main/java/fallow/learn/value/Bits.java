package fallow.learn.value;

/** Features that are 0 or 1, as the bits of words: the first feature is the lowest bit. */
final class Bits {
    private static final int ONE = Float.floatToRawIntBits(1);

    private Bits() {}

    /** Writes the words from {@code at} on, and tells whether all features were 0 or 1. */
    static boolean pack(float[] features, long[] words, int at) {
        int stray = 0;
        for (int first = 0; first < features.length; first += Long.SIZE) {
            long word = 0;
            // No branches, since the features are as good as random.
            for (int feature = Math.min(features.length, first + Long.SIZE) - 1; feature >= first; feature--) {
                int raw = Float.floatToRawIntBits(features[feature]);
                int bit = (raw >>> 29) & 1;
                stray |= raw ^ (ONE & -bit);
                word = 2 * word + bit;
            }
            words[at + first / Long.SIZE] = word;
        }
        return stray == 0;
    }

    /** All ones if two words differ, and else 0. A branch on that would often be mispredicted. */
    static int differ(long one, long other) {
        long difference = one ^ other;
        return (int) ((difference | -difference) >> 63);
    }
}
