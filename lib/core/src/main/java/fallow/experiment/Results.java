package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.Table;

/**
 * Every run of an experiment, by point of the sweep, then method, then seed.
 *
 * @param varied the names of the swept settings
 * @param metrics the system's result columns, and then any others that a run measured, by name
 */
public record Results(List<String> varied, List<String> metrics, List<Run> runs, Provenance provenance) {
    public Results {
        varied = List.copyOf(varied);
        metrics = List.copyOf(metrics);
        runs = List.copyOf(runs);
    }

    /**
     * Every run in a {@link Experiment#store}, from any release. Whatever differs among them is a varied setting, the
     * {@code build} too, so that only seeds of one and the same run are ever averaged.
     */
    public static Results load(Path folder) {
        return StoredResults.load(FileAccess.expanded(folder)).noted();
    }

    public static Results load(String folder) {
        return load(Path.of(folder));
    }

    /** The rows that the last experiment to stop early had finished, whether a run failed or it was interrupted. */
    public static Results unfinished() {
        return Unfinished.last();
    }

    public List<String> methods() {
        return runs.stream().map(Run::method).distinct().toList();
    }

    /** What a reader must know beside the tables, such as why the optimum is missing. An experiment prints them. */
    public List<String> notes() {
        return Stream.concat(Remarks.notes(this).stream(), BelowRandom.notes(this).stream())
                .toList();
    }

    /** One row per run: the varied settings, {@code method}, {@code seed}, the metrics and {@code seconds}. */
    public Table table() {
        return ResultTables.runs(this);
    }

    /** The leading metric's {@link #summary(String)}. */
    public Table summary() {
        return summary(metrics.get(0));
    }

    /**
     * One row per point and method: the varied settings, {@code method}, {@code seeds}, the metric's mean under its
     * own name, and its 95% interval from {@code low} to {@code high}. Where the leading metric has an exact optimum,
     * {@code optimum} and {@code share_of_optimum} follow.
     */
    public Table summary(String metric) {
        return ResultTables.summary(this, column(metric));
    }

    /** One row per point and method, with each metric (by default all) as text: the mean ± its 95% interval. */
    public Table overview(String... shown) {
        return ResultTables.overview(
                this,
                shown.length == 0 ? metrics : Stream.of(shown).map(this::column).toList());
    }

    /** The leading metric's {@link #differences(String, String)}. */
    public Table differences(String baseline) {
        return differences(baseline, metrics.get(0));
    }

    /**
     * Each other method minus {@code baseline}, paired by seed: the varied settings, {@code method}, {@code seeds},
     * {@code difference}, its 95% interval from {@code low} to {@code high}, the paired t-test's {@code p_value}, and
     * {@code p_holm}, which is corrected for the number of tests in the table.
     */
    public Table differences(String baseline, String metric) {
        return ResultTables.differences(this, method(baseline), column(metric));
    }

    /**
     * A table for a paper, of the leading metric or of those named, as mean ± 95% interval. At each point the best is
     * bold, with those that are not significantly worse. Write {@code "-cost"} for a metric of your own in which less
     * is better. One metric over one varied setting has a column for each value.
     */
    public Table comparison(String... shown) {
        return Comparison.of(this, shown.length == 0 ? metrics.subList(0, 1) : List.of(shown));
    }

    /**
     * Each method over all scenarios and points: the {@code interquartile_mean} of its runs' shares of the optimum, or
     * of the best method where there is none, with a 95% interval from {@code low} to {@code high}.
     */
    public Table overall() {
        return new Overall(this).interquartileMeans();
    }

    /**
     * The {@code probability} that a run of each other method beats a run of {@code baseline} on a scenario picked at
     * random, with a 95% interval from {@code low} to {@code high}.
     */
    public Table improvement(String baseline) {
        return new Overall(this).improvements(method(baseline));
    }

    /**
     * The training slots until the leading metric first reaches a share of its seed's optimum, or of the best method
     * where there is none: how many seeds {@code reached} it, and their {@code median_slots}, {@code fewest_slots} and
     * {@code most_slots}. A run that never gets there counts as infinite. They are read from the final results where
     * {@code slots} is varied, and otherwise from the learning curves, which include exploration.
     */
    public Table slotsTo(double share) {
        return SlotsNeeded.of(this, share, Optional.empty());
    }

    /** The same for a share of one method's final result. */
    public Table slotsTo(double share, String ofMethod) {
        return SlotsNeeded.of(this, share, Optional.of(method(ofMethod)));
    }

    /** With each learning curve as a centred moving mean over an odd number of its points. Plots and tables say so. */
    public Results smoothed(int points) {
        if (points < 3 || points % 2 == 0) {
            throw Require.refusal("the number of points to smooth over", points, "odd and at least 3");
        } else if (!smoothing().isEmpty()) {
            throw new BadInputException("these results are smoothed already; smooth the original ones");
        }
        return new Results(
                varied,
                metrics,
                runs.stream()
                        .map(run -> run.with(run.point(), run.outcome().smoothed(metrics, points)))
                        .toList(),
                provenance);
    }

    /** What a learning curve's label must end with: " (smoothed over 5 points)", or nothing. */
    public String smoothing() {
        String points = runs.isEmpty() ? "" : runs.get(0).remark(Remarks.SMOOTHED);
        return points.isEmpty() ? "" : " (smoothed over " + points + " points)";
    }

    /**
     * A curve over seeds: the varied settings, {@code method}, {@code x}, {@code mean}, and the 95% interval from
     * {@code low} to {@code high}. Methods without that curve are left out.
     */
    public Table curves(String name) {
        List<String> known = runs.stream()
                .flatMap(run -> run.outcome().curves().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        if (!known.contains(name)) {
            throw Require.unknown("curve", name, known);
        }
        return ResultTables.curves(this, name);
    }

    /** The runs at one value of a varied setting. Any other that this leaves with one value is no longer varied. */
    public Results where(String setting, Object value) {
        int axis = varied.indexOf(setting);
        if (axis < 0) {
            throw Require.unknown("varied setting", setting, varied);
        }
        List<String> labels =
                runs.stream().map(run -> run.point().get(axis)).distinct().toList();
        String label = Axis.labelAmong(value, labels);
        List<Run> kept =
                runs.stream().filter(run -> run.point().get(axis).equals(label)).toList();
        if (kept.isEmpty()) {
            throw Require.unknown("value of " + setting, label, labels);
        }
        int[] left = IntStream.range(0, varied.size())
                .filter(other -> other != axis && (varies(kept, other) || !varies(runs, other)))
                .toArray();
        // A store may hold several systems, each with columns of its own.
        List<String> own = Scenarios.metricsOf(label);
        return new Results(
                pick(varied, left),
                setting.equals("kind") ? Columns.metrics(own, kept.stream().map(Run::outcome)) : metrics,
                kept.stream()
                        .map(run -> run.with(pick(run.point(), left), run.outcome()))
                        .toList(),
                provenance);
    }

    /** The runs of some of the methods. */
    public Results only(String... methods) {
        List<String> kept = Stream.of(methods).map(this::method).toList();
        return new Results(
                varied,
                metrics,
                runs.stream().filter(run -> kept.contains(run.method())).toList(),
                provenance);
    }

    /** One method's metric for each seed. In a sweep, pick a point with {@link #where} first. */
    public double[] values(String method, String metric) {
        if (!varied.isEmpty()) {
            throw new BadInputException("these results vary " + varied.get(0) + "; pick a value with where(\""
                    + varied.get(0) + "\", ...)");
        }
        String column = column(metric);
        return only(method).runs.stream().mapToDouble(run -> run.value(column)).toArray();
    }

    /** The mean and 95% interval of {@link #values}. */
    public Interval interval(String method, String metric) {
        Interval interval = Interval.of(values(method, metric));
        return Remarks.trainedOnce(only(method).runs) ? interval.withoutSpread() : interval;
    }

    /** The rows of {@link #table} as RFC 4180 text. */
    public String csv() {
        return Csv.of(this);
    }

    @Override
    public String toString() {
        return summary().printAll();
    }

    Results noted() {
        notes().forEach(Host.current()::note);
        return this;
    }

    /** The runs of each point and method. */
    List<List<Run>> groups() {
        Map<List<Object>, List<Run>> groups = runs.stream()
                .collect(Collectors.groupingBy(
                        run -> List.of(run.point(), run.method()), LinkedHashMap::new, Collectors.toList()));
        return List.copyOf(groups.values());
    }

    String columnOf(String setting) {
        return Columns.ofSetting(setting, metrics);
    }

    /** The metrics and {@code seconds}. */
    List<String> measured() {
        return Stream.concat(metrics.stream(), Stream.of("seconds")).toList();
    }

    String column(String name) {
        if (!measured().contains(name)) {
            throw Require.unknown("metric", name, measured());
        }
        return name;
    }

    private String method(String name) {
        if (!methods().contains(name)) {
            throw Require.unknown("method", name, methods());
        }
        return name;
    }

    private static boolean varies(List<Run> runs, int axis) {
        return runs.stream()
                .anyMatch(
                        run -> !run.point().get(axis).equals(runs.get(0).point().get(axis)));
    }

    private static List<String> pick(List<String> values, int[] indexes) {
        return IntStream.of(indexes).mapToObj(values::get).toList();
    }
}
