package fallow.modulation.signal;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jtransforms.fft.DoubleFFT_1D;

/** Transforms of I₀, Q₀, I₁, Q₁, … whose sizes are powers of two. */
public final class Fourier {
    /** A plan costs more to make than to use. Threads may share one. */
    private static final Map<Integer, DoubleFFT_1D> PLANS = new ConcurrentHashMap<>();

    private Fourier() {}

    /** The least power of two that is {@code least} or more. */
    public static int size(double least) {
        return Integer.highestOneBit(Math.max(2, (int) Math.ceil(least)) - 1) * 2;
    }

    /** Of the samples, padded with zeros. */
    public static double[] forward(double[] iq, int size) {
        double[] spectrum = Arrays.copyOf(iq, 2 * size);
        plan(size).complexForward(spectrum);
        return spectrum;
    }

    /** In place, and without the factor 1/size. */
    public static void invert(double[] spectrum) {
        plan(spectrum.length / 2).complexInverse(spectrum, false);
    }

    /** Of a bin whose number may be negative. */
    public static double power(double[] spectrum, int bin) {
        int at = 2 * bin & (spectrum.length - 1);
        return spectrum[at] * spectrum[at] + spectrum[at + 1] * spectrum[at + 1];
    }

    /** Where a peak lies between bins, by a parabola through the three highest magnitudes. */
    public static double peak(double[] spectrum, int bin) {
        double below = Math.sqrt(power(spectrum, bin - 1));
        double above = Math.sqrt(power(spectrum, bin + 1));
        double bend = 2 * Math.sqrt(power(spectrum, bin)) - below - above;
        return bend > Math.abs(above - below) / 2 ? bin + (above - below) / (2 * bend) : bin;
    }

    private static DoubleFFT_1D plan(int size) {
        return PLANS.computeIfAbsent(size, DoubleFFT_1D::new);
    }
}
