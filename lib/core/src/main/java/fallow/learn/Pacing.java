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
import fallow.env.TeamEffects;
import fallow.input.Internal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aid by which scarce credit buys many packets. It narrows an agent's mask, and charges it for its hits.
 *
 * <ul>
 *   <li>A hit buys more packets after a channel was sensed in its better state. So in the worse state the channel is
 *       offered only while it has credit to spare.
 *   <li>Users who collide spend credit for nothing. So a channel that has run low is offered to one user at a time, in
 *       turn, until its credit is full again.
 *   <li>An agent that loses nothing by a long shot would close every channel with them. So a hit is taken from its
 *       reward, at a price that rises as the credit falls.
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

    /** The top price of a hit, as a share of what one has been buying. At the whole, good packets would not pay. */
    private static final double PRICE_SHARE = 0.4;

    /** A learner's agents under its setting {@code pacing}, which by default is on wherever there are credits. */
    public static List<Agent<LocalView>> asSet(
            List<AgentContext> users,
            Optional<Boolean> setting,
            Function<List<AgentContext>, List<Agent<LocalView>>> unpaced) {
        if (!setting.orElse(true) || !users.get(0).spaces().has(Spaces.Trait.CREDITS)) {
            return unpaced.apply(users);
        }
        users.get(0).noteAid(AID);
        List<Pacer> pacers = users.stream().map(Pacer::new).toList();
        List<Agent<LocalView>> agents =
                unpaced.apply(pacers.stream().map(Pacer::innerContext).toList());
        return IntStream.range(0, users.size())
                .mapToObj(i -> pacers.get(i).around(agents.get(i)))
                .toList();
    }

    /** The spaces for that learner's {@link History}. Without pacing, credits are inputs like any other. */
    public static Spaces asSet(Spaces spaces, Optional<Boolean> setting) {
        return setting.orElse(true) ? spaces : spaces.withCredits(0);
    }

    @Override
    @SuppressWarnings("unchecked") // each agent is shown a copy of the view, of the class that it takes
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        return asSet(users, Optional.empty(), told -> (List<Agent<LocalView>>) inner.agents(told));
    }

    /** The aid for one user. */
    private static final class Pacer implements TeamEffects {
        private static final int RECOUNT_SLOTS = 64;

        private final AgentContext user;
        private Channel[] channels = {};
        private @Nullable LocalView view;
        private @Nullable TeamEffects unpriced;

        Pacer(AgentContext user) {
            this.user = user;
        }

        /** The inner method is not told of the credits, so that a built-in learner is not paced twice. */
        AgentContext innerContext() {
            return user.withSpaces(user.spaces().with(Spaces.Trait.CREDITS, false))
                    .withCapability(TeamEffects.class, () -> {
                        unpriced = user.simulator(TeamEffects.class);
                        return this;
                    });
        }

        Agent<LocalView> around(Agent<LocalView> agent) {
            return new ViewChangingAgent<>(agent) {
                @Override
                protected LocalView changed(LocalView seen) {
                    var band = (CreditView) seen;
                    view = seen;
                    channels =
                            Stream.generate(Channel::new).limit(band.channels()).toArray(Channel[]::new);
                    look(seen);
                    return seen.allowing(action -> offers(action, seen));
                }

                /** An agent that ignores its mask is silenced, as it is on a channel without credit. */
                @Override
                public int act(LocalView seen) {
                    int action = super.act(seen);
                    return action >= user.spaces().actions() || offers(action, seen) ? action : 0;
                }

                @Override
                public void outcome(int action, double reward, LocalView next) {
                    look(next);
                    int used = ((CreditView) next).channelOf(next.lastAction());
                    super.outcome(action, used < 0 ? reward : channels[used].charged(reward), next);
                }
            };
        }

        private boolean offers(int action, LocalView seen) {
            int channel = ((CreditView) seen).channelOf(action);
            return channel < 0 || channels[channel].offered == 1;
        }

        /** Users who sense alike find the same channels worth using, and so deal them out alike. */
        private void look(LocalView seen) {
            var band = (CreditView) seen;
            int users = user.users();
            int used = band.channelOf(seen.lastAction());
            int usedState = seen.gotThrough() ? IDLE : BUSY;
            boolean recounts = seen.slot() % RECOUNT_SLOTS == 0;
            int turnsAhead = Math.floorMod(seen.user() - seen.slot(), users);
            // Where a back-off around it has closed silence, it must leave something open.
            int mustSend = seen.allowed(0) ? 0 : 1;
            // What is sensed is random, and a mispredicted branch would cost more than all this arithmetic.
            for (int index = 0; index < channels.length; index++) {
                Channel channel = channels[index];
                channel.see(band.sensed(index), band.credit(index), index == used, usedState);
                if (recounts) {
                    channel.recount();
                }
                int worthUsing = channel.credit >= channel.neededCredit[channel.state] ? 1 : 0;
                channel.offered = worthUsing;
                if (users > 1) {
                    channel.low = channel.credit < (channel.low ? FULL_CREDIT : LOW_CREDIT);
                    channel.offered &= (channel.low ? 0 : 1) | (turnsAhead == 0 ? 1 : 0);
                    turnsAhead -= worthUsing;
                    turnsAhead += turnsAhead < 0 ? users : 0;
                }
                channel.offered |= mustSend;
            }
        }

        /** A team pays for each action that would have hit an owner whom no other user did. */
        @Override
        public void writeEffects(int sameUser, double[] weights, float[] into) {
            Objects.requireNonNull(unpriced).writeEffects(sameUser, weights, into);
            LocalView seen = Objects.requireNonNull(view);
            var band = (CreditView) seen;
            int used = band.channelOf(seen.lastAction());
            for (int action = 0; action < into.length; action++) {
                int index = band.channelOf(action);
                if (index >= 0) {
                    Channel channel = channels[index];
                    boolean hitsAlone = index == used
                            ? channel.wasHit() && !seen.metAnother()
                            : channel.state == BUSY && !channel.wasHit();
                    into[action] -= hitsAlone ? (float) (weights[sameUser] * channel.price()) : 0;
                }
            }
        }

        @Override
        public double usualEffect() {
            return Objects.requireNonNull(unpriced).usualEffect();
        }
    }

    /** What one user has seen and counted of one channel. */
    private static final class Channel {
        private static final int STATES = 3;

        /** The counts fade, so that they follow channels that change: by the first at a recount, the second at a hit. */
        private static final float RECOUNT_FADING = 0.998f;

        private static final double HIT_FADING = 0.98;

        /** By state. */
        final double[] neededCredit = {1, 1, 1};

        int state = UNSENSED;
        double credit;
        boolean low;

        /** 1 or 0. */
        int offered;

        /** By the state of one slot and then that of the next. */
        private final float[] counts = new float[STATES * STATES];

        /** A bit for each state. One that only the user's own packet reveals cannot be waited for. */
        private int comeByWaiting;

        private double creditBefore;

        /** Of the user's own packets. */
        private double earned;

        private double hits;

        /** A channel that was used and not sensed is taken to be in the state that the user's packet suggests. */
        void see(int now, double creditNow, boolean used, int suggested) {
            counts[state * STATES + (now == UNSENSED && used ? suggested : now)]++;
            comeByWaiting |= (used ? 0 : 1) << now;
            state = now;
            creditBefore = credit;
            credit = creditNow;
        }

        boolean wasHit() {
            return credit < creditBefore;
        }

        /** Counts the reward of the user's packet in the last slot, and takes from it the price of any hit. */
        double charged(double reward) {
            earned += reward;
            if (!wasHit()) {
                return reward;
            }
            earned *= HIT_FADING;
            hits = hits * HIT_FADING + 1;
            return reward - price();
        }

        double price() {
            return PRICE_SHARE * (1 - creditBefore / MOST_CREDIT) * Math.max(0, earned) / Math.max(1, hits);
        }

        void recount() {
            double best = Double.MIN_NORMAL;
            for (int each = 0; each < STATES; each++) {
                best = ((comeByWaiting >> each) & 1) == 1 ? Math.max(best, packetsPerHit(each)) : best;
            }
            for (int each = 0; each < STATES; each++) {
                double gap = Math.max(0, 1 - packetsPerHit(each) / best);
                neededCredit[each] = 1 + (SPARE_CREDIT - 1) * Math.min(1, gap / CLEAR_GAP);
            }
            for (int each = 0; each < counts.length; each++) {
                counts[each] = counts[each] < 1 ? counts[each] : counts[each] * RECOUNT_FADING;
            }
        }

        /** One made-up slot of each sort answers for a state that was never met. */
        private double packetsPerHit(int after) {
            return (counts[after * STATES + IDLE] + 1.0) / (counts[after * STATES + BUSY] + 1.0);
        }
    }
}
