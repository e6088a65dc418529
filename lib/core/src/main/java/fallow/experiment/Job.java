package fallow.experiment;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.experiment.store.StoredRun;
import fallow.input.BadInputException;
import fallow.input.Internal;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Everything that decides one run's outcome. */
public record Job<S extends Scenario>(S scenario, Method<S> method, long seed, Budget budget) {
    /** An outcome and the time that the method took. */
    public record Finished(Outcome outcome, double seconds) {
        static Finished of(StoredRun run) {
            return new Finished(new Outcome(run.metrics(), run.curves()), run.seconds());
        }
    }

    /**
     * Runs that another program has done, as a method, so that they join an experiment and its store. Their outcomes are
     * part of their keys, and so no other run is ever answered from them.
     */
    public record DoneElsewhere<S extends Scenario>(
            @Internal String name,
            @JsonValue String program,
            @Internal Map<Long, Finished> bySeed) implements Method<S> {
        public DoneElsewhere {
            bySeed = Map.copyOf(bySeed);
        }

        @Override
        public Outcome run(S scenario, RunContext run) {
            return of(run.seed()).outcome();
        }

        private Finished of(long seed) {
            return Objects.requireNonNull(bySeed.get(seed), "that seed was not run");
        }
    }

    public Finished run(Progress progress) {
        return run(progress, this::reference, this::leadingMetricOf);
    }

    /** Refuses a run that cannot be done or cannot fit, and gives its footprint. */
    public Footprint check() {
        method.check(scenario, budget);
        Footprint footprint = method.footprint(scenario, budget);
        footprint.requireFitsOneRun(method.name());
        return footprint;
    }

    Map<String, Double> reference() {
        return scenario.reference(new RunContext(seed, budget, Progress.NONE));
    }

    /** What another method reaches on this scenario and seed. */
    double leadingMetricOf(Method<S> other) {
        return other.run(scenario, new RunContext(seed, budget, Progress.NONE)).metric(leadingMetric());
    }

    private String leadingMetric() {
        return scenario.kind().metrics().get(0);
    }

    Finished run(Progress progress, Supplier<Map<String, Double>> reference, ToDoubleFunction<Method<S>> ofFloor) {
        try {
            long startNanos = System.nanoTime();
            Outcome outcome = method.run(scenario, new RunContext(seed, budget, progress));
            double seconds = method instanceof DoneElsewhere<S> done
                    ? done.of(seed).seconds()
                    : (System.nanoTime() - startNanos) / 1e9;
            // A name that clashes is refused now, and not at the end of a long sweep.
            Columns.metrics(scenario.kind().metrics(), Stream.of(outcome));
            double floor = method.floor().map(ofFloor::applyAsDouble).orElse(Double.NaN);
            return new Finished(
                    BelowRandom.marked(outcome, leadingMetric(), floor).withMetrics(reference.get()), seconds);
        } catch (BadInputException fault) {
            throw fault.within(method.name() + ", seed " + seed);
        } catch (OutOfMemoryError full) {
            throw BadInputException.outOfMemory(full).within(method.name());
        } catch (CancellationException interrupt) {
            throw interrupt;
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError fault) {
            throw new IllegalStateException(method.name() + ", seed " + seed + ": " + fault, fault);
        }
    }

    double estimatedSeconds() {
        return Math.max(1e-6, method.estimatedSeconds(scenario, budget));
    }
}
