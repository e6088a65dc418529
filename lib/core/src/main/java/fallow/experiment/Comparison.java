package fallow.experiment;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** The main table of a paper, in which the best entries are bold: see {@link Results#comparison}. */
final class Comparison {
    private static final Set<String> BETTER_LOW = Set.of(
            "pu_collision",
            "su_collision",
            "owner_hit",
            "delay",
            "age",
            "dropped",
            "regret",
            "false_alarm",
            "power_mw",
            "train_ms",
            "decision_ns",
            "seconds");

    private static final Set<String> NEITHER_BETTER = Set.of(Columns.OPTIMUM, "updates");

    /** One method's runs at one point, in one metric. */
    private static final class Entry {
        final List<Run> runs;
        final Interval interval;
        boolean bold;

        Entry(List<Run> runs, String metric) {
            this.runs = runs;
            interval = ResultTables.interval(runs, metric);
        }
    }

    private record Test(Entry best, Entry first, Entry second, double pValue) {}

    private final Results results;
    private final List<List<Run>> groups;

    /** By metric, in the order of the groups. */
    private final Map<String, List<Entry>> entries = new LinkedHashMap<>();

    private final List<Test> tests = new ArrayList<>();

    private Comparison(Results results) {
        this.results = results;
        groups = results.groups();
    }

    /** @param asked the metrics, with a minus sign before any in which less is better */
    static Table of(Results results, List<String> asked) {
        var comparison = new Comparison(results);
        asked.stream().distinct().forEach(comparison::add);
        comparison.unboldTheWorse();
        Table table = asked.size() == 1 && results.varied().size() == 1 ? comparison.byPoint() : comparison.byMetric();
        return table.setName(table.name() + "; bold is the best, or not significantly worse");
    }

    private void add(String asked) {
        String metric = results.column(asked.replaceFirst("^-", ""));
        int sign = asked.startsWith("-") || BETTER_LOW.contains(metric) ? -1 : 1;
        List<Entry> column =
                groups.stream().map(group -> new Entry(group, metric)).toList();
        entries.put(metric, column);
        // An entry with no interval cannot be tested, and so takes no part.
        column.stream()
                .filter(entry -> !Double.isNaN(entry.interval.halfWidth()) && !NEITHER_BETTER.contains(metric))
                .collect(Collectors.groupingBy(entry -> entry.runs.get(0).point()))
                .forEach((point, rivals) -> addTests(rivals, metric, sign));
    }

    /** The best is known only after the fact, so every pair counts as a test, and not just those with the best. */
    private void addTests(List<Entry> rivals, String metric, int sign) {
        Entry best = rivals.stream()
                .max(Comparator.comparingDouble(entry -> sign * entry.interval.mean()))
                .orElseThrow();
        for (int first = 0; first < rivals.size(); first++) {
            Entry entry = rivals.get(first);
            entry.bold = true;
            rivals.subList(0, first)
                    .forEach(other -> tests.add(new Test(
                            best,
                            entry,
                            other,
                            Significance.paired(entry.runs, other.runs, metric).pValue())));
        }
    }

    private void unboldTheWorse() {
        double[] corrected =
                Significance.holm(tests.stream().mapToDouble(Test::pValue).toArray());
        for (int index = 0; index < corrected.length; index++) {
            Test test = tests.get(index);
            if (corrected[index] < Significance.LEVEL && (test.first == test.best || test.second == test.best)) {
                (test.first == test.best ? test.second : test.first).bold = false;
            }
        }
    }

    private Table byMetric() {
        List<Run> rows = groups.stream().map(group -> group.get(0)).toList();
        Table table = ResultTables.keyed("Means ± 95% intervals", results, rows);
        entries.forEach(
                (metric, column) -> table.addColumns(StringColumn.create(Labels.heading(metric), texts(column))));
        return ResultTables.withAids(table, groups);
    }

    private Table byPoint() {
        String metric = entries.keySet().iterator().next();
        String setting = results.varied().get(0);
        List<String> methods = results.methods();
        Table table = Table.create(
                Labels.heading(metric) + ": means ± 95% intervals", StringColumn.create("method", methods));
        entries.values().iterator().next().stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.runs.get(0).point().get(0), LinkedHashMap::new, Collectors.toList()))
                .forEach((point, rivals) -> {
                    String heading = setting.equals(Columns.SCENARIO) ? point : Labels.of(setting) + " = " + point;
                    StringColumn column =
                            StringColumn.create(Columns.free(heading, table.columnNames()), methods.size());
                    List<String> texts = texts(rivals);
                    IntStream.range(0, rivals.size())
                            .forEach(row -> column.set(
                                    methods.indexOf(rivals.get(row).runs.get(0).method()), texts.get(row)));
                    table.addColumns(column);
                });
        return ResultTables.withAids(
                table,
                methods.stream().map(method -> results.only(method).runs()).toList());
    }

    private static List<String> texts(List<Entry> column) {
        int decimals = ResultTables.decimals(
                column.stream().map(entry -> entry.interval).toList());
        return column.stream()
                .map(entry ->
                        entry.bold ? "**" + entry.interval.format(decimals) + "**" : entry.interval.format(decimals))
                .toList();
    }
}
