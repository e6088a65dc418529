package fallow.modulation.recording;

import fallow.modulation.signal.Fourier;
import fallow.modulation.signal.Iq;
import org.ejml.data.Complex_F64;

/**
 * What is left of the carrier on symbols: the phase cycles·n + drift·n²/2, counted from the middle symbol.
 *
 * @param strength of its line, over what noise would give
 */
record Carrier(double cycles, double drift, double strength) {
    /** PSK and QAM spread their power, so one line with this share of it is a bare carrier, or ASK's. */
    static final double BARE_SHARE = 0.25;

    /** The search tries every drift on this many symbols, and then follows the best over twice as many at a time. */
    private static final int FIRST_SYMBOLS = 192;
    /** Of the line, in cycles per symbol². At 1,200 baud it is 54 Hz a second for 8PSK, and 216 for BPSK. */
    private static final double MOST_DRIFT = 3e-4;
    /** How much stronger a line must be to be believed to drift. */
    private static final double DRIFT_NATS = 3;

    /** From the line in the symbols' power of this order. */
    static Carrier of(Iq symbols, int order) {
        var powers = new Iq(symbols.harmonic(order));
        var best = new Carrier(0, 0, 0);
        double reach = MOST_DRIFT;
        for (int count = FIRST_SYMBOLS; count < 2 * powers.length() || count == FIRST_SYMBOLS; count *= 2) {
            int used = Math.min(count, powers.length());
            Iq middle = powers.slice((powers.length() - used) / 2, (powers.length() + used) / 2);
            double step = 2.0 / ((double) used * used);
            double around = best.drift;
            best = line(middle, around);
            for (int steps = (int) -(reach / step); steps <= reach / step; steps++) {
                Carrier other = steps == 0 ? best : line(middle, around + steps * step);
                best = other.strength > best.strength ? other : best;
            }
            reach = 0.8 * step;
        }
        Carrier steady = line(powers, 0);
        best = best.strength > steady.strength + DRIFT_NATS ? best : steady;
        return new Carrier(best.cycles / order, best.drift / order, best.strength);
    }

    static Carrier line(Iq samples, double drift) {
        int size = Fourier.size(1.5 * samples.length());
        double[] spectrum = Fourier.forward(new Carrier(0, drift, 0).removedFrom(samples, 0).iq, size);
        int peak = 0;
        double most = 0;
        for (int bin = -size / 2; bin < size / 2; bin++) {
            double power = Fourier.power(spectrum, bin);
            if (power > most) {
                most = power;
                peak = bin;
            }
        }
        return new Carrier(
                Fourier.peak(spectrum, peak) / size,
                drift,
                most / (samples.meanPower() * samples.length() + Double.MIN_NORMAL));
    }

    /** From samples taken {@code delay} symbols after the symbols. */
    Iq removedFrom(Iq samples, double delay) {
        double start = delay - samples.length() / 2.0;
        Complex_F64 turn = unit(cycles * start + drift * start * start / 2);
        Complex_F64 step = unit(cycles + drift * (start + 0.5));
        Complex_F64 bend = unit(drift);
        var iq = new double[samples.iq.length];
        for (int at = 0; at < iq.length; at += 2) {
            iq[at] = samples.iq[at] * turn.real + samples.iq[at + 1] * turn.imaginary;
            iq[at + 1] = samples.iq[at + 1] * turn.real - samples.iq[at] * turn.imaginary;
            multiply(turn, step);
            multiply(step, bend);
        }
        return new Iq(iq);
    }

    private static Complex_F64 unit(double cycles) {
        return new Complex_F64(StrictMath.cos(2 * Math.PI * cycles), StrictMath.sin(2 * Math.PI * cycles));
    }

    private static void multiply(Complex_F64 product, Complex_F64 by) {
        product.setTo(
                product.real * by.real - product.imaginary * by.imaginary,
                product.real * by.imaginary + product.imaginary * by.real);
    }
}
