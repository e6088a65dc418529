package fallow.sharing;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import java.io.Serializable;

/** An {@link Agent} on a band. It may be a lambda: {@code seen -> seen.send(0, 0)}. */
@FunctionalInterface
public interface Policy extends Agent<Observation>, Serializable {
    /** The action for the next slot: {@link Observation#send} or {@link Observation#silent}. */
    @Override
    int act(Observation seen);

    /** The power that {@link #act} gave to {@link Observation#sendAt}. */
    @Override
    default double amount(Observation seen) {
        return seen.chosenPowerMw();
    }

    /** What the last action earned, and what was sensed in its slot. It follows each act, in the evaluation too. */
    default void learn(int action, double reward, Observation next) {}

    @Override
    default void outcome(int action, double reward, Observation next) {
        if (action != Environment.NO_ACTION) {
            learn(action, reward, next);
        }
    }

    /** Makes a fresh policy for each user of each run. */
    @FunctionalInterface
    interface Factory extends Agent.Factory {
        Policy create(Seat seat);

        @Override
        default Class<Band> system() {
            return Band.class;
        }

        @Override
        default Policy agent(AgentContext user) {
            return create(new Seat(user));
        }
    }
}
