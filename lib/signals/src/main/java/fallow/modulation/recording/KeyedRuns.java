package fallow.modulation.recording;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * The message that a two-level trace would carry, as both ASK and FSK must. Each run lasts a whole number of steps plus
 * an extra time that is the same for all runs of its level, as when pulses end early or a code is in their widths.
 */
final class KeyedRuns {
    /** A run longer than this many short ones is a pause or a bare carrier. */
    private static final int MOST_RUN_SYMBOLS = 12;

    private static final int MOST_RUNS = 320;

    /** The runs that are short enough to be data. */
    final int[] runs;

    private final TwoLevels levels;
    /** In values of the trace, as are the extra times of low and of high runs. */
    private double step = 1;

    private final double[] extras = new double[2];

    KeyedRuns(TwoLevels levels) {
        this.levels = levels;
        runs = IntStream.range(0, levels.runs())
                .filter(run -> levels.length(run) < MOST_RUN_SYMBOLS * levels.shortRun)
                .limit(MOST_RUNS)
                .toArray();
        // Wound round a circle one step long, a level's lengths all fall on one point, whose angle is its extra time.
        double best = 0;
        for (double trial = 0.75 * levels.shortRun; trial < 1.6 * levels.shortRun; trial *= 1.01) {
            var i = new double[2];
            var q = new double[2];
            for (int run : runs) {
                i[levels.level(run)] += Math.cos(2 * Math.PI * levels.length(run) / trial);
                q[levels.level(run)] += Math.sin(2 * Math.PI * levels.length(run) / trial);
            }
            double agreement = Math.hypot(i[0], q[0]) + Math.hypot(i[1], q[1]);
            if (agreement > best) {
                best = agreement;
                step = trial;
                Arrays.setAll(extras, level -> step * Math.atan2(q[level], i[level]) / (2 * Math.PI));
            }
        }
    }

    private int steps(int run) {
        return (int) Math.max(1, Math.round((levels.length(run) - extras[levels.level(run)]) / step));
    }

    int symbols() {
        return IntStream.of(runs).map(this::steps).sum();
    }

    /** A symbol's length. Where what one level gains the other loses there is a clock, which all the runs measure. */
    double period() {
        double shared = (extras[0] + extras[1]) / 2;
        return Math.abs(shared) > step / 10
                ? step + shared
                : IntStream.of(runs)
                                .mapToDouble(run -> levels.length(run) - extras[levels.level(run)] + shared)
                                .sum()
                        / symbols();
    }

    /** That the trace can be rebuilt from its symbols, and that those are data. */
    Checks checks(String quantity, Baseband signal) {
        return new Checks()
                // Any run at all is a whole number of samples.
                .atLeast(
                        period() * levels.stride * signal.stride(),
                        1.85,
                        "its " + quantity + " changes with every sample")
                .atLeast(rebuilt(), 0.86 + 0.6 / runs.length, "two levels on a clock do not rebuild its " + quantity)
                .atLeast(variety(), 0.11, "its " + quantity + " repeats, and carries no data");
    }

    /** The share of the trace's variance that the symbols explain, when their edges are as soft as suits it best. */
    private double rebuilt() {
        double[] ends = levels.switches.clone();
        for (int run : runs) {
            ends[run + 1] = levels.switches[run] + steps(run) * step + extras[levels.level(run)];
        }
        var ideal = new double[levels.trace.length];
        for (int at = 0, passed = 0; at < ideal.length; at++) {
            while (passed < ends.length && at >= ends[passed]) {
                passed++;
            }
            ideal[at] = levels.level(passed - 1);
        }
        var sums = new RunningSums(ideal.length, at -> ideal[at]);
        double best = 0;
        for (int tenths = 0; tenths <= 6; tenths += 2) {
            int reach = (int) Math.round(tenths * step / 10);
            var fit = new SimpleRegression();
            for (int run : runs) {
                for (int at = (int) levels.switches[run] + 1; at <= levels.switches[run + 1]; at++) {
                    fit.addData(sums.mean(at - reach, at + reach + 1), levels.trace[at]);
                }
            }
            best = fit.getRSquare() > best ? fit.getRSquare() : best;
        }
        return best;
    }

    /** The share of runs unlike the last one of their level, less a little for chance. A trace that repeats has none. */
    private double variety() {
        long unlike = IntStream.range(2, runs.length)
                .filter(index -> runs[index] - runs[index - 2] == 2 && steps(runs[index]) != steps(runs[index - 2]))
                .count();
        return (unlike - 1.5) / runs.length;
    }
}
