package fallow.modulation.recording;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Sums of a series over any range, each in constant time. Ranges are cut to the series. */
final class RunningSums {
    private final double[] before;

    RunningSums(int count, IntToDoubleFunction term) {
        before = new double[count + 1];
        for (int at = 0; at < count; at++) {
            before[at + 1] = before[at] + term.applyAsDouble(at);
        }
    }

    double sum(int from, int to) {
        return before[within(to)] - before[within(from)];
    }

    double mean(int from, int to) {
        return sum(from, to) / Math.max(1, within(to) - within(from));
    }

    private int within(int index) {
        return Math.max(0, Math.min(index, before.length - 1));
    }

    static double quantile(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) (share * (sorted.length - 1))];
    }
}
