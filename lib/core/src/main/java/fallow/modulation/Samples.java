package fallow.modulation;

import fallow.input.BadInputException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;

/** What a receiver has: one complex sample per symbol and antenna. It is immutable. */
public final class Samples {
    /** I and Q of every antenna in turn, symbol after symbol. */
    final double[] iq;

    private final int antennas;

    Samples(double[] iq, int antennas) {
        this.iq = iq;
        this.antennas = antennas;
    }

    /** One antenna's samples from I₀, Q₀, I₁, Q₁, … */
    public static Samples of(double... iq) {
        if (iq.length == 0 || iq.length % 2 != 0) {
            throw new BadInputException(
                    "there are " + iq.length + " numbers; samples are one or more pairs of I and Q");
        } else if (!Arrays.stream(iq).allMatch(Double::isFinite)) {
            throw new BadInputException("a sample is NaN or infinite; all must be finite");
        }
        return new Samples(iq.clone(), 1);
    }

    public int length() {
        return iq.length / (2 * antennas);
    }

    public int antennas() {
        return antennas;
    }

    public double i(int symbol, int antenna) {
        return iq[2 * (symbol * antennas + Objects.checkIndex(antenna, antennas))];
    }

    public double q(int symbol, int antenna) {
        return iq[2 * (symbol * antennas + Objects.checkIndex(antenna, antennas)) + 1];
    }

    /** The mean of |y|² over symbols and antennas. */
    public double meanPower() {
        double sum = 0;
        for (double part : iq) {
            sum += part * part;
        }
        return 2 * sum / iq.length;
    }

    /** The mean of y(n)·y*(n − lag) over symbols and antennas. */
    Complex_F64 lagged(int lag) {
        int gap = 2 * antennas * lag;
        double i = 0;
        double q = 0;
        for (int at = gap; at < iq.length; at += 2) {
            i += iq[at] * iq[at - gap] + iq[at + 1] * iq[at - gap + 1];
            q += iq[at + 1] * iq[at - gap] - iq[at] * iq[at - gap + 1];
        }
        return new Complex_F64(2 * i / iq.length, 2 * q / iq.length);
    }

    Samples slice(int from, int to) {
        return new Samples(Arrays.copyOfRange(iq, 2 * antennas * from, 2 * antennas * to), antennas);
    }

    Samples first(int most) {
        return slice(0, Math.min(most, length()));
    }

    /** Scaled so that the largest part is 1, which keeps fourth powers within range. */
    Samples normalised() {
        double largest = Arrays.stream(iq).map(Math::abs).reduce(Double.MIN_VALUE, Math::max);
        return new Samples(Arrays.stream(iq).map(part -> part / largest).toArray(), antennas);
    }

    /** One antenna's samples without those that are exactly zero, as padding and dropouts are. */
    Samples withoutGaps() {
        return new Samples(
                IntStream.range(0, iq.length)
                        .filter(at -> !gap(at / 2))
                        .mapToDouble(at -> iq[at])
                        .toArray(),
                1);
    }

    /** Likewise at the start alone. Samples that are all zero stay as they are. */
    Samples withoutLeadingGap() {
        return slice(
                IntStream.range(0, length()).filter(at -> !gap(at)).findFirst().orElse(0), length());
    }

    private boolean gap(int sample) {
        return iq[2 * sample] == 0 && iq[2 * sample + 1] == 0;
    }

    /** Sample n times e^(j·(radians + n·radiansPerSample)). */
    Samples turned(double radians, double radiansPerSample) {
        var turned = new double[iq.length];
        double cos = StrictMath.cos(radians);
        double sin = StrictMath.sin(radians);
        double stepCos = StrictMath.cos(radiansPerSample);
        double stepSin = StrictMath.sin(radiansPerSample);
        for (int at = 0; at < iq.length; ) {
            for (int antenna = 0; antenna < antennas; antenna++, at += 2) {
                turned[at] = iq[at] * cos - iq[at + 1] * sin;
                turned[at + 1] = iq[at] * sin + iq[at + 1] * cos;
            }
            double next = cos * stepCos - sin * stepSin;
            sin = cos * stepSin + sin * stepCos;
            cos = next;
        }
        return new Samples(turned, antennas);
    }

    /**
     * The angle of Σ y^order over one antenna's samples, which is {@code order} times the carrier's phase up to a
     * constant. A sample's weight is |y|², but at most twice the mean, so that no impulse decides it.
     */
    double harmonicAngle(int order) {
        double[] terms = harmonic(order);
        double sumI = 0;
        double sumQ = 0;
        for (int at = 0; at < terms.length; at += 2) {
            sumI += terms[at];
            sumQ += terms[at + 1];
        }
        return StrictMath.atan2(sumQ, sumI);
    }

    /** The terms of {@link #harmonicAngle}'s sum, for an order that is a power of two. */
    double[] harmonic(int order) {
        double mostWeight = 2 * meanPower();
        var terms = new double[iq.length];
        for (int at = 0; at < iq.length; at += 2) {
            double power = iq[at] * iq[at] + iq[at + 1] * iq[at + 1];
            double size = Math.max(Math.sqrt(power), Double.MIN_NORMAL);
            double i = iq[at] / size;
            double q = iq[at + 1] / size;
            for (int reached = 1; reached < order; reached *= 2) {
                double next = i * i - q * q;
                q *= 2 * i;
                i = next;
            }
            terms[at] = i * Math.min(power, mostWeight);
            terms[at + 1] = q * Math.min(power, mostWeight);
        }
        return terms;
    }
}
