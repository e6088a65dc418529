package fallow.modulation.recording;

import java.util.stream.DoubleStream;

/** The test for FSK: a steady envelope, and a frequency that switches between two levels on a clock, with data. */
final class FrequencyKeying {
    /** Of the envelope: 1 if it is steady, and 1.27 for noise. */
    private static final double MOST_SPREAD = 1.15;

    private FrequencyKeying() {}

    static Finding test(Baseband signal) {
        if (signal.samples().spread() > MOST_SPREAD) {
            return Finding.nothing("its envelope is not steady");
        }
        double[] iq = signal.samples().iq;
        int steps = signal.samples().length() - 1;
        // Weighing each step of the phase by its power keeps the clicks of a fade out of the trace.
        var turn = new RunningSums(steps, n -> iq[2 * n + 3] * iq[2 * n] - iq[2 * n + 2] * iq[2 * n + 1]);
        var power = new RunningSums(
                steps, n -> (signal.samples().power(n) + signal.samples().power(n + 1)) / 2);
        return TwoLevels.clearest(steps, (from, to) -> turn.sum(from, to) / power.sum(from, to))
                .map(levels -> test(signal, levels))
                .orElse(Finding.nothing("its frequency does not switch between two levels"));
    }

    private static Finding test(Baseband signal, TwoLevels levels) {
        var message = new KeyedRuns(levels);
        double period = message.period() * levels.stride;
        Checks checks = message.checks("frequency", signal)
                .atLeast((cycles(levels.high) - cycles(levels.low)) * period, 0.22, "its frequency hardly changes");
        return new Finding(
                Finding.FSK,
                checks.logOdds(),
                checks.doubt(),
                message.symbols(),
                period * signal.stride(),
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
}
