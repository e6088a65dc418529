package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.env.Tracker;
import fallow.experiment.Budget;
import fallow.experiment.Method;
import java.util.List;
import java.util.Optional;

/** A strategy that is another one, but for what it overrides. */
public interface Wrapper extends Strategy {
    Strategy inner();

    /**
     * Whether trained agents act the same without it, so that their file can leave it out. Otherwise the file opens
     * only with the whole method at hand.
     */
    default boolean onlyDescribes() {
        return false;
    }

    @Override
    default String name() {
        return inner().name();
    }

    @Override
    default List<? extends Agent<?>> agents(List<AgentContext> users) {
        return inner().agents(users);
    }

    @Override
    default void check(SlottedScenario scenario, Budget budget) {
        Strategy.super.check(scenario, budget);
        inner().check(scenario, budget);
    }

    @Override
    default AgentCost cost(AgentContext user) {
        return inner().cost(user);
    }

    @Override
    default boolean sharesParameters(Spaces spaces) {
        return inner().sharesParameters(spaces);
    }

    @Override
    default boolean trains() {
        return inner().trains();
    }

    @Override
    default boolean trainedOnce() {
        return inner().trainedOnce();
    }

    @Override
    default Spaces shown(Spaces spaces) {
        return inner().shown(spaces);
    }

    @Override
    default List<Tracker> trackers() {
        return inner().trackers();
    }

    @Override
    default Optional<Method<SlottedScenario>> floor() {
        return inner().floor();
    }
}
