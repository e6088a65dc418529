package fallow.experiment;

import java.util.List;

/** The system of a scenario that names none. It goes by the name of the scenario's record. */
record OwnKind<S extends Scenario>(Class<? extends S> scenarioType, List<String> metrics) implements Kind<S> {
    @Override
    public String name() {
        return scenarioType.isAnonymousClass() ? "own" : scenarioType.getSimpleName();
    }

    @Override
    public List<Method<S>> methods() {
        return List.of();
    }
}
