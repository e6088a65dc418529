package fallow.sharing.optimum;

import fallow.sharing.MarkovChannel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the best joint rule when each channel's hits have a price. It walks the sensed states channel by channel, and
 * does not branch on a channel that nobody would take in either of its states.
 */
final class PricedRules {
    /** For all searches together: about a second. */
    private static final double MAX_STEPS = 3e8;

    /** A rule's sum of rewards, and its hits on each channel, as means for one slot. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Rule(double reward, double[] hits) {}

    private final List<MarkovChannel> chains;
    private final Dealer dealer;
    private final String tooLarge;
    private final double stepsOfABranch;
    private double steps;

    /** The pile's channel at each depth, and its probability of being idle in the state that the walk is in. */
    private final int[] pile;

    private final double[] idleAt;
    private int[] order = {};
    private double[] prices = {};
    private double[] hits = {};
    private double reward;

    PricedRules(List<MarkovChannel> chains, Groups groups, String tooLarge) {
        this.tooLarge = tooLarge;
        this.chains = chains;
        dealer = new Dealer(groups, chains.size());
        stepsOfABranch = 20 + 2 * Math.pow(3, Integer.bitCount(dealer.everyone));
        pile = new int[chains.size()];
        idleAt = new double[pile.length];
    }

    Rule bestAt(double[] newPrices) {
        prices = newPrices;
        hits = new double[pile.length];
        reward = 0;
        // The order does not change the answer, but with the best channels first, most others need no branch.
        double[] promise = new double[pile.length];
        Arrays.setAll(promise, channel -> Math.max(alone(channel, false), alone(channel, true)));
        order = IntStream.range(0, pile.length)
                .boxed()
                .sorted(Comparator.comparingDouble(channel -> -promise[channel]))
                .mapToInt(channel -> channel)
                .toArray();
        walk(0, 0, 1);
        return new Rule(reward, hits);
    }

    /** What the channel would earn if it were the only one. */
    private double alone(int channel, boolean busy) {
        dealer.deal(0, chains.get(channel).idleAfter(busy), prices[channel]);
        return dealer.earned(1);
    }

    private void walk(int place, int depth, double probability) {
        if (place == order.length) {
            tally(depth, probability);
            return;
        }
        steps += stepsOfABranch;
        Unsolved.unless(steps < MAX_STEPS, tooLarge);
        int channel = order[place];
        MarkovChannel chain = chains.get(channel);
        double passedOver = 0;
        for (int state = 0; state < 2; state++) {
            double share = state == 0 ? chain.idleShare() : 1 - chain.idleShare();
            pile[depth] = channel;
            idleAt[depth] = chain.idleAfter(state == 1);
            if (share > 0 && dealer.deal(depth, idleAt[depth], prices[channel])) {
                walk(place + 1, depth + 1, probability * share);
            } else {
                passedOver += share;
            }
        }
        if (passedOver > 0) {
            walk(place + 1, depth, probability * passedOver);
        }
    }

    private void tally(int dealt, double probability) {
        for (int depth = dealt - 1, left = dealer.everyone; depth >= 0; depth--) {
            int group = dealer.taker(depth, left);
            reward += probability * dealer.groups.reward(group, idleAt[depth]);
            hits[pile[depth]] += probability * dealer.groups.hits(group, idleAt[depth]);
            left ^= group;
        }
    }
}
