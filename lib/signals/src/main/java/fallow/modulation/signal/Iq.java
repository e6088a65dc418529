package fallow.modulation.signal;

import java.util.Arrays;
import java.util.Objects;
import org.ejml.data.Complex_F64;

/** Complex samples of one or more antennas. The array is shared for speed, and nobody writes to it. */
public final class Iq {
    /** I and Q of every antenna in turn, sample after sample. */
    public final double[] iq;

    private final int antennas;

    /** Of one antenna. */
    public Iq(double[] iq) {
        this(iq, 1);
    }

    public Iq(double[] iq, int antennas) {
        this.iq = iq;
        this.antennas = antennas;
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
    public Complex_F64 lagged(int lag) {
        int gap = 2 * antennas * lag;
        double i = 0;
        double q = 0;
        for (int at = gap; at < iq.length; at += 2) {
            i += iq[at] * iq[at - gap] + iq[at + 1] * iq[at - gap + 1];
            q += iq[at + 1] * iq[at - gap] - iq[at] * iq[at - gap + 1];
        }
        return new Complex_F64(2 * i / iq.length, 2 * q / iq.length);
    }

    public Iq slice(int from, int to) {
        return new Iq(Arrays.copyOfRange(iq, 2 * antennas * from, 2 * antennas * to), antennas);
    }

    public Iq first(int most) {
        return slice(0, Math.min(most, length()));
    }

    public double power(int sample) {
        return iq[2 * sample] * iq[2 * sample] + iq[2 * sample + 1] * iq[2 * sample + 1];
    }

    /** E|y|² / (E|y|)² of one antenna: 1 for a steady envelope, and 1.27 for noise. */
    public double spread() {
        double sizes = 0;
        for (int sample = 0; sample < length(); sample++) {
            sizes += Math.sqrt(power(sample));
        }
        return meanPower() * length() * length() / (sizes * sizes);
    }

    /** Of one antenna. */
    public Complex_F64 mean() {
        double i = 0;
        double q = 0;
        for (int at = 0; at < iq.length; at += 2) {
            i += iq[at];
            q += iq[at + 1];
        }
        return new Complex_F64(i / length(), q / length());
    }

    public Iq minus(Complex_F64 offset) {
        double[] rest = iq.clone();
        for (int at = 0; at < iq.length; at += 2) {
            rest[at] -= offset.real;
            rest[at + 1] -= offset.imaginary;
        }
        return new Iq(rest, antennas);
    }

    /** At a mean power of 1, unless all are zero. */
    public Iq atUnitPower() {
        double scale = 1 / Math.sqrt(meanPower() + Double.MIN_NORMAL);
        var scaled = new double[iq.length];
        Arrays.setAll(scaled, at -> scale * iq[at]);
        return new Iq(scaled, antennas);
    }

    /** Sample n times e^(j·(radians + n·radiansPerSample)). */
    public Iq turned(double radians, double radiansPerSample) {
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
        return new Iq(turned, antennas);
    }

    /**
     * The angle of Σ y^order over one antenna's samples, which is {@code order} times the carrier's phase up to a
     * constant. A sample's weight is |y|², but at most twice the mean, so that no impulse decides it.
     */
    public double harmonicAngle(int order) {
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
    public double[] harmonic(int order) {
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
