package fallow.experiment.store;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.Budget;
import fallow.experiment.Curve;
import fallow.input.Default;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A run's file. The key alone decides whether it is reused; the rest says what was run, and what it gave.
 *
 * @param library Fallow's version
 * @param origin absent in version 1
 * @param columns the system's metrics, the leading one first; absent before version 3, as the remarks are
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
        @Default("[]") List<String> columns,
        Map<String, Double> metrics,
        Map<String, Curve> curves,
        @Default("{}") Map<String, String> remarks,
        double seconds) {
    public static final int VERSION = 3;

    /**
     * What tells apart runs whose settings read the same.
     *
     * @param build a digest of Fallow's core, its libraries and Java's version
     * @param scenario a digest of the scenario, with its code and data
     * @param method the same of the method
     * @param labels how the sweep showed each varied setting's value, which is the only name that a lambda has
     */
    public record Origin(String build, String scenario, String method, Map<String, String> labels) {}
}
