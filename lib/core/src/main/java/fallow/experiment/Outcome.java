package fallow.experiment;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one run measured. A metric that does not exist is left out or NaN. A curve with a metric's name is that
 * metric's learning curve, over training slots. Metrics beyond those of the {@link Kind} become further columns.
 *
 * @param remarks what results say beside the numbers, such as the method's {@code aids}
 */
public record Outcome(Map<String, Double> metrics, Map<String, Curve> curves, Map<String, String> remarks) {
    public Outcome {
        var existing = new HashMap<>(metrics);
        existing.values().removeIf(value -> value.isNaN());
        metrics = Map.copyOf(existing);
        curves = Map.copyOf(curves);
        var said = new HashMap<>(remarks);
        said.values().removeIf(String::isEmpty);
        remarks = Map.copyOf(said);
    }

    public Outcome(Map<String, Double> metrics, Map<String, Curve> curves) {
        this(metrics, curves, Map.of());
    }

    public Outcome(Map<String, Double> metrics) {
        this(metrics, Map.of());
    }

    /** A scenario's reference that has no optimum. Results show the reason after "The optimum is missing: ". */
    public static Outcome withoutOptimum(String reason) {
        return new Outcome(Map.of(), Map.of(), Map.of(Remarks.NO_OPTIMUM, reason));
    }

    /** The metric, or NaN where it does not exist. */
    public double metric(String name) {
        return metrics.getOrDefault(name, Double.NaN);
    }

    public Outcome withMetrics(Map<String, Double> more) {
        return new Outcome(joined(metrics, more), curves, remarks);
    }

    /** Names what the method was given beyond the scenario's reward and observation, such as "clash penalty 1". */
    public Outcome withAids(List<String> aids) {
        return withRemarks(Map.of(Remarks.AIDS, String.join("; ", aids)));
    }

    Outcome withRemarks(Map<String, String> more) {
        return new Outcome(metrics, curves, joined(remarks, more));
    }

    /** With each learning curve as a moving mean over an odd number of points. */
    Outcome smoothed(List<String> learningCurves, int points) {
        var smooth = new HashMap<>(curves);
        smooth.replaceAll((name, curve) -> learningCurves.contains(name) ? curve.smoothed(points / 2) : curve);
        return new Outcome(metrics, smooth, remarks).withRemarks(Map.of(Remarks.SMOOTHED, Integer.toString(points)));
    }

    /** With the metrics and curves under the names that {@link Columns#apart} gave them. */
    Outcome renamed(Map<String, String> columns) {
        return new Outcome(renamed(metrics, columns), renamed(curves, columns), remarks);
    }

    private static <T> Map<String, T> renamed(Map<String, T> byName, Map<String, String> columns) {
        Map<String, T> renamed = new HashMap<>();
        byName.forEach((name, value) -> renamed.put(columns.getOrDefault(name, name), value));
        return renamed;
    }

    private static <T> Map<String, T> joined(Map<String, T> first, Map<String, T> second) {
        var all = new HashMap<>(first);
        all.putAll(second);
        return all;
    }
}
