package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What an {@link Experiment} asks for, and how that becomes a checked {@link Plan}.
 *
 * @param named the scenarios' names, if they have any
 * @param trials of tuning, or 0
 */
record Design<S extends Scenario>(
        List<S> scenarios,
        Optional<Axis> named,
        List<Axis> axes,
        Map<String, Object> settings,
        int seeds,
        long firstSeed,
        Budget budget,
        int trials,
        List<Range> ranges) {
    static final int MAX_RUNS = 1_000_000;

    /** What is kept of a run, most of it learning curves. */
    private static final int RESULT_BYTES = 10_000;

    void check(List<? extends Method<? super S>> methods) {
        Grid.cells(points(starts(scenario -> methods)), List.of(firstSeed))
                .forEach(cell -> cell.job(firstSeed).check());
    }

    /** {@code reported} gives what to run in the end, from the methods' cells as they were tuned. */
    Plan<S> plan(Function<S, List<? extends Method<? super S>>> methodsOf, UnaryOperator<List<Cell<S>>> reported) {
        List<Point<S>> starts = starts(methodsOf);
        List<Point<S>> points = points(starts);
        points.stream()
                .flatMap(point -> point.scenario().caveat(point.budget()).stream())
                .distinct()
                .forEach(Host.current()::note);
        List<Long> seedList =
                LongStream.range(firstSeed, firstSeed + seeds).boxed().toList();
        Optional<SearchSpace> tuning = trials == 0 ? Optional.empty() : Optional.of(searchSpace(points));
        var provenance = Provenance.of(starts, allAxes(), seedList, tuning);
        List<String> varied = allAxes().stream().map(Axis::name).toList();
        Function<List<Cell<S>>, Plan<S>> last = cells -> new Plan<>(varied, reported.apply(cells), provenance);
        List<Cell<S>> cells = Grid.cells(points, seedList);
        return tuning.isPresent() ? Tuning.plan(cells, tuning.get(), last) : last.apply(cells);
    }

    private SearchSpace searchSpace(List<Point<S>> points) {
        Stream<String> swept = axes.stream().map(Axis::name).filter(points.get(0)::isOfMethods);
        var space = new SearchSpace(
                budget.shortened(trials),
                ranges,
                Stream.concat(settings.keySet().stream(), swept).toList());
        space.check(points.stream()
                .flatMap(point -> point.methods().stream())
                .distinct()
                .toList());
        return space;
    }

    List<Axis> allAxes() {
        return Stream.concat(named.stream(), axes.stream()).toList();
    }

    /** Each scenario with its methods as they are set, before anything is varied. */
    private List<Point<S>> starts(Function<S, List<? extends Method<? super S>>> methodsOf) {
        List<Point<S>> starts = new ArrayList<>();
        for (S scenario : scenarios) {
            List<Method<S>> methods = Grid.narrowed(methodsOf.apply(scenario));
            requireFewRuns(methods);
            Grid.requireDistinctNames(methods);
            List<String> labels =
                    named.map(axis -> List.of(axis.labels().get(starts.size()))).orElse(List.of());
            var point = new Point<>(labels, scenario, budget, methods);
            for (var setting : settings.entrySet()) {
                point = point.set(setting.getKey(), setting.getValue());
            }
            starts.add(point);
        }
        return starts;
    }

    private void requireFewRuns(List<Method<S>> methods) {
        double cells = Require.entries("the list of methods", methods, MAX_RUNS).size();
        for (Axis axis : allAxes()) {
            cells *= axis.values().size();
        }
        double runs = Require.between("the number of runs", cells * seeds, 1, MAX_RUNS);
        Require.between("the number of trials at all points", cells * trials, 0, MAX_RUNS);
        new Footprint(runs * RESULT_BYTES, "seeds or the number of varied values")
                .requireFits("the results of " + Require.plain(runs) + " runs");
    }

    private List<Point<S>> points(List<Point<S>> starts) {
        for (Axis axis : axes) {
            if (settings.containsKey(axis.name())) {
                throw new BadInputException(axis.name() + " is both set and varied; keep one");
            }
        }
        List<Point<S>> points = Grid.of(starts, axes);
        for (String setting : settings.keySet()) {
            if (starts.get(0).methodsWith(setting).findAny().isPresent()) {
                Grid.requireEffect(setting, points.stream().flatMap(point -> point.methodsWith(setting)));
            }
        }
        return points;
    }
}
