package fallow.plot;

import static fallow.plot.RowGroup.METHOD;
import static fallow.plot.RowGroup.NO_SETTING;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import fallow.experiment.Labels;
import fallow.experiment.Results;
import fallow.experiment.Run;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/**
 * Figures of an experiment's results: means over seeds with 95% intervals. Where no metric is named, it is the leading
 * one. {@link Chart#from} reopens any of them, to change a title or add a line.
 */
public final class Plots {
    private static final String OPTIMUM = "optimum";
    private static final String DIFFERENCE = "difference";

    private Plots() {}

    public static Figure learningCurves(Results results) {
        return learningCurves(results, leading(results));
    }

    /** The metric during training. A method that has no such curve is a dotted line at its mean. */
    public static Figure learningCurves(Results results, String metric) {
        List<RowGroup> means = results.metrics().contains(metric)
                ? RowGroup.of(results.summary(metric), NO_SETTING, metric)
                : List.of();
        Chart chart = curves(results, metric, means)
                .title(Labels.of(metric) + " during training")
                .x("Training slot")
                .y(Labels.of(metric) + results.smoothing());
        if (results.metrics().contains(metric)) {
            Set<String> learners = results.runs().stream()
                    .filter(run -> run.outcome().curves().containsKey(metric))
                    .map(Run::method)
                    .collect(toSet());
            boolean optimum = hasOptimum(results, metric);
            for (RowGroup group : means) {
                if (!learners.contains(group.method())
                        && !(optimum && group.method().equals(OPTIMUM))) {
                    chart.horizontal(group.name(), group.numbers(metric)[0])
                            .colorOf(group.name())
                            .dotted()
                            .weight(2);
                    group.styled(chart, group.method(), RowGroup.dashedPoints(means));
                }
            }
            addOptimum(chart, results, metric);
        }
        return chart.figure();
    }

    /** Any curve that the runs recorded, such as a ROC curve. */
    public static Figure curve(Results results, String name, String xTitle, String yTitle) {
        return curves(results, name, List.of())
                .x(xTitle)
                .y(yTitle + (results.metrics().contains(name) ? results.smoothing() : ""))
                .figure();
    }

    public static Figure sweep(Results results) {
        return sweep(results, leading(results));
    }

    /** The metric against the first varied setting. */
    public static Figure sweep(Results results, String metric) {
        if (results.varied().isEmpty()) {
            throw new BadInputException("these results vary no setting; use Plots.bars, or run with vary(...)");
        }
        return sweep(results, metric, results.varied().get(0));
    }

    /** The metric against one varied setting: a line for each method and combination of the other settings. */
    public static Figure sweep(Results results, String metric, String setting) {
        int along = results.varied().indexOf(setting);
        if (along < 0) {
            throw Require.unknown("varied setting", setting, results.varied());
        }
        Chart chart = Chart.of(Labels.of(metric) + " against " + Labels.inSentence(setting))
                .x(Labels.of(setting))
                .y(Labels.of(metric));
        var lines = SweepLines.draw(chart, results.summary(metric), along, metric);
        if (hasOptimum(results, metric) && !results.methods().contains(OPTIMUM)) {
            lines.addBound(results.only(results.methods().get(0)).summary(OPTIMUM), OPTIMUM);
        }
        return chart.figure();
    }

    public static Figure heatMap(Results results, String method) {
        return heatMap(results, method, leading(results));
    }

    /** One method's mean over two varied settings: the first along x, the second along y. A pair not run is blank. */
    public static Figure heatMap(Results results, String method, String metric) {
        if (results.varied().size() != 2) {
            throw new BadInputException("a heat map needs two varied settings, and these results vary "
                    + results.varied().size()
                    + (results.varied().size() > 2
                            ? "; fix all but two of " + results.varied() + " with where(setting, value)"
                            : ""));
        }
        Results own = results.only(method);
        List<List<String>> points = points(own);
        List<String> columns = values(points, 0);
        List<String> rows = new ArrayList<>(values(points, 1));
        Collections.reverse(rows);
        double[][] cells = new double[rows.size()][columns.size()];
        Arrays.stream(cells).forEach(row -> Arrays.fill(row, Double.NaN));
        double[] means = own.summary(metric).numberColumn(metric).asDoubleArray();
        for (int i = 0; i < means.length; i++) {
            cells[rows.indexOf(points.get(i).get(1))][
                    columns.indexOf(points.get(i).get(0))] = means[i];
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
        for (String method : results.methods()) {
            var group = new RowGroup(
                    method, "", summary.where(summary.stringColumn(METHOD).isEqualTo(method)));
            List<String> places = points(results.only(method)).stream()
                    .map(point -> point.isEmpty() ? method : String.join(", ", point))
                    .toList();
            if (!Arrays.stream(group.numbers(metric)).allMatch(Double::isNaN)) {
                group.intervals(chart.bars(method, places, group.numbers(metric)));
            }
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
            for (RowGroup group : RowGroup.of(differences, NO_SETTING, DIFFERENCE)) {
                group.intervals(
                        chart.x("Method").points(group.name(), List.of(group.name()), group.numbers(DIFFERENCE)));
            }
        } else {
            SweepLines.draw(chart.x(Labels.of(results.varied().get(0))), differences, 0, DIFFERENCE);
        }
        return chart.horizontal(baseline, 0).colorOf(baseline).figure();
    }

    /** {@code means} are the figure's groups, where it also shows methods that have no curve. */
    private static Chart curves(Results results, String curve, List<RowGroup> means) {
        Chart chart = Chart.of("");
        List<RowGroup> groups = RowGroup.of(results.curves(curve), NO_SETTING, "mean");
        List<String> dashedPoints = RowGroup.dashedPoints(means.isEmpty() ? groups : means);
        for (RowGroup group : groups) {
            group.intervals(chart.line(group.name(), group.numbers("x"), group.numbers("mean")));
            group.styled(chart, group.method(), dashedPoints);
            if (group.rows().rowCount() == 1) {
                // A line through one point draws nothing.
                chart.markers();
            }
        }
        return chart;
    }

    /** The exact optimum's line, where it is one value for all points. */
    private static Chart addOptimum(Chart chart, Results results, String metric) {
        if (hasOptimum(results, metric)) {
            double[] best = results.summary(OPTIMUM).numberColumn(OPTIMUM).asDoubleArray();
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

    /** In the order of one method's rows in a summary. */
    private static List<List<String>> points(Results results) {
        return results.runs().stream().map(Run::point).distinct().toList();
    }

    private static List<String> values(List<List<String>> points, int axis) {
        return points.stream().map(point -> point.get(axis)).distinct().toList();
    }

    private static String leading(Results results) {
        return results.metrics().get(0);
    }
}
