package fallow.experiment;

import fallow.input.Internal;
import java.util.Optional;

/** A method under a name of the user's choice. */
record Renamed<S extends Scenario>(
        @Internal String name, @Internal Method<S> method) implements Method<S> {
    static Method<?> original(Method<?> method) {
        return method instanceof Renamed<?> renamed ? original(renamed.method) : method;
    }

    @Override
    public Outcome run(S scenario, RunContext run) {
        return method.run(scenario, run);
    }

    @Override
    public void check(S scenario, Budget budget) {
        method.check(scenario, budget);
    }

    @Override
    public double estimatedSeconds(S scenario, Budget budget) {
        return method.estimatedSeconds(scenario, budget);
    }

    @Override
    public Footprint footprint(S scenario, Budget budget) {
        return method.footprint(scenario, budget);
    }

    @Override
    public Optional<Method<S>> floor() {
        return method.floor();
    }

    @Override
    public void rehearse(S scenario, long seed, Budget budget) {
        method.rehearse(scenario, seed, budget);
    }

    @Override
    public boolean trainedOnce() {
        return method.trainedOnce();
    }
}
