package fallow.measurement.occupancy;

import java.util.List;
import java.util.stream.IntStream;

/** Levels to powers, once for every value of a recording, and so by table. */
public final class Levels {
    /** No level is this far from 0 dB. */
    public static final double LIMIT = 1000;

    /** Below every level, with a power too small to change a sum. */
    public static final float NONE = -3000;

    private static final int STEP_BITS = 11;
    private static final int STEPS = 1 << STEP_BITS;
    private static final double STEPS_PER_DB = STEPS * Math.log(10) / Math.log(2) / 10;
    private static final int BIAS = Double.MAX_EXPONENT * STEPS;
    private static final long[] MANTISSAS = IntStream.range(0, STEPS)
            .mapToLong(step -> Double.doubleToLongBits(StrictMath.pow(2, (double) step / STEPS)) & ((1L << 52) - 1))
            .toArray();

    private Levels() {}

    /** 10^(db/10) to within 0.001 dB, for a level that is not NaN. */
    public static double power(float db) {
        int steps = (int) (db * STEPS_PER_DB + (BIAS + 0.5));
        return Double.longBitsToDouble(((long) (steps >> STEP_BITS) << 52) | MANTISSAS[steps & (STEPS - 1)]);
    }

    /** Some slots' levels, and the gain in each. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Sample(List<float[]> slots, double[] gainDb) {
        /** In each slot, the mean in dB of so many bins, less the gain. Unlike a mean of powers, no carrier rules it. */
        double[] series(int first, int width) {
            var series = new double[slots.size()];
            for (int slot = 0; slot < series.length; slot++) {
                float[] levelsDb = slots.get(slot);
                double sum = 0;
                int measured = 0;
                for (int bin = first; bin < first + width; bin++) {
                    sum += Float.isNaN(levelsDb[bin]) ? 0 : levelsDb[bin];
                    measured += 1 - missing(levelsDb[bin]);
                }
                series[slot] = sum / measured - gainDb[slot];
            }
            return series;
        }
    }

    /** 1 for NaN and otherwise 0. Missing levels come at random, and a branch on them would cost more than the rest. */
    public static int missing(float db) {
        return (0x7f800000 - (Float.floatToRawIntBits(db) & 0x7fffffff)) >>> 31;
    }

    /** The level, or {@link #NONE} for NaN. */
    static float orNone(float db) {
        int bits = Float.floatToRawIntBits(db);
        return Float.intBitsToFloat(bits ^ ((bits ^ Float.floatToRawIntBits(NONE)) & -missing(db)));
    }

    /** An int that sorts as the level does, with NaN lowest. The greater of two ints is far quicker to find. */
    public static int rank(float db) {
        int bits = Float.floatToRawIntBits(db) | -missing(db);
        return bits ^ ((bits >> 31) >>> 1);
    }

    public static float ofRank(int rank) {
        return Float.intBitsToFloat(rank ^ ((rank >> 31) >>> 1));
    }
}
