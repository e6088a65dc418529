package fallow.modulation.recording;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A trace of amplitude or frequency, taken as a switch between two levels. */
final class TwoLevels {
    private static final int LEAST_SWITCHES = 9;
    /** What noise has of {@link #clarity}, with some room. */
    private static final double LEAST_CLARITY = 0.7;

    private static final int SPLITTING_STEPS = 6;
    /** The trace must go this share of the way from the middle to a level for a switch to count. */
    private static final double HYSTERESIS = 0.3;

    final double[] trace;
    /** How many samples apart the trace's values are. */
    final int stride;

    final double low;
    final double high;
    /** The share of the trace's variance that the levels explain: 0.64 for noise, 0.81 for a sine, 1 at best. */
    final double clarity;
    /** When it switches, in values of the trace. */
    final double[] switches;

    /** About one symbol. */
    final double shortRun;

    private final boolean startsHigh;

    /** Gives one value of a trace from the samples in a range. */
    interface Meter {
        double read(int from, int to);
    }

    private TwoLevels(double[] trace, int stride) {
        this.trace = trace;
        this.stride = stride;
        double sum = 0;
        double squares = 0;
        for (double value : trace) {
            sum += value;
            squares += value * value;
        }
        double mean = sum / trace.length;
        double below = mean;
        double above = mean;
        for (int step = 0; step < SPLITTING_STEPS; step++) {
            double middle = (below + above) / 2;
            double upperSum = 0;
            int uppers = 0;
            for (double value : trace) {
                upperSum += value > middle ? value : 0;
                uppers += value > middle ? 1 : 0;
            }
            above = upperSum / Math.max(1, uppers);
            below = (sum - upperSum) / Math.max(1, trace.length - uppers);
        }
        low = below;
        high = above;
        clarity = (high - mean) * (mean - low) / (squares / trace.length - mean * mean);
        startsHigh = trace[0] > middle();
        switches = findSwitches();
        shortRun = runs() < 1
                ? 0
                : RunningSums.quantile(
                        IntStream.range(0, runs()).mapToDouble(this::length).toArray(), 0.15);
    }

    /** The clearest trace over all lengths of smoothing, among those that switch often enough. */
    static Optional<TwoLevels> clearest(int samples, Meter meter) {
        List<TwoLevels> tried = new ArrayList<>();
        for (int span = 1; span * LEAST_SWITCHES < samples; span += 1 + span / 2) {
            int stride = Math.max(1, span / 3);
            var trace = new double[(samples - span) / stride + 1];
            for (int at = 0; at < trace.length; at++) {
                trace[at] = meter.read(at * stride, at * stride + span);
            }
            var levels = new TwoLevels(trace, stride);
            if (levels.switches.length < LEAST_SWITCHES) {
                break;
            }
            // Smoothing that swallows the shortest runs leaves a few long ones, which may be clear by chance.
            if (span == 1 || levels.shortRun * stride > 1.2 * span) {
                tried.add(levels);
            }
        }
        return tried.stream()
                .max(Comparator.comparingDouble(levels -> levels.clarity - 0.5 / levels.switches.length))
                .filter(levels -> levels.clarity > LEAST_CLARITY);
    }

    double middle() {
        return (low + high) / 2;
    }

    private double[] findSwitches() {
        DoubleStream.Builder times = DoubleStream.builder();
        double middle = middle();
        double margin = HYSTERESIS * (high - middle);
        boolean up = startsHigh;
        double crossed = 0;
        for (int at = 1; at < trace.length; at++) {
            if ((trace[at] > middle) != (trace[at - 1] > middle)) {
                crossed = at - (trace[at] - middle) / (trace[at] - trace[at - 1]);
            }
            if (up ? trace[at] < middle - margin : trace[at] > middle + margin) {
                up = !up;
                times.add(crossed);
            }
        }
        return times.build().toArray();
    }

    /** The whole runs lie between two switches. */
    int runs() {
        return switches.length - 1;
    }

    double length(int run) {
        return switches[run + 1] - switches[run];
    }

    /** 1 if the run is high, and else 0. Run −1 is what comes before the first switch. */
    int level(int run) {
        return startsHigh == (run % 2 != 0) ? 1 : 0;
    }
}
