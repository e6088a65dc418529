package fallow.modulation;

import java.util.Arrays;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * The strongest line in a band of a periodogram.
 *
 * @param cycles its frequency, in cycles per sample
 * @param strength its power over the band's mean
 */
record SpectralLine(double cycles, double strength) {
    /** Of the complex signal {@code iq}, between two frequencies that may be negative. */
    static SpectralLine strongest(double[] iq, double lowCycles, double highCycles) {
        int size = Integer.highestOneBit(Math.max(1, iq.length - 1)) * 2;
        double[] spectrum = Arrays.copyOf(iq, 2 * size);
        new DoubleFFT_1D(size).complexForward(spectrum);
        int low = (int) Math.floor(lowCycles * size);
        int high = (int) Math.ceil(highCycles * size);
        int peak = low;
        double most = 0;
        double sum = Double.MIN_NORMAL;
        for (int bin = low; bin <= high; bin++) {
            double power = power(spectrum, bin);
            sum += power;
            if (power > most) {
                most = power;
                peak = bin;
            }
        }
        // A parabola through the three highest magnitudes places the line between bins.
        double below = Math.sqrt(power(spectrum, peak - 1));
        double above = Math.sqrt(power(spectrum, peak + 1));
        double bend = 2 * Math.sqrt(most) - below - above;
        double shift = bend > Math.abs(above - below) / 2 ? (above - below) / (2 * bend) : 0;
        return new SpectralLine((peak + shift) / size, most * (high - low + 1) / sum);
    }

    /** Whether white noise of so many samples has such a line less than about once in 2,500 times. */
    boolean standsOut(int samples) {
        return strength > StrictMath.log(5000.0 * samples);
    }

    private static double power(double[] spectrum, int bin) {
        int at = Math.floorMod(2 * bin, spectrum.length);
        return spectrum[at] * spectrum[at] + spectrum[at + 1] * spectrum[at + 1];
    }
}
