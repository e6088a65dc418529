package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.input.Internal;

/** The one way from a rule of the user's own to a method. */
record Rule(@Internal String name, Agent.Factory factory) implements PerUserStrategy {
    @Override
    public Agent<?> agent(AgentContext user) {
        return factory.agent(user);
    }

    @Override
    public Class<? extends SlottedScenario> system() {
        return factory.system();
    }
}
