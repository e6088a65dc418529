package fallow.experiment;

import java.util.List;
import java.util.function.Function;

/** One run outside an experiment, for what rows of results cannot hold: a trained network, or a picture of a slot. */
public final class Alone {
    private Alone() {}

    /** Does {@code work} for a method at the standard length, with the checks and progress bar of an experiment. */
    public static <S extends Scenario, T> T run(Method<S> method, S scenario, long seed, Function<RunContext, T> work) {
        Budget budget = Budget.standard();
        method.check(scenario, budget);
        var task = new Workers.Task<T>(1, progress -> work.apply(new RunContext(seed, budget, progress)));
        return Workers.run(method.name(), 1, List.of(task)).get(0);
    }
}
