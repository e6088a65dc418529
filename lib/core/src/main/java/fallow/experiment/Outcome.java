package fallow.experiment;

import java.util.HashMap;
import java.util.Map;

/**
 * What one run measured. A metric that does not exist is left out or NaN. A curve with a metric's name is that
 * metric's learning curve, over training slots. Metrics beyond those of the {@link Kind} become further columns.
 */
public record Outcome(Map<String, Double> metrics, Map<String, Curve> curves) {
    public Outcome {
        var existing = new HashMap<>(metrics);
        existing.values().removeIf(value -> value.isNaN());
        metrics = Map.copyOf(existing);
        curves = Map.copyOf(curves);
    }

    public Outcome(Map<String, Double> metrics) {
        this(metrics, Map.of());
    }

    /** The metric, or NaN where it does not exist. */
    public double metric(String name) {
        return metrics.getOrDefault(name, Double.NaN);
    }

    public Outcome withMetrics(Map<String, Double> more) {
        var all = new HashMap<>(metrics);
        all.putAll(more);
        return new Outcome(all, curves);
    }
}
