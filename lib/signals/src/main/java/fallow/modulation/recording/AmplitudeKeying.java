package fallow.modulation.recording;

import fallow.modulation.signal.Iq;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;

/** The test for ASK: one plain carrier, whose amplitude switches between two levels in runs of several lengths. */
final class AmplitudeKeying {
    private AmplitudeKeying() {}

    /** Of a signal that was cut out of {@code burst}. */
    static Finding test(Baseband signal, Iq burst) {
        Iq samples = signal.samples();
        var amplitude = new RunningSums(samples.length(), n -> Math.sqrt(samples.power(n)));
        return TwoLevels.clearest(samples.length(), amplitude::mean)
                .map(levels -> test(signal, burst, levels))
                .orElse(Finding.nothing("its amplitude does not switch between two levels"));
    }

    private static Finding test(Baseband signal, Iq burst, TwoLevels levels) {
        double delay = (signal.samples().length() - 1 - (levels.trace.length - 1) * levels.stride) / 2.0;
        List<List<Stretch>> cores = List.of(new ArrayList<>(), new ArrayList<>());
        double margin = 0.2 * levels.shortRun;
        var message = new KeyedRuns(levels);
        for (int run : message.runs) {
            int from = (int) Math.ceil(delay + levels.stride * (levels.switches[run] + margin));
            int to = 1 + (int) (delay + levels.stride * (levels.switches[run + 1] - margin));
            cores.get(levels.level(run)).add(new Stretch(from, Math.max(from, to)));
        }
        double on = power(signal.samples(), cores.get(1), 1);
        double off = power(signal.samples(), cores.get(0), 1);
        double swingOfAll = power(burst, cores.get(1), signal.stride()) - power(burst, cores.get(0), signal.stride());
        double symbol = message.period() * levels.stride;
        // Over about half a pulse, a modulated pulse would lose its phase.
        int lag = (int) Math.max(
                1,
                0.6 * cores.get(1).stream().mapToInt(Stretch::length).average().orElse(0));
        Checks checks = message.checks("amplitude", signal)
                .atMost(levels.low / levels.high, 0.62, "its amplitude hardly changes")
                .atLeast(
                        advance(signal.samples(), cores.get(1), lag).getMagnitude(),
                        0.77,
                        "its pulses are no plain carrier")
                .atMost(
                        Math.abs(Math.log(swingOfAll / (on - off))),
                        Math.log(2),
                        "power at other frequencies switches with it")
                .atMost(shift(signal.samples(), cores, levels), 0.16, "its frequency switches with its amplitude")
                .atMost(
                        suppression(signal.samples(), symbol),
                        0.09 + 0.6 / Math.sqrt(levels.runs()),
                        "its carrier changes sign");
        Complex_F64 step = signal.samples().lagged(1);
        return new Finding(
                Finding.ASK,
                checks.logOdds(),
                checks.doubt(),
                message.symbols(),
                symbol * signal.stride(),
                signal.inRecording(StrictMath.atan2(step.imaginary, step.real) / (2 * Math.PI)),
                Double.NaN,
                Finding.NO_POINTS,
                DoubleStream.of(levels.trace).map(value -> value / levels.high).toArray(),
                levels.stride * signal.stride());
    }

    /** BPSK and its kin have pulses too. Across a few of them, their squares keep in phase and they do not. */
    private static double suppression(Iq samples, double symbol) {
        var squares = new Iq(samples.harmonic(2));
        int lag = (int) (8 * symbol);
        return squares.lagged(lag).getMagnitude() / squares.meanPower()
                - 1.5 * samples.lagged(lag).getMagnitude() / samples.meanPower();
    }

    private static double power(Iq samples, List<Stretch> parts, double stride) {
        return parts.stream()
                .flatMapToInt(part -> IntStream.range(
                        (int) (part.from() * stride), (int) Math.min(samples.length(), part.to() * stride)))
                .mapToDouble(samples::power)
                .average()
                .orElse(Double.NaN);
    }

    /** The mean advance of the phase over a lag, within these parts. Its size is 1 for a plain carrier. */
    private static Complex_F64 advance(Iq samples, List<Stretch> parts, int lag) {
        double i = 0;
        double q = 0;
        double sizes = Double.MIN_NORMAL;
        for (Stretch part : parts) {
            for (int n = part.from() + lag; n < part.to(); n++) {
                i += samples.i(n, 0) * samples.i(n - lag, 0) + samples.q(n, 0) * samples.q(n - lag, 0);
                q += samples.q(n, 0) * samples.i(n - lag, 0) - samples.i(n, 0) * samples.q(n - lag, 0);
                sizes += Math.sqrt(samples.power(n) * samples.power(n - lag));
            }
        }
        return new Complex_F64(i / sizes, q / sizes);
    }

    /** How far the low level's frequency is from the high one's, in cycles a symbol; 0 if it is off or all noise. */
    private static double shift(Iq samples, List<List<Stretch>> cores, TwoLevels levels) {
        Complex_F64 low = advance(samples, cores.get(0), 1);
        Complex_F64 turn = advance(samples, cores.get(1), 1).divide(low);
        return levels.low < 0.35 * levels.high || low.getMagnitude() < 0.9
                ? 0
                : Math.abs(Math.atan2(turn.imaginary, turn.real)) / (2 * Math.PI) * levels.shortRun * levels.stride;
    }
}
