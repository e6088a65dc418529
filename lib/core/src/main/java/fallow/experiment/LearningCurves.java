package fallow.experiment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects the metrics of each stretch of training as the curves of an {@link Outcome}. */
public final class LearningCurves {
    private final List<Double> slots = new ArrayList<>();
    private final Map<String, List<Double>> values = new HashMap<>();

    /** Adds a point to each metric's curve. Every call must give the same metrics. */
    public void add(double slot, Map<String, Double> metrics) {
        slots.add(slot);
        metrics.forEach((name, value) ->
                values.computeIfAbsent(name, unused -> new ArrayList<>()).add(value));
    }

    public Map<String, Curve> byMetric() {
        Map<String, Curve> curves = new HashMap<>();
        List<Double> shared = CompactList.copyOf(slots);
        values.forEach((name, points) -> curves.put(name, new Curve(shared, points)));
        return curves;
    }
}
