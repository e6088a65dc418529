package fallow.experiment;

import java.util.function.Function;

/** One run outside an experiment, for what rows of results cannot hold: a trained network, or a picture of a slot. */
public final class Alone {
    private Alone() {}

    /** Does {@code work} for a method at the standard length, with the checks and progress bar of an experiment. */
    public static <S extends Scenario, T> T run(Method<S> method, S scenario, long seed, Function<RunContext, T> work) {
        return run(method, scenario, seed, Budget.standard(), work);
    }

    public static <S extends Scenario, T> T run(
            Method<S> method, S scenario, long seed, Budget budget, Function<RunContext, T> work) {
        new Job<>(scenario, method, seed, budget).check();
        return run(method.name(), seed, budget, work);
    }

    /** Does {@code work} behind a progress bar, with no checks. */
    public static <T> T run(String title, long seed, Budget budget, Function<RunContext, T> work) {
        try (Progress bar = Host.current().progress(title)) {
            return work.apply(new RunContext(seed, budget, bar));
        }
    }
}
