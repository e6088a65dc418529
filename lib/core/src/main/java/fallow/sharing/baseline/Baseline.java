package fallow.sharing.baseline;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.Method;
import fallow.learn.ForwardingAgent;
import fallow.learn.Strategy;
import fallow.sharing.Band;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** A built-in rule. It is handed the simulator, and its own description says what it takes from there. */
public interface Baseline extends Strategy {
    /** Each user's policy in one run. What they have in common is worked out once, here. */
    IntFunction<Policy> policies(BandEnvironment environment);

    /** Whether it picks a power from a range itself. If not, it sends at {@link DrawnBand#fixedPowerMw}. */
    default boolean choosesPower() {
        return false;
    }

    /** Whether it needs training slots to count in. */
    default boolean learns() {
        return false;
    }

    @Override
    default List<? extends Agent<?>> agents(List<AgentContext> users) {
        BandEnvironment environment = users.get(0).simulator(BandEnvironment.class);
        if (learns()) {
            // Asking for them refuses a run that has none.
            users.get(0).trainingSlots();
        }
        IntFunction<Policy> policies = policies(environment);
        boolean needsPower = users.get(0).spaces().amount().isPresent() && !choosesPower();
        return users.stream()
                .map(AgentContext::user)
                .map(user -> needsPower
                        ? atPower(policies.apply(user), environment.drawn().fixedPowerMw(user))
                        : policies.apply(user))
                .toList();
    }

    private static Agent<Observation> atPower(Policy policy, double powerMw) {
        return new ForwardingAgent<>(policy) {
            @Override
            public double amount(Observation seen) {
                return powerMw;
            }
        };
    }

    /** Its {@link #check} is thorough, and some rules are slow to prepare. Only a lack of slots is left to find. */
    @Override
    default void rehearse(SlottedScenario scenario, long seed, Budget budget) {
        if (learns()) {
            Strategy.super.rehearse(scenario, seed, budget);
        }
    }

    @Override
    default Class<Band> system() {
        return Band.class;
    }

    @Override
    default Optional<Method<SlottedScenario>> floor() {
        return Optional.empty();
    }
}
