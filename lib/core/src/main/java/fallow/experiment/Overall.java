package fallow.experiment;

import fallow.input.BadInputException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/**
 * Sums methods up over all scenarios and points, after Agarwal et al. (2021). The intervals come from a stratified
 * bootstrap, in which every point keeps its number of runs. It departs from theirs in two ways, without which a few
 * seeds give intervals that are too narrow: a seed is drawn for all points and methods at once, since they share its
 * random streams, and the interval is Student's, from the bootstrap's standard error.
 */
final class Overall {
    private static final int RESAMPLES = 2000;

    private final Results results;
    private final Yardstick yardstick;
    private final int seeds;

    /** Each method's shares of the yardstick, by point and seed. */
    private final Map<String, double[][]> scores = new LinkedHashMap<>();

    Overall(Results results) {
        this.results = results;
        String metric = results.metrics().get(0);
        yardstick = new Yardstick(results.runs(), metric, Optional.empty());
        Map<List<String>, Integer> points =
                places(results.runs().stream().map(Run::point).toList());
        Map<Long, Integer> seedPlaces =
                places(results.runs().stream().map(Run::seed).toList());
        seeds = seedPlaces.size();
        for (String method : results.methods()) {
            List<Run> runs = results.only(method).runs().stream()
                    .filter(run -> !Double.isNaN(run.value(metric)))
                    .toList();
            if (runs.size() != points.size() * seeds) {
                throw new BadInputException(method + " has its " + metric + " in " + runs.size() + " of "
                        + points.size() * seeds + " runs, and a summary over scenarios needs every seed at every point;"
                        + " pick a complete part with only(...) or where(...)");
            }
            double[][] shares = new double[points.size()][seeds];
            runs.forEach(run -> shares[Objects.requireNonNull(points.get(run.point()))][
                            Objects.requireNonNull(seedPlaces.get(run.seed()))] =
                    yardstick.shareOf(run.value(metric), run.point(), run.seed()));
            scores.put(method, shares);
        }
    }

    Table interquartileMeans() {
        List<String> methods = results.methods();
        List<Interval> intervals = methods.stream()
                .map(method -> bootstrap(drawn -> interquartileMean(scoresOf(method), drawn), method))
                .toList();
        return table(
                "Share of " + yardstick.name() + ": interquartile mean with its 95% interval",
                methods,
                "interquartile_mean",
                intervals);
    }

    Table improvements(String baseline) {
        List<String> others = results.methods().stream()
                .filter(method -> !method.equals(baseline))
                .toList();
        List<Interval> intervals = others.stream()
                .map(method -> {
                    double[][] wins = wins(scoresOf(method), scoresOf(baseline));
                    return bootstrap(drawn -> meanOfPairs(wins, drawn), method, baseline);
                })
                .toList();
        Table table = table(
                "Probability that a run beats one of " + baseline + ", with its 95% interval",
                others,
                "probability",
                intervals);
        for (DoubleColumn end : List.of(table.doubleColumn("low"), table.doubleColumn("high"))) {
            end.set(end.isLessThan(0), 0.0).set(end.isGreaterThan(1), 1.0);
        }
        return table;
    }

    /** The mean of the middle half. A value at the edge of that half counts for the part of it that is inside. */
    private static double interquartileMean(double[][] scores, int[] drawn) {
        double[] sorted = Arrays.stream(scores)
                .flatMapToDouble(point -> Arrays.stream(drawn).mapToDouble(seed -> point[seed]))
                .sorted()
                .toArray();
        double quarter = sorted.length / 4.0;
        double sum = 0;
        for (int rank = 0; rank < sorted.length; rank++) {
            sum += sorted[rank] * Math.max(0, Math.min(rank + 1, 3 * quarter) - Math.max(rank, quarter));
        }
        return sum / (2 * quarter);
    }

    /** For each pair of seeds, the share of points at which the method's run beats the baseline's. A tie counts half. */
    private double[][] wins(double[][] method, double[][] baseline) {
        double[][] wins = new double[seeds][seeds];
        for (int point = 0; point < method.length; point++) {
            for (int own = 0; own < seeds; own++) {
                for (int other = 0; other < seeds; other++) {
                    wins[own][other] +=
                            (1 + Math.signum(method[point][own] - baseline[point][other])) / 2 / method.length;
                }
            }
        }
        return wins;
    }

    private static double meanOfPairs(double[][] wins, int[] drawn) {
        double sum = 0;
        for (int own : drawn) {
            for (int other : drawn) {
                sum += wins[own][other];
            }
        }
        return sum / drawn.length / drawn.length;
    }

    private Interval bootstrap(ToDoubleFunction<int[]> statistic, String... methods) {
        double estimate = statistic.applyAsDouble(IntStream.range(0, seeds).toArray());
        if (seeds < 2 || Remarks.trainedOnce(results.only(methods).runs())) {
            return new Interval(estimate, Double.NaN, seeds);
        }
        var random = new SplittableRandom(1);
        double[] resampled = new double[RESAMPLES];
        for (int index = 0; index < RESAMPLES; index++) {
            Progress.stopIfInterrupted();
            resampled[index] =
                    statistic.applyAsDouble(random.ints(seeds, 0, seeds).toArray());
        }
        // Resampling n values understates their variance by the factor (n - 1) / n.
        return Interval.around(estimate, Math.sqrt(Interval.variance(resampled) * seeds / (seeds - 1)), seeds);
    }

    private Table table(String title, List<String> methods, String column, List<Interval> intervals) {
        Table table = Table.create(
                title,
                StringColumn.create("method", methods),
                IntColumn.create("seeds", intervals.stream().mapToInt(Interval::count)));
        return ResultTables.withAids(
                ResultTables.addIntervals(table, column, intervals),
                methods.stream().map(method -> results.only(method).runs()).toList());
    }

    private double[][] scoresOf(String method) {
        return Objects.requireNonNull(scores.get(method));
    }

    private static <T> Map<T, Integer> places(List<T> values) {
        Map<T, Integer> places = new LinkedHashMap<>();
        values.forEach(value -> places.putIfAbsent(value, places.size()));
        return places;
    }
}
