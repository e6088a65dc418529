package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        return StoredResults.load(folder).noted();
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
     * {@code difference}, and its 95% interval from {@code low} to {@code high}.
     */
    public Table differences(String baseline, String metric) {
        return ResultTables.differences(this, method(baseline), column(metric));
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
        String label = Axis.label(value);
        List<Run> kept =
                runs.stream().filter(run -> run.point().get(axis).equals(label)).toList();
        if (kept.isEmpty()) {
            throw Require.unknown(
                    "value of " + setting,
                    label,
                    runs.stream().map(run -> run.point().get(axis)).distinct().toList());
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

    private String column(String name) {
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
