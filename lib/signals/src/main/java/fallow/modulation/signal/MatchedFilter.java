package fallow.modulation.signal;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes an oversampled baseband signal to one sample a symbol. The rate need not be a whole number of samples. */
public enum MatchedFilter {
    /** The sum over one symbol, for square pulses. */
    SQUARE {
        @Override
        double reach(double samplesPerSymbol) {
            return (samplesPerSymbol + 1) / 2;
        }

        @Override
        double tap(double distance, double samplesPerSymbol) {
            return Math.min(1, reach(samplesPerSymbol) - distance);
        }
    },
    /** A root-raised cosine with the common roll-off 0.35, which is near enough for those from 0.2 to 0.5. */
    ROOT_RAISED_COSINE {
        @Override
        double reach(double samplesPerSymbol) {
            return REACH_SYMBOLS * samplesPerSymbol;
        }

        @Override
        double tap(double distance, double samplesPerSymbol) {
            return ROOT_TAPS[(int) (distance * (TAPS_PER_SYMBOL / samplesPerSymbol))];
        }
    };

    private static final double ROLL_OFF = 0.35;
    private static final int REACH_SYMBOLS = 3;
    private static final int TAPS_PER_SYMBOL = 1024;
    /** At the middle of each step, which also keeps clear of the formula's two 0/0. */
    private static final double[] ROOT_TAPS = IntStream.rangeClosed(0, REACH_SYMBOLS * TAPS_PER_SYMBOL)
            .mapToDouble(step -> rootRaisedCosine((step + 0.5) / TAPS_PER_SYMBOL, ROLL_OFF))
            .toArray();
    /** The timing is set anew for this many symbols at a time, from three times as many, and so follows a drift. */
    private static final int WINDOW_SYMBOLS = 128;

    /** How many samples the filter reaches to each side. */
    abstract double reach(double samplesPerSymbol);

    abstract double tap(double distance, double samplesPerSymbol);

    static double rootRaisedCosine(double symbols, double rollOff) {
        double edge = 4 * rollOff * symbols;
        double angle = Math.PI * symbols;
        return (StrictMath.sin(angle * (1 - rollOff)) + edge * StrictMath.cos(angle * (1 + rollOff)))
                / (angle * (1 - edge * edge));
    }

    /**
     * The filter's output at the symbols' instants, and half a symbol after each.
     *
     * @param clock how far the output's power swings with the symbol clock, in standard deviations of chance
     */
    public record Sampled(Iq symbols, Iq between, double clock) {}

    /** The timing is Oerder and Meyr's: where the output's power peaks, from four looks a symbol. */
    public Sampled sample(Iq baseband, double samplesPerSymbol) {
        int count = (int) (baseband.length() / samplesPerSymbol);
        int windows = Math.max(1, count / WINDOW_SYMBOLS);
        var swings = new double[windows + 2][2];
        double spread = Double.MIN_NORMAL;
        var output = new double[2];
        var powers = new double[4];
        for (int symbol = 0; symbol < count; symbol++) {
            for (int look = 0; look < 4; look++) {
                filter(baseband, (symbol + look / 4.0) * samplesPerSymbol, samplesPerSymbol, output);
                powers[look] = output[0] * output[0] + output[1] * output[1];
            }
            double i = powers[0] - powers[2];
            double q = powers[1] - powers[3];
            swings[1 + symbol * windows / count][0] += i;
            swings[1 + symbol * windows / count][1] += q;
            spread += i * i + q * q;
        }
        DoubleStream.Builder symbols = DoubleStream.builder();
        DoubleStream.Builder between = DoubleStream.builder();
        double timing = 0;
        for (int window = 0; window < windows; window++) {
            double i = swings[window][0] + swings[window + 1][0] + swings[window + 2][0];
            double q = swings[window][1] + swings[window + 1][1] + swings[window + 2][1];
            timing += Math.IEEEremainder(StrictMath.atan2(q, i) / (2 * Math.PI) - timing, 1);
            for (int symbol = window * count / windows; symbol < (window + 1) * count / windows; symbol++) {
                double time = (symbol + timing) * samplesPerSymbol;
                if (time > 0.4 * samplesPerSymbol - 1 && time < baseband.length() - 0.4 * samplesPerSymbol) {
                    filter(baseband, time, samplesPerSymbol, output);
                    symbols.add(output[0]).add(output[1]);
                    filter(baseband, time + samplesPerSymbol / 2, samplesPerSymbol, output);
                    between.add(output[0]).add(output[1]);
                }
            }
        }
        return new Sampled(
                new Iq(symbols.build().toArray()),
                new Iq(between.build().toArray()),
                Math.hypot(
                                Stream.of(swings).mapToDouble(own -> own[0]).sum(),
                                Stream.of(swings).mapToDouble(own -> own[1]).sum())
                        / Math.sqrt(spread));
    }

    private void filter(Iq baseband, double time, double samplesPerSymbol, double[] output) {
        double reach = reach(samplesPerSymbol);
        int last = (int) Math.min(baseband.length() - 1, Math.floor(time + reach));
        double i = 0;
        double q = 0;
        for (int sample = (int) Math.max(0, Math.ceil(time - reach)); sample <= last; sample++) {
            double tap = tap(Math.abs(sample - time), samplesPerSymbol);
            i += tap * baseband.iq[2 * sample];
            q += tap * baseband.iq[2 * sample + 1];
        }
        output[0] = i;
        output[1] = q;
    }
}
