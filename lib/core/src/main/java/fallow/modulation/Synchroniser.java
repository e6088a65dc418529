package fallow.modulation;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;

/** Blind estimates of one antenna's carrier and symbol clock. Frequencies are in cycles per sample. */
final class Synchroniser {
    /** In standard deviations of white noise's. */
    private static final double SIGNIFICANT_CORRELATION = 4;

    private Synchroniser() {}

    /** Whether neighbouring samples are more alike than chance allows, as they are in an oversampled signal. */
    static boolean correlated(Samples samples) {
        return samples.lagged(1).getMagnitude() * Math.sqrt(samples.length())
                > SIGNIFICANT_CORRELATION * samples.meanPower();
    }

    /** The middle of an oversampled signal's spectrum, which white noise does not move. */
    static double centre(Samples samples) {
        Complex_F64 step = samples.lagged(1);
        return StrictMath.atan2(step.imaginary, step.real) / (2 * Math.PI);
    }

    /** The carrier left on symbols: the line in their second, fourth or eighth power, if one has a line. */
    static OptionalDouble residualCarrier(Samples symbols) {
        List<SpectralLine> lines = Stream.of(2, 4, 8)
                .map(order -> {
                    SpectralLine line = SpectralLine.strongest(symbols.harmonic(order), -0.5, 0.5);
                    return new SpectralLine(line.cycles() / order, line.strength());
                })
                .toList();
        double most = lines.stream().mapToDouble(SpectralLine::strength).max().orElseThrow();
        // The lowest power comes first, since a higher one cannot tell BPSK from BPSK that turns a quarter a symbol.
        return lines.stream()
                .filter(line -> line.standsOut(symbols.length()) && line.strength() > most / 2)
                .mapToDouble(SpectralLine::cycles)
                .findFirst();
    }

    /**
     * The samples per symbol of a signal at baseband. Its correlation halves in about half a symbol, and near that
     * rate its power (for shaped pulses) or its product with itself half a symbol later (for square ones) has a line.
     */
    static OptionalDouble samplesPerSymbol(Samples baseband) {
        double half = baseband.lagged(1).getMagnitude() / 2;
        int lag = 1;
        int next = 2;
        while (baseband.lagged(next).getMagnitude() > half) {
            lag = next;
            next += 1 + next / 8;
            if (lag * Transmission.LEAST_SYMBOLS > baseband.length() / 2) {
                return OptionalDouble.empty();
            }
        }
        double[] smooth = movingSum(baseband.iq, lag);
        double low = 1 / (2.5 * next);
        double high = Math.min(0.5, 0.8 / lag);
        SpectralLine line = Stream.of(0, lag)
                .map(delay -> SpectralLine.strongest(products(smooth, delay), low, high))
                .max(Comparator.comparingDouble(SpectralLine::strength))
                .orElseThrow();
        return line.standsOut(baseband.length() / next) && line.cycles() > 0
                ? OptionalDouble.of(1 / line.cycles())
                : OptionalDouble.empty();
    }

    private static double[] movingSum(double[] iq, int count) {
        double[] sums = iq.clone();
        for (int at = 2; at < iq.length; at++) {
            sums[at] += sums[at - 2] - (at < 2 * count ? 0 : iq[at - 2 * count]);
        }
        return sums;
    }

    /** Re y(n)·y*(n − delay), less its mean. */
    private static double[] products(double[] iq, int delay) {
        double mean = new Samples(iq, 1).lagged(delay).real;
        var products = new double[iq.length];
        for (int at = 2 * delay; at < iq.length; at += 2) {
            products[at] = iq[at] * iq[at - 2 * delay] + iq[at + 1] * iq[at + 1 - 2 * delay] - mean;
        }
        return products;
    }
}
