package fallow.access;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import java.io.Serializable;
import java.util.List;
import java.util.random.RandomGenerator;

/** One user's rule, which sees only its own past. */
@FunctionalInterface
public interface AccessPolicy extends Serializable {
    int SILENT = 0;

    /** {@link #SILENT}, or a channel from 1 to {@code view.channels()}. */
    int act(View view, RandomGenerator random);

    /**
     * What a user knows before a slot.
     *
     * @param slot counted from 0 in each episode
     * @param lastAction {@link #SILENT} in the first slot
     * @param acknowledged whether a packet of its own got through in the last slot
     * @param packets how many have in this episode
     * @param heard on each channel from the first, after a silent slot beside neighbours; else empty
     */
    record View(int channels, int slot, int lastAction, boolean acknowledged, int packets, List<Heard> heard) {}

    /** What a channel carried. */
    enum Heard {
        EMPTY,
        PACKET,
        COLLISION
    }

    /** Makes a policy with an empty memory, for each user and episode. */
    @FunctionalInterface
    @SuppressWarnings("FunctionalInterfaceMethodChanged") // it adapts a rule to an agent, and so does more than forward
    interface Factory extends Agent.Factory {
        AccessPolicy create();

        @Override
        default Class<Contention> system() {
            return Contention.class;
        }

        @Override
        default Agent<LocalView> agent(AgentContext user) {
            return new RuleAgent(this, user);
        }
    }
}
