package fallow.experiment;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tells the user of runs that ended below their method's {@link Method#floor}. Such a run carries the floor's result as
 * a curve of one point, which leaves its row as it is and goes with it into a store or across a cluster.
 */
final class BelowRandom {
    private static final String CURVE = "below_random";

    private BelowRandom() {}

    /** The outcome, marked if its metric is lower than that of random actions. */
    static Outcome marked(Outcome outcome, String metric, double ofRandom) {
        if (!(outcome.metric(metric) < ofRandom)) {
            return outcome;
        }
        var curves = new HashMap<>(outcome.curves());
        curves.put(CURVE, new Curve(List.of(outcome.metric(metric)), List.of(ofRandom)));
        return new Outcome(outcome.metrics(), curves, outcome.remarks());
    }

    /** One note for each method that has marked runs. */
    static List<String> notes(Results results) {
        List<String> notes = new ArrayList<>();
        for (String method : results.methods()) {
            List<Run> runs = results.only(method).runs();
            List<Run> below = runs.stream()
                    .filter(run -> run.outcome().curves().containsKey(CURVE))
                    .toList();
            below.stream()
                    .min(Comparator.comparingDouble(run -> own(run) - ofRandom(run)))
                    .ifPresent(
                            worst -> notes.add(method + " ended below random in " + below.size() + " of " + runs.size()
                                    + " runs, at worst with " + rounded(own(worst)) + " against "
                                    + rounded(ofRandom(worst)) + " (" + place(results, worst) + ")."));
        }
        return notes;
    }

    private static double own(Run run) {
        return mark(run).x().get(0);
    }

    private static double ofRandom(Run run) {
        return mark(run).y().get(0);
    }

    private static Curve mark(Run run) {
        return Objects.requireNonNull(run.outcome().curves().get(CURVE));
    }

    private static String place(Results results, Run run) {
        return IntStream.range(0, run.point().size())
                        .mapToObj(axis ->
                                results.varied().get(axis) + " " + run.point().get(axis) + ", ")
                        .collect(Collectors.joining())
                + "seed " + run.seed();
    }

    private static String rounded(double value) {
        return new BigDecimal(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }
}
