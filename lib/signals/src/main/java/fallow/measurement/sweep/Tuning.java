package fallow.measurement.sweep;

import fallow.measurement.occupancy.Hop;

/** The frequencies that a sweep line states. Where its bins really lie depends on the tool, which the line gives away. */
record Tuning(double lowHz, double highHz, double stepHz) {
    /** rtl_power repeats its last bin, and writes up to two more when it crops. One more is left for rounding. */
    private static final int MAX_EXTRA_LEVELS = 4;

    /** The tools print the step to a hundredth of a hertz. */
    private static final double STEP_ERROR_HZ = 0.005;

    /** The hop's bins are the line's levels after the first {@code skipped}. */
    record Placement(Hop hop, int skipped) {}

    static int mostLevels(int claimedBins) {
        return claimedBins + claimedBins / 50 + MAX_EXTRA_LEVELS;
    }

    int claimedBins() {
        return Hop.binsOf(lowHz, highHz, stepHz);
    }

    /** From the first line with this tuning, which has {@code count} levels. */
    Placement place(double samples, float[] levels, int count) {
        int bins = claimedBins();
        int doubt = (int) Math.min(bins / 50.0, bins * STEP_ERROR_HZ / stepHz + 0.5);
        // osmocom's rtl_power writes an even number of bins about its centre frequency, and then the last again.
        boolean repeats = count > 1 && Float.compare(levels[count - 1], levels[count - 2]) == 0;
        int written = repeats && (count % 2 == 1 || count == bins + 1) ? count - 1 : count;
        if (doubt > 0 && count >= bins - doubt && (count != bins || stepHz % 1 != 0)) {
            // The step is too coarsely printed to count this many bins, so the line itself must say.
            return new Placement(new Hop(lowHz, highHz, count % 2 == 1 ? written : count, 0), 0);
        } else if (highHz - lowHz == BinaryHops.HACKRF_HOP_HZ && samples == 4.0 * bins) {
            return new Placement(new Hop(lowHz, highHz, bins, Hop.HACKRF_FIRST_BIN_STEPS), 0);
        } else if (written > bins && written % 2 == 0) {
            // Cropping has left a bin below hz_low. Bin bins/2 of the rest is at the centre, or half a step above.
            return new Placement(new Hop(lowHz, highHz, bins, bins % 2 / 2.0), written / 2 - bins / 2);
        }
        // A lone bin is the power of the whole range.
        return new Placement(new Hop(lowHz, highHz, bins, bins == 1 ? 0.5 : 0), 0);
    }
}
