package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;

/** How soon runs reach a goal: see {@link Results#slotsTo}. */
final class SlotsNeeded {
    private static final String SLOTS = "slots";

    private SlotsNeeded() {}

    static Table of(Results given, double share, Optional<String> ofMethod) {
        Require.positive("the share to reach", share, 100);
        String metric = given.metrics().get(0);
        boolean byLength = given.varied().contains(SLOTS);
        Results results = byLength ? lengthsAsCurves(given, metric) : given;
        var yardstick = new Yardstick(results.runs(), metric, ofMethod);
        List<List<Run>> groups = results.groups().stream()
                .filter(group ->
                        group.stream().allMatch(run -> run.outcome().curves().containsKey(metric)))
                .toList();
        if (groups.isEmpty()) {
            throw new BadInputException("these runs have no learning curve of " + metric + "; vary slots instead");
        }
        List<double[]> sorted = groups.stream()
                .map(group -> group.stream()
                        .mapToDouble(run -> firstReaching(run, metric, yardstick, share))
                        .sorted()
                        .toArray())
                .toList();
        String title = "Slots to " + Axis.label(100 * share) + "% of " + yardstick.name()
                + (byLength ? ", from runs of several lengths" : ", on the learning curves" + given.smoothing());
        List<Run> rows = groups.stream().map(group -> group.get(0)).toList();
        Table table = ResultTables.keyed(title, results, rows)
                .addColumns(
                        IntColumn.create("seeds", groups.stream().mapToInt(List::size)),
                        IntColumn.create("reached", sorted.stream().mapToInt(slots -> (int)
                                Arrays.stream(slots).filter(Double::isFinite).count())),
                        ResultTables.numbers(
                                "median_slots",
                                sorted,
                                slots -> (slots[(slots.length - 1) / 2] + slots[slots.length / 2]) / 2),
                        ResultTables.numbers("fewest_slots", sorted, slots -> slots[0]),
                        ResultTables.numbers("most_slots", sorted, slots -> slots[slots.length - 1]));
        return ResultTables.withAids(table, groups);
    }

    /** Nothing is known between two points, so it is the later one that counts. */
    private static double firstReaching(Run run, String metric, Yardstick yardstick, double share) {
        Curve curve = Objects.requireNonNull(run.outcome().curves().get(metric));
        for (int index = 0; index < curve.x().size(); index++) {
            if (yardstick.shareOf(curve.y().get(index), run.point(), run.seed()) >= share) {
                return curve.x().get(index);
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    /** The longest run of each method and seed, with the final metric of every length as its curve. */
    private static Results lengthsAsCurves(Results results, String metric) {
        int axis = results.varied().indexOf(SLOTS);
        if (!results.runs().stream().allMatch(run -> Csv.isNumber(run.point().get(axis)))) {
            throw new BadInputException("some of these runs have no number of slots; give each experiment its slots");
        }
        Comparator<Run> byLength =
                Comparator.comparingDouble(run -> Double.parseDouble(run.point().get(axis)));
        Map<List<Object>, List<Run>> series = results.runs().stream()
                .collect(Collectors.groupingBy(
                        run -> List.of(without(run.point(), axis), run.method(), run.seed()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Run> runs = new ArrayList<>();
        for (List<Run> unsorted : series.values()) {
            List<Run> rising = unsorted.stream().sorted(byLength).toList();
            Run longest = rising.get(rising.size() - 1);
            var curve = new Curve(
                    rising.stream()
                            .map(run -> Double.parseDouble(run.point().get(axis)))
                            .toList(),
                    rising.stream().map(run -> run.value(metric)).toList());
            runs.add(longest.with(
                    without(longest.point(), axis),
                    new Outcome(
                            longest.outcome().metrics(),
                            Map.of(metric, curve),
                            longest.outcome().remarks())));
        }
        return new Results(without(results.varied(), axis), results.metrics(), runs, results.provenance());
    }

    private static List<String> without(List<String> values, int index) {
        List<String> others = new ArrayList<>(values);
        others.remove(index);
        return others;
    }
}
