package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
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
    private static final int MAX_THREADS = 1024;

    private static final int MAX_TRIALS = 10_000;

    /** One, or the values of {@link #named}. */
    private final List<S> scenarios;

    private final Optional<Axis> named;
    private final List<Axis> axes = new ArrayList<>();
    private final Map<String, Object> settings = new LinkedHashMap<>();
    private int seeds = 5;
    private long firstSeed = 1;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Budget budget = Budget.standard();
    private @Nullable Path store;
    private boolean reuses = true;
    private int trials;
    private List<Range> ranges = List.of();

    private Experiment(List<S> scenarios, Optional<Axis> named) {
        this.scenarios = scenarios;
        this.named = named;
    }

    public static <S extends Scenario> Experiment<S> on(S scenario) {
        return new Experiment<>(List.of(scenario), Optional.empty());
    }

    /**
     * Several scenarios, which results tell apart by the column {@code scenario}. They come in the order of their
     * names, unless the map is a {@link LinkedHashMap}.
     */
    public static <S extends Scenario> Experiment<S> on(Map<String, S> scenariosByName) {
        Axis names = Axis.named(Columns.SCENARIO, scenariosByName);
        List<S> scenarios = List.copyOf(Axis.ordered(scenariosByName).values());
        List<String> leading = scenarios.stream()
                .flatMap(scenario -> scenario.kind().metrics().stream().limit(1))
                .distinct()
                .toList();
        if (leading.size() > 1) {
            throw new BadInputException("these scenarios are judged by different metrics, "
                    + String.join(" and ", leading) + "; give each system an experiment of its own");
        }
        return new Experiment<>(scenarios, Optional.of(names));
    }

    /** How many seeds; 5 by default. */
    public Experiment<S> seeds(int count) {
        return changed(next -> next.seeds = Require.between("seeds", count, 1, Design.MAX_RUNS));
    }

    /** The first seed; 1 by default. */
    public Experiment<S> firstSeed(long seed) {
        Require.between("seed", (double) seed, 0, Integer.MAX_VALUE - Design.MAX_RUNS);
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
        return changed(next -> next.store = FileAccess.expanded(folder));
    }

    public Experiment<S> store(String folder) {
        return store(Path.of(folder));
    }

    /** Does every run afresh, and replaces those in the {@link #store}. */
    public Experiment<S> retrain() {
        return changed(next -> next.reuses = false);
    }

    /**
     * Gives each method that has settings to search so many trials at each point, on seeds that are never reported,
     * and then runs its best. These ranges add to a method's own, or replace them: see {@link Tunable}.
     */
    public Experiment<S> tune(int trialsForEach, Range... more) {
        Require.between("the number of trials", trialsForEach, 1, MAX_TRIALS);
        if (Stream.of(more).map(Range::setting).distinct().count() < more.length) {
            throw new BadInputException("a setting has two ranges; keep one");
        }
        return changed(next -> {
            next.trials = trialsForEach;
            next.ranges = List.of(more);
        });
    }

    /** Gives a setting to every method that has it. */
    public Experiment<S> set(String setting, Object value) {
        return changed(next -> next.settings.put(setting, value));
    }

    /** Sweeps {@code slots}, a setting of the scenario, or else one of the methods. Several sweeps make a grid. */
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
        if (design().allAxes().stream().anyMatch(axis -> axis.name().equals(added.name()))) {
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
        return run(plan(methods));
    }

    public Results run(List<? extends Method<? super S>> methods) {
        return run(plan(methods));
    }

    /**
     * Runs a method beside each named change to it, so that {@link Results#differences} from the whole show what each
     * part is worth. Where the experiment tunes, the changes start from the whole method as it was tuned.
     */
    public <M extends Method<? super S>> Results ablate(M whole, Map<String, Function<M, Method<? super S>>> changes) {
        var ablation = new Ablation<S, M>(whole, changes);
        return run(design().plan(scenario -> List.of(whole), ablation::cells));
    }

    /** Performs a plan of this experiment, with its threads and its store. */
    public Results run(Plan<S> first) {
        return new Runner(threads, Optional.ofNullable(store), reuses).run(first);
    }

    /** Refuses what {@link #run} would refuse before its first run, and runs nothing. */
    public void check(List<? extends Method<? super S>> methods) {
        design().check(methods);
    }

    /** The checked runs of built-in methods, for a cluster to perform. */
    @SuppressWarnings("unchecked")
    public Plan<S> plan(String... methods) {
        return design().plan(
                        scenario -> Stream.of(methods)
                                .map(((Kind<S>) scenario.kind())::method)
                                .toList(),
                        cells -> cells);
    }

    public Plan<S> plan(List<? extends Method<? super S>> methods) {
        return design().plan(scenario -> methods, cells -> cells);
    }

    private Design<S> design() {
        return new Design<>(scenarios, named, axes, settings, seeds, firstSeed, budget, trials, ranges);
    }

    private Experiment<S> changed(Consumer<Experiment<S>> change) {
        var next = new Experiment<>(scenarios, named);
        next.axes.addAll(axes);
        next.settings.putAll(settings);
        next.seeds = seeds;
        next.firstSeed = firstSeed;
        next.threads = threads;
        next.budget = budget;
        next.store = store;
        next.reuses = reuses;
        next.trials = trials;
        next.ranges = ranges;
        change.accept(next);
        return next;
    }
}
