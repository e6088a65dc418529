package fallow.sharing.baseline;

import fallow.env.AgentContext;
import fallow.learn.Strategy;
import fallow.sharing.Band;
import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import java.util.List;
import java.util.function.IntFunction;

/** A built-in rule. It is handed the simulator, and its own description says what it takes from there. */
public interface Baseline extends Strategy {
    /** Each user's policy in one run. What they have in common is worked out once, here. */
    IntFunction<Policy> policies(BandEnvironment environment);

    @Override
    default List<Policy> agents(List<AgentContext> users) {
        IntFunction<Policy> policies = policies(users.get(0).capability(BandEnvironment.class));
        return users.stream().map(user -> policies.apply(user.user())).toList();
    }

    @Override
    default Class<Band> system() {
        return Band.class;
    }
}
