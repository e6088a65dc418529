package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.input.Internal;
import fallow.input.Require;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A strategy whose agents are shown other {@link Inputs} in place of the system's state. */
record Shown(@Internal Strategy inner, Inputs.Design inputs) implements Wrapper {
    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        List<? extends Agent<?>> agents =
                inner.agents(users.stream().map(this::showing).toList());
        return IntStream.range(0, users.size())
                .mapToObj(i -> showing(agents.get(i), inputsOf(users.get(i))))
                .toList();
    }

    @Override
    public AgentCost cost(AgentContext user) {
        return inner.cost(showing(user));
    }

    @Override
    public Spaces shown(Spaces spaces) {
        return inner.shown(replaced(spaces));
    }

    private Inputs inputsOf(AgentContext user) {
        Inputs made = inputs.create(user.spaces());
        if (made instanceof History history) {
            return history.notedFor(user);
        }
        user.noteAid("own inputs");
        return made;
    }

    private AgentContext showing(AgentContext user) {
        return user.withSpaces(replaced(user.spaces()));
    }

    /** The inputs are now all that there is to see, so a learner adds no history of its own accord. */
    Spaces replaced(Spaces spaces) {
        Inputs made = inputs.create(spaces);
        return new Spaces(
                        made.size(),
                        spaces.actions(),
                        spaces.allowedActions(),
                        Optional.empty(),
                        spaces.amount(),
                        0,
                        spaces.traits())
                .with(Spaces.Trait.UNIT_INPUTS, made instanceof History && spaces.has(Spaces.Trait.UNIT_INPUTS));
    }

    private static void requireFinite(Inputs inputs, float[] state) {
        for (int i = 0; i < state.length && !(inputs instanceof History); i++) {
            if (!Float.isFinite(state[i])) {
                throw Require.refusal("entry " + i + " of your inputs", state[i], "finite");
            }
        }
    }

    private static <V extends LocalView> Agent<V> showing(Agent<V> agent, Inputs inputs) {
        float[] state = new float[inputs.size()];
        return new ViewChangingAgent<>(agent) {
            @Override
            protected LocalView changed(V view) {
                return view.showing(state);
            }

            @Override
            public void startEpisode(V first) {
                inputs.start(first, state);
                requireFinite(inputs, state);
                super.startEpisode(first);
            }

            @Override
            public void outcome(int action, double reward, V next) {
                inputs.advance(next, state);
                requireFinite(inputs, state);
                super.outcome(action, reward, next);
            }
        };
    }
}
