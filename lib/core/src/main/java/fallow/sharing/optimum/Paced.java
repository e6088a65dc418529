package fallow.sharing.optimum;

import fallow.env.CreditView;
import fallow.sharing.BandSize;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.baseline.Baseline;
import fallow.sharing.baseline.Bet;
import fallow.sharing.baseline.Forecast;
import fallow.sharing.baseline.KnownChains;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import fallow.sharing.simulation.Sensed;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Knows the chains, and puts a price on hitting each owner. The price rises while the channel's credit is under half of
 * the most, and falls while it is over. In each slot the users follow the plan that earns most after those prices.
 */
public record Paced() implements Baseline {
    private static final double MAX_STEPS_IN_A_SLOT = 30_000;

    /** For each credit below the half, the share by which a price grows while one credit is earned. */
    private static final double DRIFT = 0.005;

    /** For each credit below the half, the share that is added to a price at once. It keeps prices from swinging. */
    private static final double DAMPING = 0.04;

    /** The share of its earnings that a channel saves when the accounts have started again. */
    private static final double SAVED_SHARE = 0.05;

    /** Where other methods drain a channel, its price would else grow without end. */
    private static final double MAX_MARKUP = 1e12;

    @Override
    public String name() {
        return "paced";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return from(new double[environment.drawn().size.channels()], environment);
    }

    static boolean plansJointly(BandSize size) {
        return Groups.fit(size) && Math.pow(3, size.users()) * size.channels() <= MAX_STEPS_IN_A_SLOT;
    }

    static IntFunction<Policy> from(double[] firstPrices, BandEnvironment environment) {
        DrawnBand drawn = environment.drawn();
        Optional<Groups> groups = Optional.of(drawn)
                .filter(all ->
                        plansJointly(drawn.size) && drawn.band.powerRangeMw().isEmpty())
                .map(Groups::new)
                .filter(Groups::steadyOnBusy);
        return KnownChains.following(drawn, forecast -> {
            var planner = new Planner(environment, forecast, firstPrices, groups.orElse(null));
            return user -> new Policy() {
                @Override
                public int act(Observation seen) {
                    return planner.act(seen, environment.sensed(user));
                }

                @Override
                public void watch(Observation seen) {
                    planner.reprice(seen.slot());
                }
            };
        });
    }

    /** One for all users: they see the same credits, and so would each work out the same prices. */
    private static final class Planner {
        private final BandEnvironment environment;
        private final Forecast forecast;
        private final @Nullable Dealer dealer;
        private final Bet[] bets;

        /** What a packet earns. Prices move in proportion to this plus themselves, and so suit any reward. */
        private final double unit;

        /** By channel: 1 + its settled price in that unit, its price now, and the credit that it earns in a slot. */
        private final double[] markups;

        private final double[] prices;
        private final double[] earnings;

        /** The open channels, and for each of them the probability of being idle. */
        private final int[] pile;

        private final double[] idleAt;
        private final int[] plan;
        private int pricedSlot = -1;
        private @Nullable Sensed plannedFor;

        Planner(BandEnvironment environment, Forecast forecast, double[] firstPrices, @Nullable Groups groups) {
            this.environment = environment;
            this.forecast = forecast;
            DrawnBand drawn = environment.drawn();
            dealer = groups == null ? null : new Dealer(groups, firstPrices.length);
            bets = IntStream.range(0, drawn.size.users())
                    .mapToObj(user -> Bet.of(drawn, user))
                    .toArray(Bet[]::new);
            unit = Arrays.stream(bets)
                    .mapToDouble(bet -> Math.abs(bet.onIdle()))
                    .reduce(Double.MIN_NORMAL, Math::max);
            markups = Arrays.stream(firstPrices).map(price -> 1 + price / unit).toArray();
            prices = new double[markups.length];
            earnings = new double[markups.length];
            double limit = drawn.band.ownerLimit().orElse(0.0);
            Arrays.setAll(earnings, channel -> limit * (1 - forecast.idleNext(channel, Sensed.UNSENSED)));
            pile = new int[markups.length];
            idleAt = new double[markups.length];
            plan = new int[bets.length];
        }

        void reprice(int slot) {
            if (slot == pricedSlot) {
                return;
            }
            pricedSlot = slot;
            plannedFor = null;
            for (int channel = 0; channel < prices.length; channel++) {
                double shortfall = goal(channel, slot) - Math.min(CreditView.MOST_CREDIT, environment.credit(channel));
                double grown = markups[channel] * (1 + DRIFT * earnings[channel] * shortfall);
                markups[channel] = Math.max(1, Math.min(MAX_MARKUP, grown));
                prices[channel] = unit * Math.max(0, markups[channel] * (1 + DAMPING * shortfall) - 1);
            }
        }

        /** The credit to hold. The evaluation starts with little, and saving up at once would silence a short one. */
        private double goal(int channel, int slot) {
            int trainingSlots = environment.schedule().trainingSlots();
            double saved = SAVED_SHARE * earnings[channel] * (slot - trainingSlots);
            double half = CreditView.MOST_CREDIT / 2.0;
            return trainingSlots == 0 || slot < trainingSlots ? half : Math.min(half, 0.5 + saved);
        }

        /** This user's part in the plan for what it has sensed. */
        int act(Observation seen, Sensed sensed) {
            reprice(seen.slot());
            if (!sensed.equals(plannedFor)) {
                plannedFor = sensed;
                int open = 0;
                for (int channel = 0; channel < pile.length; channel++) {
                    pile[open] = channel;
                    idleAt[open] = forecast.idleNext(channel, sensed.state(channel));
                    open += environment.open(channel) ? 1 : 0;
                }
                if (dealer == null) {
                    takeTurns(open, seen);
                } else {
                    for (int depth = 0; depth < open; depth++) {
                        dealer.deal(depth, idleAt[depth], prices[pile[depth]]);
                    }
                    dealer.writeActions(pile, open, seen, plan);
                }
            }
            return plan[seen.user()];
        }

        /** Where no joint plan can be had: each user in turn takes the best channel left, and the first moves on. */
        private void takeTurns(int open, Observation seen) {
            for (int turn = 0, left = open; turn < plan.length; turn++) {
                int user = (seen.slot() % plan.length + turn) % plan.length;
                int best = -1;
                double most = 0;
                for (int place = 0; place < left; place++) {
                    double worth = bets[user].expected(idleAt[place]) - (1 - idleAt[place]) * prices[pile[place]];
                    best = worth > most ? place : best;
                    most = Math.max(most, worth);
                }
                plan[user] = best < 0 ? Observation.SILENT : seen.send(pile[best], bets[user].level());
                if (best >= 0) {
                    left--;
                    pile[best] = pile[left];
                    idleAt[best] = idleAt[left];
                }
            }
        }
    }
}
