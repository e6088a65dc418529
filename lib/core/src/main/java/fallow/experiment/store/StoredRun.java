package fallow.experiment.store;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.Budget;
import fallow.experiment.Curve;
import java.util.Map;
import java.util.Optional;

/**
 * A run's file. The key alone decides whether it is reused; the rest says what was run, and what it gave.
 *
 * @param library Fallow's version
 * @param origin absent in version 1
 */
public record StoredRun(
        int version,
        String key,
        String library,
        Optional<Origin> origin,
        JsonNode scenario,
        String method,
        JsonNode settings,
        long seed,
        Budget budget,
        Map<String, Double> metrics,
        Map<String, Curve> curves,
        double seconds) {
    public static final int VERSION = 2;

    /**
     * What tells apart runs whose settings read the same.
     *
     * @param build a digest of Fallow's code, its libraries and Java's version
     * @param scenario a digest of the scenario, with its code and data
     * @param method the same of the method
     * @param labels how the sweep showed each varied setting's value, which is the only name that a lambda has
     */
    public record Origin(String build, String scenario, String method, Map<String, String> labels) {}
}
