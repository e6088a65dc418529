package fallow.learn;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.input.Internal;

/** The one way from a rule of the user's own to a method. */
record Rule(@Internal String name, @Internal Class<? extends SlottedScenario> system, Agent.Factory factory)
        implements PerUserStrategy {
    private record Outline(String name, Agent.Factory factory) {}

    @JsonValue
    Object outline() {
        return new Outline(name, factory);
    }

    @Override
    public Agent<?> agent(AgentContext user) {
        return factory.agent(user);
    }
}
