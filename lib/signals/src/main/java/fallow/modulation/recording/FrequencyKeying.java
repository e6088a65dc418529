package fallow.modulation.recording;

import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The test for FSK: a steady envelope, and a frequency that switches between two levels on a clock, with data. */
final class FrequencyKeying {
    private static final int LEAST_SWITCHES = 12;
    private static final int MOST_SWITCHES = 320;
    /** The clock need only hold over this many switches at a time. */
    private static final int WINDOW_SWITCHES = 32;

    /** A period in values of the trace, and how nearly the switches fall on its ticks, from 0 to 1. */
    private record Clock(double period, double coherence) {}

    private FrequencyKeying() {}

    static Finding test(Baseband signal) {
        double steadiness = 1 / signal.samples().spread();
        if (steadiness < 0.85) {
            return Finding.nothing("its envelope is not steady");
        }
        double[] iq = signal.samples().iq;
        int steps = signal.samples().length() - 1;
        // Weighing each step of the phase by its power keeps the clicks of a fade out of the trace.
        var turn = new RunningSums(steps, n -> iq[2 * n + 3] * iq[2 * n] - iq[2 * n + 2] * iq[2 * n + 1]);
        var power = new RunningSums(
                steps, n -> (signal.samples().power(n) + signal.samples().power(n + 1)) / 2);
        return TwoLevels.clearest(steps, (from, to) -> turn.sum(from, to) / power.sum(from, to), LEAST_SWITCHES)
                .filter(levels -> levels.clarity > 0.68)
                .map(levels -> test(signal, levels, steadiness))
                .orElse(Finding.nothing("its frequency does not switch between two levels"));
    }

    private static Finding test(Baseband signal, TwoLevels levels, double steadiness) {
        Clock clock = clock(levels);
        double delay = (signal.samples().length() - 1 - (levels.trace.length - 1) * levels.stride) / 2.0;
        int symbols = 0;
        double sizes = 0;
        double squares = 0;
        double middles = 0;
        double edges = 0;
        for (int run : levels.keyedRuns().toArray()) {
            long count = Math.max(1, Math.round(levels.length(run) / clock.period));
            for (int symbol = 0; symbol < count; symbol++, symbols++) {
                double time = levels.switches[run] + (symbol + 0.5) * levels.length(run) / count;
                double value = levels.at(time) - levels.middle();
                sizes += levels.isHigh(run) ? value : -value;
                squares += value * value;
                if (symbol > 0) {
                    middles += powerAt(signal, delay + time * levels.stride);
                    edges += powerAt(signal, delay + (time - clock.period / 2) * levels.stride);
                }
            }
        }
        double chance = Math.sqrt(10.0 / Math.min(levels.switches.length, 2 * WINDOW_SWITCHES));
        Checks checks = new Checks()
                .atLeast(
                        sizes * sizes / (symbols * squares),
                        0.87 + 0.6 / levels.runs(),
                        0.008,
                        "its frequency does not switch between two levels")
                .atLeast(clock.coherence, Math.max(0.6, chance), 0.025, "its frequency does not switch on a clock")
                .atLeast(
                        clock.period * levels.stride * signal.stride(),
                        1.8,
                        0.04,
                        "its frequency changes with every sample")
                .atLeast(levels.variety(), 0.08, 0.015, "its frequency repeats, and carries no data")
                .atLeast(
                        (cycles(levels.high) - cycles(levels.low)) * clock.period * levels.stride,
                        0.2,
                        0.015,
                        "its frequency hardly changes")
                .atLeast(steadiness, 0.88, 0.01, "its envelope is not steady")
                .atMost(edges / middles, 1.15, 0.02, "its envelope swings with the symbols");
        return new Finding(
                Map.of(Finding.FSK, checks.logOdds()),
                checks.doubt(),
                symbols,
                clock.period * levels.stride * signal.stride(),
                signal.inRecording(cycles(levels.middle())),
                Double.NaN,
                Finding.NO_POINTS,
                DoubleStream.of(levels.trace)
                        .map(sine -> signal.inRecording(cycles(sine)))
                        .toArray(),
                levels.stride * signal.stride());
    }

    private static double cycles(double sineOfStep) {
        return Math.asin(Math.max(-1, Math.min(1, sineOfStep))) / (2 * Math.PI);
    }

    private static double powerAt(Baseband signal, double time) {
        return signal.samples().power((int)
                Math.max(0, Math.min(signal.samples().length() - 1, Math.round(time))));
    }

    /** The period near the shortest runs on which the switches fall best. */
    private static Clock clock(TwoLevels levels) {
        int count = Math.min(MOST_SWITCHES, levels.switches.length);
        int first = (levels.switches.length - count) / 2;
        int windows = Math.max(1, count / WINDOW_SWITCHES);
        double shortest = levels.shortRun;
        var best = new Clock(shortest, 0);
        for (double period = 0.75 * shortest; period < 1.4 * shortest; period *= 1.002) {
            var sums = new double[windows][2];
            for (int index = 0; index < count; index++) {
                double angle = 2 * Math.PI * (levels.switches[first + index] / period % 1);
                sums[index * windows / count][0] += Math.cos(angle);
                sums[index * windows / count][1] += Math.sin(angle);
            }
            double coherence = Stream.of(sums)
                            .mapToDouble(sum -> Math.hypot(sum[0], sum[1]))
                            .sum()
                    / count;
            best = coherence > best.coherence ? new Clock(period, coherence) : best;
        }
        return best;
    }
}
