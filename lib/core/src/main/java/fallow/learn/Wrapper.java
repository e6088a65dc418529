package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.env.Tracker;
import fallow.experiment.Budget;
import fallow.experiment.Method;
import java.util.List;
import java.util.Optional;

/** A strategy that is another one, but for what it overrides. */
public interface Wrapper extends Strategy {
    Strategy inner();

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
    default boolean sharesParameters() {
        return inner().sharesParameters();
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
