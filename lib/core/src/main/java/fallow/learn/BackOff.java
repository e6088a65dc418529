package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.input.Internal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An aid for users with queues, which keeps them out of two traps. Users who act by a fixed rule and have met can meet
 * in every later slot. And one that has learnt to give way can stay silent for good, since waiting costs no reward.
 *
 * <p>So it narrows the mask. From the second clash of one packet on, each clash halves the share of slots in
 * which the user may send, down to an eighth. After it has chosen silence twice, it must send in half of the slots in
 * which it may. Action 0 is taken to be silence. An agent that ignores its mask is silenced where it may not send.
 */
public record BackOff(@Internal Strategy inner) implements Wrapper {
    static final String AID = "back-off";
    public static final int FREE_CLASHES = 1;
    public static final int MOST_HALVINGS = 3;
    public static final int FREE_SILENCES = 2;

    /** It draws from its own linear congruential generator, small enough for an exported agent to repeat in floats. */
    public static final int MODULUS = 4093;

    public static final int MULTIPLIER = 1117;
    public static final int USER_STEP = 37;

    /** A built-in learner's agent under its setting {@code backOff}, which by default holds where there are queues. */
    public static Agent<LocalView> asSet(Agent<LocalView> agent, AgentContext user, Optional<Boolean> setting) {
        return holds(setting, user.spaces()) ? on(agent, user) : agent;
    }

    public static boolean holds(Optional<Boolean> setting, Spaces spaces) {
        return setting.orElse(spaces.has(Spaces.Trait.RESENDS));
    }

    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        List<? extends Agent<?>> agents = inner.agents(users);
        return IntStream.range(0, users.size())
                .mapToObj(i -> on(agents.get(i), users.get(i)))
                .toList();
    }

    private static <V extends LocalView> Agent<V> on(Agent<V> agent, AgentContext user) {
        user.noteAid(AID);
        int actions = user.spaces().allowedActions();
        return new ViewChangingAgent<>(agent) {
            private int clashes;
            private int silences;
            private int draw;
            private boolean maySend = true;
            private boolean mustSend;

            @Override
            protected LocalView changed(V view) {
                return view.allowing(action -> action == 0 ? !mustSend : maySend);
            }

            @Override
            public int act(V seen) {
                int action = super.act(seen);
                return maySend ? action : 0;
            }

            @Override
            public void startEpisode(V first) {
                clashes = 0;
                silences = 0;
                maySend = true;
                mustSend = false;
                super.startEpisode(first);
            }

            @Override
            public void outcome(int action, double reward, V next) {
                boolean waits = action != Environment.NO_ACTION && !next.gotThrough();
                clashes = waits ? clashes + (next.metAnother() ? 1 : 0) : 0;
                silences = waits ? silences + (action == 0 && maySend ? 1 : 0) : 0;
                draw = (draw * MULTIPLIER + 1 + USER_STEP * user.user()) % MODULUS;
                int halvings = Math.max(0, Math.min(MOST_HALVINGS, clashes - FREE_CLASHES));
                maySend = draw << halvings < MODULUS || !next.allowed(0);
                mustSend = silences >= FREE_SILENCES && draw << (halvings + 1) < MODULUS && canSend(next);
                super.outcome(action, reward, next);
            }

            private boolean canSend(LocalView next) {
                for (int action = 1; action < actions; action++) {
                    if (next.allowed(action)) {
                        return true;
                    }
                }
                return false;
            }
        };
    }
}
