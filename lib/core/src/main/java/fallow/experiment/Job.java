package fallow.experiment;

import fallow.input.BadInputException;
import java.util.Map;
import java.util.function.Supplier;

/** Everything that decides one run's outcome. */
public record Job<S extends Scenario>(S scenario, Method<S> method, long seed, Budget budget) {
    /** An outcome and the time that the method took. */
    public record Finished(Outcome outcome, double seconds) {}

    public Finished run(Progress progress) {
        return run(progress, this::reference);
    }

    Map<String, Double> reference() {
        return scenario.reference(new RunContext(seed, budget, Progress.NONE));
    }

    Finished run(Progress progress, Supplier<Map<String, Double>> reference) {
        try {
            long startNanos = System.nanoTime();
            Outcome outcome = method.run(scenario, new RunContext(seed, budget, progress));
            double seconds = (System.nanoTime() - startNanos) / 1e9;
            return new Finished(outcome.withMetrics(reference.get()), seconds);
        } catch (BadInputException fault) {
            throw fault.within(method.name() + ", seed " + seed);
        } catch (OutOfMemoryError full) {
            throw new BadInputException(
                    method.name() + " ran out of Java's " + Runtime.getRuntime().maxMemory() / 1_000_000
                            + " MB of memory; use fewer threads or a smaller scenario",
                    full);
        }
    }

    double estimatedSeconds() {
        return Math.max(1e-6, method.estimatedSeconds(scenario, budget));
    }
}
