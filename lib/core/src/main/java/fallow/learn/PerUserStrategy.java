package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import java.util.List;

/**
 * A strategy whose agents have nothing in common but their settings. A record that implements it is a learner like the
 * built-in ones: sweeps reach its components, and it can be saved if its agents have {@link Agent#parameters}.
 */
public interface PerUserStrategy extends Strategy {
    /** A fresh agent for one user of one run. */
    Agent<?> agent(AgentContext user);

    @Override
    default List<? extends Agent<?>> agents(List<AgentContext> users) {
        return users.stream().map(this::agent).toList();
    }
}
