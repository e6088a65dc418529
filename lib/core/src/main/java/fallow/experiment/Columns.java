package fallow.experiment;

import fallow.input.BadInputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names of result columns. Tablesaw ignores their letter case, so no two may differ in that alone. */
final class Columns {
    static final String SCENARIO = "scenario";
    static final String REWARD = "reward";
    static final String OPTIMUM = "optimum";

    private static final List<String> BESIDE_METRICS =
            List.of("method", "seed", "seconds", "seeds", "low", "high", Remarks.AIDS, Remarks.TUNED);
    private static final List<String> BESIDE_SETTINGS =
            List.of("x", "mean", "difference", "optimum", "share_of_optimum", "p_value", "p_holm", "reached");

    private Columns() {}

    /** The system's own metrics, and then any others of these outcomes: the reward, and the rest by name. */
    static List<String> metrics(List<String> own, Stream<Outcome> outcomes) {
        List<String> all = new ArrayList<>(own);
        outcomes.flatMap(outcome -> outcome.metrics().keySet().stream())
                .distinct()
                .filter(name -> !own.contains(name))
                .sorted(Comparator.comparing((String name) -> !name.equals(REWARD))
                        .thenComparing(name -> own.isEmpty() && name.equals(OPTIMUM))
                        .thenComparing(Comparator.naturalOrder()))
                .forEach(name -> {
                    if (name.isBlank() || among(name, BESIDE_METRICS) || among(name, all)) {
                        throw new BadInputException(
                                "the metric \"" + name + "\" needs a name that no other column has; rename it");
                    }
                    all.add(name);
                });
        return all;
    }

    static String leading(List<String> own, Outcome outcome) {
        return metrics(own, Stream.of(outcome)).stream().findFirst().orElse(REWARD);
    }

    /** A column for each metric of several experiments, where one may have had {@code Delay} and the next {@code delay}. */
    static Map<String, String> apart(List<String> own, Stream<Outcome> outcomes) {
        Map<String, String> columns = new HashMap<>();
        // Sorted, so that the names do not depend on the times of the store's files.
        Stream<String> names = outcomes.flatMap(outcome -> outcome.metrics().keySet().stream())
                .distinct()
                .sorted();
        Stream.concat(own.stream(), names).distinct().forEach(name -> columns.put(name, free(name, columns.values())));
        return columns;
    }

    /** The name, or if another column has it, the name with a number. */
    static String free(String name, Collection<String> taken) {
        String column = name;
        for (int number = 2; among(column, taken); number++) {
            column = name + " #" + number;
        }
        return column;
    }

    /** A varied setting's column: its name, unless another column has that. */
    static String ofSetting(String setting, List<String> metrics) {
        boolean taken = among(setting, metrics) || among(setting, BESIDE_METRICS) || among(setting, BESIDE_SETTINGS);
        return taken ? setting + " (set)" : setting;
    }

    private static boolean among(String name, Collection<String> names) {
        return names.stream().anyMatch(name::equalsIgnoreCase);
    }
}
