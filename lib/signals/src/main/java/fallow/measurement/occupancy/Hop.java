package fallow.measurement.occupancy;

import fallow.input.Require;

/**
 * One tuning of a receiver: so many bins over the range that its file states.
 *
 * @param firstBinSteps how many steps above {@code lowHz} bin 0 is centred. The tools differ in this
 */
public record Hop(double lowHz, double highHz, int bins, double firstBinSteps) {
    public static final double MAX_HZ = 1e12;

    /** The most bins in a sweep. hackrf_sweep at its finest, over all of its range, has under 3 million. */
    public static final int MAX_BINS = 1 << 22;

    /** hackrf_sweep tunes 7.5 MHz above hz_low, and starts at bin 1 + ⌊5N/8⌋ of an FFT whose N is 4, 12, 20... */
    public static final double HACKRF_FIRST_BIN_STEPS = 0.5;

    /** The bins that a header claims, round((high − low) / step), checked before any memory is taken for them. */
    public static int binsOf(double lowHz, double highHz, double stepHz) {
        Require.between("hz_low", lowHz, -MAX_HZ, MAX_HZ);
        if (!(highHz > lowHz && highHz <= MAX_HZ)) {
            throw Require.refusal("hz_high", Require.plain(highHz), "above hz_low, " + Require.plain(lowHz));
        }
        double bins = Math.rint((highHz - lowHz) / Require.positive("the step", stepHz, MAX_HZ));
        return (int) Require.between("the number of bins, (hz_high - hz_low) / step,", bins, 1, MAX_BINS);
    }

    public double stepHz() {
        return (highHz - lowHz) / bins;
    }

    public double centreHz(int bin) {
        return lowHz + (bin + firstBinSteps) * stepHz();
    }

    /** The lower edge of a bin. That of the one after the last is where the hop ends. */
    public double edgeHz(int bin) {
        return lowHz + (bin + firstBinSteps - 0.5) * stepHz();
    }
}
