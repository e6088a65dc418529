package fallow.experiment;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.statistics.distribution.TDistribution;

/** A mean over seeds with its 95% Student's t interval. One value has no interval, and none has no mean: NaN. */
public record Interval(double mean, double halfWidth, int count) {
    private static final Map<Integer, Double> T_BY_COUNT = new ConcurrentHashMap<>();

    /** Of the values that exist: NaN is left out. */
    public static Interval of(double... values) {
        double[] sample = Arrays.stream(values).filter(v -> !Double.isNaN(v)).toArray();
        int count = sample.length;
        double mean = Arrays.stream(sample).average().orElse(Double.NaN);
        if (count < 2) {
            return new Interval(mean, Double.NaN, count);
        }
        return around(mean, Math.sqrt(variance(sample) / count), count);
    }

    static Interval around(double estimate, double standardError, int count) {
        return new Interval(estimate, t(count) * standardError, count);
    }

    static double variance(double[] sample) {
        double mean = Arrays.stream(sample).average().orElseThrow();
        return Arrays.stream(sample).map(v -> (v - mean) * (v - mean)).sum() / (sample.length - 1);
    }

    private static double t(int count) {
        return T_BY_COUNT.computeIfAbsent(count, n -> TDistribution.of(n - 1).inverseCumulativeProbability(0.975));
    }

    /** Of the two-sided t-test that the true mean is 0. It is below 0.05 just where the interval leaves 0 out. */
    double pValue() {
        if (Double.isNaN(halfWidth)) {
            return Double.NaN;
        }
        return mean == 0
                ? 1
                : 2 * TDistribution.of(count - 1).survivalProbability(Math.abs(mean) / halfWidth * t(count));
    }

    Interval withoutSpread() {
        return new Interval(mean, Double.NaN, count);
    }

    public double low() {
        return mean - halfWidth;
    }

    public double high() {
        return mean + halfWidth;
    }

    public boolean contains(double value) {
        return low() <= value && value <= high();
    }

    /** As in {@code 28.76 ± 0.12}; empty where there is no mean. */
    public String format(int decimals) {
        String pattern = "%." + decimals + "f";
        String spread = Double.isNaN(halfWidth) ? "" : " ± " + String.format(Locale.ROOT, pattern, halfWidth);
        return count == 0 ? "" : String.format(Locale.ROOT, pattern, mean).replaceFirst("^-(?=[0.]*$)", "") + spread;
    }

    @Override
    public String toString() {
        return format(3);
    }
}
