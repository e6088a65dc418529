package fallow.hetnet;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.experiment.Method;
import fallow.experiment.RunContext;
import fallow.input.Internal;
import fallow.learn.Strategy;
import fallow.learn.Wrapper;
import java.util.List;
import java.util.Optional;

/** A method whose users each decide alone, as an {@link Association}. */
record Decentralised(@Internal @JsonValue Strategy inner) implements Association, Wrapper {
    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        return inner.agents(users);
    }

    @Override
    public Controller prepare(Downlink downlink, RunContext run) {
        throw new UnsupportedOperationException(name() + " has an agent for each user, and no controller");
    }

    @Override
    public Optional<Method<SlottedScenario>> floor() {
        return inner.floor();
    }
}
