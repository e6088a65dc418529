package fallow.experiment;

import fallow.input.BadInputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a run's leading metric is measured against, on the run's own seed: the optimum, or at a point where some seed
 * has none, the best that any method reached. A run that is 10% short of it has a share of 0.9, also where rewards are
 * negative.
 */
final class Yardstick {
    private final Map<List<Object>, Double> byPointAndSeed = new HashMap<>();
    private final String name;

    /** @param method whose results are the yardstick, in place of the optimum and the best */
    Yardstick(List<Run> runs, String metric, Optional<String> method) {
        Map<List<String>, List<Run>> byPoint = runs.stream().collect(Collectors.groupingBy(Run::point));
        int withOptimum = 0;
        for (List<Run> here : byPoint.values()) {
            boolean optimum =
                    method.isEmpty() && here.stream().noneMatch(run -> Double.isNaN(run.value(Columns.OPTIMUM)));
            withOptimum += optimum ? 1 : 0;
            here.stream()
                    .filter(run -> method.orElse(run.method()).equals(run.method()) && !Double.isNaN(run.value(metric)))
                    .forEach(run -> byPointAndSeed.merge(
                            List.of(run.point(), run.seed()),
                            run.value(optimum ? Columns.OPTIMUM : metric),
                            Math::max));
        }
        String ofBest = withOptimum == 0 ? "the best method" : "the optimum, or of the best method where there is none";
        name = method.orElse(withOptimum == byPoint.size() ? "the optimum" : ofBest);
    }

    String name() {
        return name;
    }

    double shareOf(double value, List<String> point, long seed) {
        double full = byPointAndSeed.getOrDefault(List.of(point, seed), Double.NaN);
        if (full == 0 || Double.isNaN(full)) {
            throw new BadInputException(
                    "no share can be taken of " + name + ", which is " + (full == 0 ? "0" : "missing") + " on seed "
                            + seed + (point.isEmpty() ? "" : " at " + String.join(", ", point)));
        }
        return 1 - (full - value) / Math.abs(full);
    }
}
