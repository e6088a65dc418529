package fallow.sharing.simulation;

import fallow.env.Environment;
import fallow.env.Tracker;
import fallow.sharing.Band;
import fallow.sharing.MarkovChannel;
import fallow.sharing.Reward;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The sum, over the training slots so far, of the N largest idle probabilities less that of each channel that exactly
 * one user chose.
 */
final class Regret implements Tracker {
    private final Air air;
    private final double[] idleShares;
    private final double bestSum;
    private final int trainingSlots;
    private double regret;

    private Regret(DrawnBand drawn, Air air, List<MarkovChannel> chains) {
        this.air = air;
        idleShares = chains.stream().mapToDouble(MarkovChannel::idleShare).toArray();
        bestSum = Arrays.stream(idleShares)
                .sorted()
                .skip(Math.max(0, idleShares.length - drawn.size.users()))
                .sum();
        trainingSlots = drawn.schedule.trainingSlots();
    }

    /** One where the band is a bandit problem, with arms that never change and users who pull in every slot. */
    static List<Tracker> whereDefined(DrawnBand drawn, Air air) {
        Band band = drawn.band;
        boolean bandit = (band.sensing().ownChannelOnly() || band.reward() instanceof Reward.Ack)
                && drawn.alwaysActive()
                && band.jammer().isEmpty()
                && band.primary().changeSlot() > drawn.schedule.trainingSlots();
        return drawn
                .chainsAt(0)
                .filter(chains -> bandit && chains.stream().allMatch(MarkovChannel::memoryless))
                .stream()
                .<Tracker>map(chains -> new Regret(drawn, air, chains))
                .toList();
    }

    @Override
    public void observe(Environment environment) {
        if (environment.slot() > trainingSlots) {
            return;
        }
        double earned = 0;
        for (int user = 0; user < air.channelOf.length; user++) {
            earned += air.channelOf[user] == Air.NONE || air.shared[user] ? 0 : idleShares[air.channelOf[user]];
        }
        regret += Math.max(0, bestSum - earned);
    }

    @Override
    public Map<String, Double> endStretch() {
        return Map.of("regret", regret);
    }
}
