package fallow.experiment;

import java.util.List;

/**
 * One method at one point of a sweep, and the seeds that it is to run on.
 *
 * @param tuned the settings that tuning chose, as JSON; empty for a method that was not tuned
 */
record Cell<S extends Scenario>(
        List<String> labels, S scenario, Budget budget, Method<S> method, String tuned, List<Long> seeds) {
    Job<S> job(long seed) {
        return new Job<>(scenario, method, seed, budget, tuned);
    }

    Cell<S> with(Method<S> other, String chosen) {
        return new Cell<>(labels, scenario, budget, other, chosen, seeds);
    }
}
