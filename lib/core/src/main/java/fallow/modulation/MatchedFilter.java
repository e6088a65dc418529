package fallow.modulation;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Takes an oversampled baseband signal to one sample a symbol. The rate need not be a whole number of samples. */
enum MatchedFilter {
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
    private static final int REACH_SYMBOLS = 4;
    private static final int TAPS_PER_SYMBOL = 1024;
    /** At the middle of each step, which also keeps clear of the formula's two 0/0. */
    private static final double[] ROOT_TAPS = IntStream.rangeClosed(0, REACH_SYMBOLS * TAPS_PER_SYMBOL)
            .mapToDouble(step -> rootRaisedCosine((step + 0.5) / TAPS_PER_SYMBOL, ROLL_OFF))
            .toArray();
    /** The timing is estimated anew for this many symbols at a time, and so follows a drifting clock. */
    private static final int WINDOW_SYMBOLS = 256;

    /** How many samples the filter reaches to each side. */
    abstract double reach(double samplesPerSymbol);

    abstract double tap(double distance, double samplesPerSymbol);

    static double rootRaisedCosine(double symbols, double rollOff) {
        double edge = 4 * rollOff * symbols;
        double angle = Math.PI * symbols;
        return (StrictMath.sin(angle * (1 - rollOff)) + edge * StrictMath.cos(angle * (1 + rollOff)))
                / (angle * (1 - edge * edge));
    }

    /** The filter's output at the middle of each whole symbol, for about {@code most} symbols at most. */
    Samples symbols(Samples baseband, double samplesPerSymbol, int most) {
        int count = (int) Math.min(most, baseband.length() / samplesPerSymbol);
        int windows = Math.max(1, count / WINDOW_SYMBOLS);
        DoubleStream.Builder symbols = DoubleStream.builder();
        var output = new double[2];
        double timing = 0;
        for (int window = 0; window < windows; window++) {
            int from = window * count / windows;
            int to = (window + 1) * count / windows;
            timing += Math.IEEEremainder(timing(baseband, samplesPerSymbol, from, to) - timing, 1);
            for (int symbol = from; symbol < to; symbol++) {
                double time = (symbol + timing) * samplesPerSymbol;
                if (time > 0.4 * samplesPerSymbol - 1 && time < baseband.length() - 0.4 * samplesPerSymbol) {
                    filter(baseband, time, samplesPerSymbol, output);
                    symbols.add(output[0]).add(output[1]);
                }
            }
        }
        return new Samples(symbols.build().toArray(), 1);
    }

    /** Oerder and Meyr's estimate, in symbols: where the output's power peaks, from four looks a symbol. */
    private double timing(Samples baseband, double samplesPerSymbol, int from, int to) {
        var powers = new double[4];
        var output = new double[2];
        for (int look = 4 * from; look < 4 * to; look++) {
            filter(baseband, look * samplesPerSymbol / 4, samplesPerSymbol, output);
            powers[look % 4] += output[0] * output[0] + output[1] * output[1];
        }
        return StrictMath.atan2(powers[1] - powers[3], powers[0] - powers[2]) / (2 * Math.PI);
    }

    private void filter(Samples baseband, double time, double samplesPerSymbol, double[] output) {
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
