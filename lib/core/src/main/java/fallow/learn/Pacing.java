package fallow.learn;

import static fallow.env.CreditView.BUSY;
import static fallow.env.CreditView.IDLE;
import static fallow.env.CreditView.MOST_CREDIT;
import static fallow.env.CreditView.UNSENSED;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.CreditView;
import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.input.Internal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An aid: it narrows an agent's mask so that scarce credit buys many packets. The agent chooses among what is left.
 *
 * <ul>
 *   <li>A hit buys more packets after a channel was sensed in its better state. So in the worse state the channel is
 *       offered only while it has credit to spare.
 *   <li>Users who collide spend credit for nothing. So a channel that has run low is offered to one user at a time, in
 *       turn, until its credit is full again.
 * </ul>
 *
 * <p>It knows only what its user sees, the slot's number and the number of users. It is no part of what an agent has
 * learnt: it counts afresh in each run, and through the evaluation too.
 */
public record Pacing(@Internal Strategy inner) implements Wrapper {
    static final String AID = "pacing";

    /** A state that is clearly the worse one needs this much credit. */
    private static final double SPARE_CREDIT = 0.8 * MOST_CREDIT;

    /** A state is clearly worse if a hit buys fewer packets by this share. A smaller gap needs less credit. */
    private static final double CLEAR_GAP = 1 / 3.0;

    /** Users take turns on a channel from when its credit falls below the first, until it is back at the second. */
    private static final double LOW_CREDIT = 0.7 * MOST_CREDIT;

    private static final double FULL_CREDIT = 0.99 * MOST_CREDIT;

    /** An agent under a learner's setting {@code pacing}, which by default is on wherever there are credits. */
    public static <V extends LocalView> Agent<V> asSet(Agent<V> agent, AgentContext user, Optional<Boolean> setting) {
        if (!setting.orElse(true) || !user.spaces().has(Spaces.Trait.CREDITS)) {
            return agent;
        }
        user.noteAid(AID);
        return new PacedAgent<>(agent, user.users());
    }

    /** The spaces for that learner's {@link History}. Without pacing, credits are inputs like any other. */
    public static Spaces asSet(Spaces spaces, Optional<Boolean> setting) {
        return setting.orElse(true) ? spaces : spaces.withCredits(0);
    }

    /** The inner method is not told of the credits, so that a built-in learner is not paced twice. */
    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        List<? extends Agent<?>> agents = inner.agents(users.stream()
                .map(user -> user.withSpaces(user.spaces().with(Spaces.Trait.CREDITS, false)))
                .toList());
        return IntStream.range(0, users.size())
                .mapToObj(i -> asSet(agents.get(i), users.get(i), Optional.empty()))
                .toList();
    }

    private static final class PacedAgent<V extends LocalView> extends ViewChangingAgent<V> {
        private static final int RECOUNT_SLOTS = 64;

        private final int users;
        private Channel[] channels = {};

        PacedAgent(Agent<V> inner, int users) {
            super(inner);
            this.users = users;
        }

        @Override
        protected LocalView changed(V view) {
            var band = (CreditView) view;
            return view.allowing(action -> {
                int channel = band.channelOf(action);
                return channel < 0 || channels[channel].offered == 1;
            });
        }

        @Override
        public void startEpisode(V first) {
            if (channels.length == 0) {
                channels = new Channel[((CreditView) first).channels()];
                Arrays.setAll(channels, unused -> new Channel());
            }
            look(first);
            super.startEpisode(first);
        }

        @Override
        public void outcome(int action, double reward, V next) {
            look(next);
            super.outcome(action, reward, next);
        }

        /** Users who sense alike find the same channels worth using, and so deal them out alike. */
        private void look(V seen) {
            var band = (CreditView) seen;
            int used = band.channelOf(seen.lastAction());
            int usedState = seen.gotThrough() ? IDLE : BUSY;
            boolean recounts = seen.slot() % RECOUNT_SLOTS == 0;
            int turnsAhead = Math.floorMod(seen.user() - seen.slot(), users);
            // What is sensed is random, and a mispredicted branch would cost more than all this arithmetic.
            for (int index = 0; index < channels.length; index++) {
                Channel channel = channels[index];
                int state = band.sensed(index);
                channel.see(state, index == used, usedState);
                if (recounts) {
                    channel.recount();
                }
                double credit = band.credit(index);
                int worthUsing = credit >= channel.neededCredit[state] ? 1 : 0;
                channel.offered = worthUsing;
                if (users > 1) {
                    channel.low = credit < (channel.low ? FULL_CREDIT : LOW_CREDIT);
                    channel.offered &= (channel.low ? 0 : 1) | (turnsAhead == 0 ? 1 : 0);
                    turnsAhead -= worthUsing;
                    turnsAhead += turnsAhead < 0 ? users : 0;
                }
            }
        }
    }

    /** What one user has counted on one channel. */
    private static final class Channel {
        private static final int STATES = 3;

        /** At each recount the counts fade by this factor, so that they follow channels that change. */
        private static final float FADING = 0.998f;

        /** By the state that was last sensed. */
        final double[] neededCredit = {1, 1, 1};

        boolean low;

        /** 1 or 0. */
        int offered;

        /** By the state of one slot and then that of the next. */
        private final float[] counts = new float[STATES * STATES];

        /** A bit for each state. One that only the user's own packet reveals cannot be waited for. */
        private int comeByWaiting;

        private int state = UNSENSED;

        /** A channel that was used and not sensed is taken to be in the state that the user's packet suggests. */
        void see(int now, boolean used, int suggested) {
            counts[state * STATES + (now == UNSENSED && used ? suggested : now)]++;
            comeByWaiting |= (used ? 0 : 1) << now;
            state = now;
        }

        void recount() {
            double best = Double.MIN_NORMAL;
            for (int each = 0; each < STATES; each++) {
                best = (comeByWaiting >> each & 1) == 1 ? Math.max(best, packetsPerHit(each)) : best;
            }
            for (int each = 0; each < STATES; each++) {
                double gap = Math.max(0, 1 - packetsPerHit(each) / best);
                neededCredit[each] = 1 + (SPARE_CREDIT - 1) * Math.min(1, gap / CLEAR_GAP);
            }
            for (int each = 0; each < counts.length; each++) {
                counts[each] = counts[each] < 1 ? counts[each] : counts[each] * FADING;
            }
        }

        /** One made-up slot of each sort answers for a state that was never met. */
        private double packetsPerHit(int after) {
            return (counts[after * STATES + IDLE] + 1.0) / (counts[after * STATES + BUSY] + 1.0);
        }
    }
}
