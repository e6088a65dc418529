package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs methods on a scenario, over seeds and any varied settings, on all cores. Each call gives a new experiment.
 *
 * <pre>{@code
 * Experiment.on(band).seeds(5).vary("activeRate", 0.2, 0.5, 1.0).run(dqn(), aloha())
 * }</pre>
 */
public final class Experiment<S extends Scenario> {
    private static final int MAX_RUNS = 1_000_000;
    private static final int MAX_THREADS = 1024;

    /** What is kept of a run, most of it learning curves. */
    private static final int RESULT_BYTES = 10_000;

    private final S scenario;
    private final List<Axis> axes = new ArrayList<>();
    private final Map<String, Object> settings = new LinkedHashMap<>();
    private int seeds = 5;
    private long firstSeed = 1;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Budget budget = Budget.standard();
    private @Nullable Path store;
    private boolean reuses = true;

    private Experiment(S scenario) {
        this.scenario = scenario;
    }

    public static <S extends Scenario> Experiment<S> on(S scenario) {
        return new Experiment<>(scenario);
    }

    /** How many seeds; 5 by default. */
    public Experiment<S> seeds(int count) {
        return changed(next -> next.seeds = Require.between("seeds", count, 1, MAX_RUNS));
    }

    /** The first seed; 1 by default. */
    public Experiment<S> firstSeed(long seed) {
        Require.between("seed", (double) seed, 0, Integer.MAX_VALUE - MAX_RUNS);
        return changed(next -> next.firstSeed = seed);
    }

    /** Training slots. */
    public Experiment<S> slots(int count) {
        return changed(next -> next.budget = new Budget(Optional.of(count), budget.evalSlots(), budget.quick()));
    }

    public Experiment<S> evalSlots(int count) {
        return changed(next -> next.budget = new Budget(budget.slots(), Optional.of(count), budget.quick()));
    }

    /** The most runs at a time; all cores by default. The results do not depend on it. */
    public Experiment<S> threads(int count) {
        return changed(next -> next.threads = Require.between("threads", count, 1, MAX_THREADS));
    }

    /** Keeps each finished run in a folder, and takes from it those with the same settings, seed and code. */
    public Experiment<S> store(Path folder) {
        return changed(next -> next.store = folder);
    }

    public Experiment<S> store(String folder) {
        return store(Path.of(folder));
    }

    /** Does every run afresh, and replaces those in the {@link #store}. */
    public Experiment<S> retrain() {
        return changed(next -> next.reuses = false);
    }

    /** Gives a setting to every method that has it. */
    public Experiment<S> set(String setting, Object value) {
        return changed(next -> next.settings.put(setting, value));
    }

    /** Sweeps a setting of the scenario, or else of the methods that have it. Several sweeps make a grid. */
    public Experiment<S> vary(String setting, Object... values) {
        return vary(setting, List.of(values));
    }

    public Experiment<S> vary(String setting, double[] values) {
        return vary(setting, Arrays.stream(values).boxed().toList());
    }

    public Experiment<S> vary(String setting, int[] values) {
        return vary(setting, Arrays.stream(values).boxed().toList());
    }

    public Experiment<S> vary(String setting, List<?> values) {
        return along(Axis.of(setting, values));
    }

    /**
     * Sweeps values, such as lambdas, that results show by the names given. They come in the order of their names,
     * unless the map is a {@link LinkedHashMap}.
     */
    public Experiment<S> vary(String setting, Map<String, ?> valuesByName) {
        return along(Axis.named(setting, valuesByName));
    }

    private Experiment<S> along(Axis added) {
        if (axes.stream().anyMatch(axis -> axis.name().equals(added.name()))) {
            throw new BadInputException(added.name() + " is varied twice; list all its values at once");
        }
        return changed(next -> next.axes.add(added));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public final Results run(Method<? super S>... methods) {
        return run(List.of(methods));
    }

    /** Runs built-in methods, named as on the command line. */
    public Results run(String... methods) {
        return run(builtIn(methods));
    }

    public Results run(List<? extends Method<? super S>> given) {
        List<Method<S>> methods = narrowed(given);
        double runs = checkedRuns(methods);
        new Footprint(runs * RESULT_BYTES, "seeds or the number of varied values")
                .requireFits("the results of " + Require.plain(runs) + " runs");
        Plan<S> plan = plan(methods);
        Results results = plan.results(
                store == null ? plan.performAll(threads) : StoredSweep.perform(plan, store, reuses, threads));
        Host.current().finished(results.provenance());
        return results;
    }

    /** Refuses what {@link #run} would refuse before its first run, and runs nothing. */
    public void check(List<? extends Method<? super S>> methods) {
        for (Point<S> point : points(narrowed(methods))) {
            point.methods().forEach(method -> new Job<>(point.scenario(), method, firstSeed, budget).check());
        }
    }

    /** The checked runs of built-in methods, for a cluster to perform. */
    public Plan<S> plan(String... methods) {
        return plan(builtIn(methods));
    }

    @SuppressWarnings("unchecked")
    private List<Method<S>> builtIn(String... names) {
        return narrowed(
                Stream.of(names).map(((Kind<S>) scenario.kind())::method).toList());
    }

    /** A method only takes its scenario in, so one for a wider type of scenario serves for this one. */
    @SuppressWarnings("unchecked")
    private List<Method<S>> narrowed(List<? extends Method<? super S>> methods) {
        return (List<Method<S>>) methods;
    }

    private Plan<S> plan(List<? extends Method<S>> given) {
        List<Method<S>> methods = List.copyOf(given);
        List<Point<S>> points = points(methods);
        points.stream()
                .flatMap(point -> point.scenario().caveat(budget).stream())
                .distinct()
                .forEach(Host.current()::note);
        List<Long> seedList =
                LongStream.range(firstSeed, firstSeed + seeds).boxed().toList();
        return new Plan<>(
                axes.stream().map(Axis::name).toList(),
                points,
                Provenance.of(scenario, axes, asSet(methods).methods(), seedList, budget));
    }

    private double checkedRuns(List<? extends Method<S>> methods) {
        double runs = (double) seeds
                * Require.entries("the list of methods", methods, MAX_RUNS).size();
        for (Axis axis : axes) {
            runs *= axis.values().size();
        }
        return Require.between("the number of runs", runs, 1, MAX_RUNS);
    }

    private List<Point<S>> points(List<Method<S>> methods) {
        checkedRuns(methods);
        var names = new HashSet<String>();
        for (Method<S> method : methods) {
            if (method.name().isBlank()) {
                throw new BadInputException("a method has no name; give it one with named(\"...\")");
            } else if (!names.add(method.name())) {
                throw new BadInputException("two methods are called \"" + method.name()
                        + "\"; list each once, or tell them apart with named(\"...\")");
            }
        }
        for (Axis axis : axes) {
            if (settings.containsKey(axis.name())) {
                throw new BadInputException(axis.name() + " is both set and varied; keep one");
            }
        }
        List<Point<S>> points = Grid.of(asSet(methods), axes);
        settings.keySet()
                .forEach(setting ->
                        Grid.requireEffect(setting, points.stream().flatMap(point -> point.methodsWith(setting))));
        return points;
    }

    private Point<S> asSet(List<Method<S>> methods) {
        var point = new Point<>(List.of(), scenario, methods);
        for (var setting : settings.entrySet()) {
            point = point.set(setting.getKey(), setting.getValue());
        }
        return point;
    }

    private Experiment<S> changed(Consumer<Experiment<S>> change) {
        var next = new Experiment<>(scenario);
        next.axes.addAll(axes);
        next.settings.putAll(settings);
        next.seeds = seeds;
        next.firstSeed = firstSeed;
        next.threads = threads;
        next.budget = budget;
        next.store = store;
        next.reuses = reuses;
        change.accept(next);
        return next;
    }
}
