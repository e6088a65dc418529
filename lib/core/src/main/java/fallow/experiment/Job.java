package fallow.experiment;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.experiment.store.StoredRun;
import fallow.input.BadInputException;
import fallow.input.Internal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Everything that decides one run's outcome.
 *
 * @param tuned the settings that tuning gave the method, as JSON; empty if it was not tuned
 */
public record Job<S extends Scenario>(S scenario, Method<S> method, long seed, Budget budget, String tuned) {
    public Job(S scenario, Method<S> method, long seed, Budget budget) {
        this(scenario, method, seed, budget, "");
    }

    /** An outcome and the time that the method took. */
    public record Finished(Outcome outcome, double seconds) {
        static Finished of(StoredRun run) {
            return new Finished(new Outcome(run.metrics(), run.curves(), remarksOf(run)), run.seconds());
        }

        /** Before version 3, only the wording of its settings showed that a run was of trained agents. */
        private static Map<String, String> remarksOf(StoredRun run) {
            boolean trained = run.version() < 3 && run.settings().asText().startsWith("trained ");
            return trained ? Map.of(Remarks.TRAINED_ONCE, "yes") : run.remarks();
        }
    }

    /**
     * Runs that another program has done, as a method, so that they join an experiment and its store. Their outcomes are
     * part of their keys, and so no other run is ever answered from them.
     */
    public record DoneElsewhere<S extends Scenario>(
            @Internal String name,
            @JsonValue String program,
            @Internal Map<Long, Finished> bySeed,
            @Internal boolean trainedOnce)
            implements Method<S> {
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
        return run(progress, new SharedWork());
    }

    /** Refuses a run that cannot be done or cannot fit, and gives its footprint. */
    public Footprint check() {
        method.check(scenario, budget);
        Footprint footprint = method.footprint(scenario, budget);
        footprint.requireFitsOneRun(method.name());
        return naming(() -> {
            method.rehearse(scenario, seed, budget);
            return footprint;
        });
    }

    /** What another method reaches on this scenario and seed. */
    private double leadingMetricOf(Method<S> other) {
        Outcome outcome = other.run(scenario, new RunContext(seed, budget, Progress.NONE));
        return outcome.metric(leadingMetric(outcome));
    }

    private String leadingMetric(Outcome outcome) {
        return Columns.leading(scenario.kind().metrics(), outcome);
    }

    /** A trial of tuning needs only its metrics. One that its settings make fail, as by diverging, has none. */
    Finished runTrial(Progress progress) {
        return naming(() -> {
            long startNanos = System.nanoTime();
            Outcome outcome;
            try {
                method.check(scenario, budget);
                outcome = new Outcome(method.run(scenario, new RunContext(seed, budget, progress))
                        .metrics());
            } catch (BadInputException fault) {
                outcome = new Outcome(Map.of(), Map.of(), Map.of(Remarks.FAILED, Objects.toString(fault.getMessage())));
            }
            return new Finished(outcome, (System.nanoTime() - startNanos) / 1e9);
        });
    }

    /** Its seconds include the method's shared work, whichever run did that. */
    Finished run(Progress progress, SharedWork work) {
        return naming(() -> {
            var run = new RunContext(seed, budget, progress, work.forOneRun());
            long startNanos = System.nanoTime();
            Outcome outcome = method.run(scenario, run);
            double seconds = method instanceof DoneElsewhere<S> done
                    ? done.of(seed).seconds()
                    : (System.nanoTime() - startNanos + run.shared().savedNanos()) / 1e9;
            // A name that clashes is refused now, and not at the end of a long sweep.
            Columns.metrics(scenario.kind().metrics(), Stream.of(outcome));
            double floor = method.floor()
                    .map(random -> run.once(List.of("floor", scenario, random), () -> leadingMetricOf(random)))
                    .orElse(Double.NaN);
            Outcome shared = run.once(
                    List.of("reference", scenario),
                    () -> scenario.reference(new RunContext(seed, budget, Progress.NONE)));
            return new Finished(
                    BelowRandom.marked(outcome, leadingMetric(outcome), floor)
                            .withMetrics(shared.metrics())
                            .withRemarks(shared.remarks())
                            .withRemarks(Map.of(
                                    Remarks.TRAINED_ONCE, method.trainedOnce() ? "yes" : "", Remarks.TUNED, tuned)),
                    seconds);
        });
    }

    /** Does the work, and says in any fault which run it was. */
    private <T> T naming(Supplier<T> work) {
        try {
            return work.get();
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
