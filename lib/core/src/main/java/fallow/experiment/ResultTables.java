package fallow.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** Lays {@link Results} out as tidy Tablesaw tables. */
final class ResultTables {
    private ResultTables() {}

    static Table runs(Results results) {
        List<Run> runs = results.runs();
        Table table = keyed("Runs", results, runs);
        table.addColumns(IntColumn.create("seed", runs.stream().mapToInt(run -> (int) run.seed())));
        results.metrics().forEach(name -> table.addColumns(numbers(name, runs, run -> run.value(name))));
        return withRemarks(table, runs).addColumns(numbers("seconds", runs, Run::seconds));
    }

    static Table summary(Results results, String metric) {
        List<List<Run>> groups = results.groups();
        Table table = keyed("Mean " + metric + " with its 95% interval", results, firsts(groups));
        List<Interval> intervals = intervals(groups, metric);
        table.addColumns(IntColumn.create("seeds", intervals.stream().mapToInt(Interval::count)));
        addIntervals(table, metric, intervals);
        DoubleColumn optimum = numbers(
                Columns.OPTIMUM,
                groups,
                group -> group.stream()
                        .mapToDouble(run -> run.value(Columns.OPTIMUM))
                        .average()
                        .orElseThrow());
        if (metric.equals(results.metrics().get(0)) && optimum.countMissing() < optimum.size()) {
            DoubleColumn share = DoubleColumn.create("share_of_optimum");
            for (int row = 0; row < groups.size(); row++) {
                double best = optimum.getDouble(row);
                double mean = intervals.get(row).mean();
                // A share means nothing where the optimum is about zero and the method is far below it.
                share.append(best > 0 && mean > -best ? mean / best : Double.NaN);
            }
            table.addColumns(optimum, share);
        }
        return withRemarks(table, firsts(groups));
    }

    static Table overview(Results results, List<String> metrics) {
        List<List<Run>> groups = results.groups();
        Table table = keyed("Means ± 95% intervals", results, firsts(groups));
        for (String metric : metrics) {
            List<Interval> intervals = intervals(groups, metric);
            int decimals = decimals(intervals);
            table.addColumns(StringColumn.create(metric, intervals.stream().map(each -> each.format(decimals))));
        }
        return withRemarks(table, firsts(groups));
    }

    /** Enough for at least two digits of the largest mean. */
    static int decimals(List<Interval> intervals) {
        double largest = intervals.stream()
                .filter(interval -> interval.count() > 0)
                .mapToDouble(interval -> Math.abs(interval.mean()))
                .max()
                .orElse(0);
        if (largest > 1) {
            return largest >= 1000 ? 0 : 2;
        }
        return largest < 1e-12 ? 3 : Math.max(3, 1 - (int) Math.floor(Math.log10(largest)));
    }

    static Table differences(Results results, String baseline, String metric) {
        Map<List<String>, List<Run>> partners =
                results.only(baseline).runs().stream().collect(Collectors.groupingBy(Run::point));
        List<List<Run>> groups = results.groups().stream()
                .filter(group -> !group.get(0).method().equals(baseline))
                .toList();
        Table table = keyed(metric + " minus that of " + baseline + ", paired by seed", results, firsts(groups));
        List<Interval> intervals = groups.stream()
                .map(group -> Significance.paired(
                        group, partners.getOrDefault(group.get(0).point(), List.of()), metric))
                .toList();
        double[] pValues = intervals.stream().mapToDouble(Interval::pValue).toArray();
        table.addColumns(IntColumn.create("seeds", intervals.stream().mapToInt(Interval::count)));
        addIntervals(table, "difference", intervals)
                .addColumns(
                        DoubleColumn.create("p_value", pValues),
                        DoubleColumn.create("p_holm", Significance.holm(pValues)));
        return withAids(table, groups);
    }

    static Table curves(Results results, String name) {
        List<Run> keys = new ArrayList<>();
        DoubleColumn x = DoubleColumn.create("x");
        List<Interval> intervals = new ArrayList<>();
        for (List<Run> group : results.groups()) {
            Map<Double, List<Double>> overSeeds = new TreeMap<>();
            for (Run run : group) {
                Curve curve = run.outcome().curves().get(name);
                for (int i = 0; curve != null && i < curve.x().size(); i++) {
                    overSeeds
                            .computeIfAbsent(curve.x().get(i), at -> new ArrayList<>())
                            .add(curve.y().get(i));
                }
            }
            overSeeds.forEach((at, values) -> {
                keys.add(group.get(0));
                x.append(at);
                intervals.add(
                        interval(group, values.stream().mapToDouble(y -> y).toArray()));
            });
        }
        return addIntervals(
                keyed(name + (results.metrics().contains(name) ? results.smoothing() : ""), results, keys)
                        .addColumns(x),
                "mean",
                intervals);
    }

    /** A table with the columns that say which point and method each row is of. */
    static Table keyed(String title, Results results, List<Run> rows) {
        Table table = Table.create(title);
        for (int axis = 0; axis < results.varied().size(); axis++) {
            int index = axis;
            String name = results.columnOf(results.varied().get(axis));
            List<String> labels =
                    rows.stream().map(run -> run.point().get(index)).toList();
            table.addColumns(
                    labels.stream().allMatch(Csv::isNumber)
                            ? numbers(name, labels, Double::parseDouble)
                            : StringColumn.create(name, labels));
        }
        return table.addColumns(StringColumn.create("method", rows.stream().map(Run::method)));
    }

    static Table addIntervals(Table table, String name, List<Interval> intervals) {
        return table.addColumns(
                numbers(name, intervals, Interval::mean),
                numbers("low", intervals, Interval::low),
                numbers("high", intervals, Interval::high));
    }

    private static List<Interval> intervals(List<List<Run>> groups, String metric) {
        return groups.stream().map(group -> interval(group, metric)).toList();
    }

    static Interval interval(List<Run> group, String metric) {
        return interval(
                group, group.stream().mapToDouble(run -> run.value(metric)).toArray());
    }

    private static Interval interval(List<Run> group, double[] values) {
        return Remarks.trainedOnce(group) ? Interval.of(values).withoutSpread() : Interval.of(values);
    }

    static Table withAids(Table table, List<List<Run>> rows) {
        List<String> aids = rows.stream().map(Remarks::aids).toList();
        return aids.stream().allMatch(String::isEmpty)
                ? table
                : table.addColumns(StringColumn.create(Remarks.AIDS, aids));
    }

    private static Table withRemarks(Table table, List<Run> rows) {
        Remarks.columns(rows)
                .forEach(name ->
                        table.addColumns(StringColumn.create(name, rows.stream().map(run -> run.remark(name)))));
        return table;
    }

    private static List<Run> firsts(List<List<Run>> groups) {
        return groups.stream().map(group -> group.get(0)).toList();
    }

    static <T> DoubleColumn numbers(String name, List<T> rows, ToDoubleFunction<T> value) {
        return DoubleColumn.create(name, rows.stream().mapToDouble(value).toArray());
    }
}
