package fallow.plot;

import static java.util.stream.Collectors.joining;

import fallow.experiment.Results;
import fallow.experiment.Run;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;
import tech.tablesaw.plotly.components.Figure;

/**
 * Figures of an experiment's results: means over seeds with 95% intervals. Where no metric is named, it is the leading
 * one. {@link Chart#from} reopens any of them, to change a title or add a line.
 */
public final class Plots {
    private static final String OPTIMUM = "optimum";
    private static final String METHOD = "method";
    private static final double LOG_AXIS_RATIO = 50;
    private static final double TICK_GAP_SHARE = 0.09;

    private Plots() {}

    public static Figure learningCurves(Results results) {
        return learningCurves(results, leading(results));
    }

    /** The metric during training. A method that has no such curve is a dotted line at its mean. */
    public static Figure learningCurves(Results results, String metric) {
        Chart chart = curves(results, metric)
                .title(Labels.of(metric) + " during training")
                .x("Training slot")
                .y(Labels.of(metric));
        if (results.metrics().contains(metric)) {
            Table curves = results.curves(metric);
            List<String> learners = curves.stringColumn(METHOD).asList();
            Table summary = results.summary(metric);
            split(summary, results.varied().size()).forEach((name, rows) -> {
                String method = rows.getString(0, METHOD);
                if (!learners.contains(method) && !(method.equals(OPTIMUM) && hasOptimum(results, metric))) {
                    chart.horizontal(name, numbers(rows, metric)[0])
                            .colorOf(name)
                            .dotted()
                            .weight(2);
                }
            });
            addOptimum(chart, results, metric);
        }
        return chart.figure();
    }

    /** Any curve that the runs recorded, such as a ROC curve. */
    public static Figure curve(Results results, String name, String xTitle, String yTitle) {
        return curves(results, name).x(xTitle).y(yTitle).figure();
    }

    public static Figure sweep(Results results) {
        return sweep(results, leading(results));
    }

    /** The metric against the first varied setting: a line per method and value of the second. */
    public static Figure sweep(Results results, String metric) {
        if (results.varied().isEmpty()) {
            throw new BadInputException("these results vary no setting; use Plots.bars, or run with vary(...)");
        }
        Chart chart = Chart.of(Labels.of(metric) + " against "
                        + Labels.inSentence(results.varied().get(0)))
                .y(Labels.of(metric));
        Table summary = results.summary(metric);
        along(chart, results, summary, metric);
        if (hasOptimum(results, metric) && !results.methods().contains(OPTIMUM)) {
            Table best = results.only(results.methods().get(0)).summary(OPTIMUM);
            for (Table rows : sweepLines(best).values()) {
                line(chart, OPTIMUM, rows, OPTIMUM).dashed();
                if (Numbers.range(numbers(rows, OPTIMUM)).getCount() == 1) {
                    // A line through one point draws nothing.
                    chart.markers();
                }
            }
        }
        return chart.figure();
    }

    public static Figure heatMap(Results results, String method) {
        return heatMap(results, method, leading(results));
    }

    /** One method's mean over two varied settings: the first along x, the second along y. */
    public static Figure heatMap(Results results, String method, String metric) {
        if (results.varied().size() != 2) {
            throw new BadInputException("a heat map needs two varied settings, and these results vary "
                    + results.varied().size());
        }
        Results own = results.only(method);
        List<String> columns = values(own, 0);
        List<String> rows = new ArrayList<>(values(own, 1));
        Collections.reverse(rows);
        // A summary's rows go by the first setting, then the second.
        double[] means = numbers(own.summary(metric), metric);
        if (means.length != rows.size() * columns.size()) {
            throw new BadInputException("a heat map needs every pair of values, and " + method + " lacks some");
        }
        double[][] cells = new double[rows.size()][columns.size()];
        for (int i = 0; i < means.length; i++) {
            cells[rows.size() - 1 - i % rows.size()][i / rows.size()] = means[i];
        }
        return Chart.of(Labels.of(metric) + " of " + method)
                .x(Labels.of(results.varied().get(0)))
                .y(Labels.of(results.varied().get(1)))
                .heatMap(Labels.of(metric), columns, rows, cells)
                .figure();
    }

    public static Figure bars(Results results) {
        return bars(results, leading(results));
    }

    /** A bar per method; in a sweep, a group of them per point. */
    public static Figure bars(Results results, String metric) {
        Chart chart = Chart.of(Labels.of(metric) + " by method")
                .x(
                        results.varied().isEmpty()
                                ? "Method"
                                : results.varied().stream().map(Labels::of).collect(joining(", ")))
                .y(Labels.of(metric));
        Table summary = results.summary(metric);
        int varied = results.varied().size();
        for (String method : results.methods()) {
            Table rows = summary.where(summary.stringColumn(METHOD).isEqualTo(method));
            List<String> places = varied == 0
                    ? List.of(method)
                    : results.only(method).runs().stream()
                            .map(Run::point)
                            .distinct()
                            .map(point -> String.join(", ", point))
                            .toList();
            intervals(chart.bars(method, places, numbers(rows, metric)), rows);
        }
        return addOptimum(chart, results, metric).figure();
    }

    public static Figure differences(Results results, String baseline) {
        return differences(results, baseline, leading(results));
    }

    /** Each other method minus {@code baseline}, paired by seed. An interval clear of zero is a real difference. */
    public static Figure differences(Results results, String baseline, String metric) {
        Chart chart = Chart.of(Labels.of(metric) + " minus that of " + baseline + ", paired by seed")
                .y("Difference in " + Labels.inSentence(metric));
        Table differences = results.differences(baseline, metric);
        if (results.varied().isEmpty()) {
            split(differences, 0)
                    .forEach((method, rows) -> intervals(
                            chart.x("Method").points(method, List.of(method), numbers(rows, "difference")), rows));
        } else {
            along(chart, results, differences, "difference");
        }
        return chart.horizontal(baseline, 0).colorOf(baseline).figure();
    }

    private static Chart curves(Results results, String curve) {
        Chart chart = Chart.of("");
        split(results.curves(curve), results.varied().size())
                .forEach((name, rows) -> intervals(chart.line(name, numbers(rows, "x"), numbers(rows, "mean")), rows));
        return chart;
    }

    /** Lines against a table's first column, on a log axis where its values span decades. */
    private static void along(Chart chart, Results results, Table table, String column) {
        chart.x(Labels.of(results.varied().get(0)));
        sweepLines(table)
                .forEach((name, rows) ->
                        intervals(line(chart, name, rows, column).markers(), rows));
        if (table.column(0) instanceof NumericColumn<?> setting && !setting.isEmpty()) {
            double[] x =
                    Arrays.stream(setting.asDoubleArray()).distinct().sorted().toArray();
            double greatest = x[x.length - 1];
            boolean log = x[0] > 0 && greatest >= LOG_AXIS_RATIO * x[0] && x[(x.length - 1) / 2] < greatest / 4;
            if (log) {
                chart.logX();
            }
            if (standApart(log ? Arrays.stream(x).map(Math::log).toArray() : x)) {
                chart.xTicks(x);
            }
        }
    }

    /** Whether each of these rising positions has room for a label. */
    private static boolean standApart(double[] positions) {
        double least = TICK_GAP_SHARE * (positions[positions.length - 1] - positions[0]);
        return IntStream.range(1, positions.length).allMatch(i -> positions[i] - positions[i - 1] >= least);
    }

    private static Chart line(Chart chart, String name, Table rows, String column) {
        Column<?> setting = rows.column(0);
        return setting instanceof NumericColumn<?> x
                ? chart.line(name, x.asDoubleArray(), numbers(rows, column))
                : chart.line(name, rows.stringColumn(0).asList(), numbers(rows, column));
    }

    private static Map<String, Table> sweepLines(Table table) {
        Map<String, Table> lines = split(table, 1, table.columnIndex(METHOD));
        if (table.column(0) instanceof NumericColumn<?>) {
            lines.replaceAll((name, rows) -> rows.sortOn(0));
        }
        return lines;
    }

    private static Map<String, Table> split(Table table, int varied) {
        return split(table, 0, varied);
    }

    /** The rows of each method and value of the settings in columns {@code from} to {@code to}, by legend entry. */
    private static Map<String, Table> split(Table table, int from, int to) {
        Map<String, IntStream.Builder> rows = new LinkedHashMap<>();
        for (int row = 0; row < table.rowCount(); row++) {
            var name = new StringBuilder(table.getString(row, METHOD));
            for (Column<?> setting : table.columns().subList(from, to)) {
                Object value = setting.get(row);
                name.append(", ").append(setting.name()).append(" = ");
                name.append(value instanceof Double number ? Require.plain(number) : value);
            }
            rows.computeIfAbsent(name.toString(), unused -> IntStream.builder()).add(row);
        }
        Map<String, Table> parts = new LinkedHashMap<>();
        rows.forEach(
                (name, indices) -> parts.put(name, table.rows(indices.build().toArray())));
        return parts;
    }

    /** The exact optimum's line, where it is one value for all points. */
    private static Chart addOptimum(Chart chart, Results results, String metric) {
        if (hasOptimum(results, metric)) {
            double[] best = numbers(results.summary(OPTIMUM), OPTIMUM);
            if (Arrays.stream(best).distinct().count() == 1) {
                chart.horizontal(OPTIMUM, best[0]);
            }
        }
        return chart;
    }

    private static boolean hasOptimum(Results results, String metric) {
        return metric.equals(leading(results))
                && results.metrics().contains(OPTIMUM)
                && results.runs().stream().anyMatch(run -> !Double.isNaN(run.value(OPTIMUM)));
    }

    private static void intervals(Chart chart, Table rows) {
        chart.interval(numbers(rows, "low"), numbers(rows, "high"));
    }

    private static double[] numbers(Table table, String column) {
        return table.numberColumn(column).asDoubleArray();
    }

    private static List<String> values(Results results, int axis) {
        return results.runs().stream()
                .map(run -> run.point().get(axis))
                .distinct()
                .toList();
    }

    private static String leading(Results results) {
        return results.metrics().get(0);
    }
}
