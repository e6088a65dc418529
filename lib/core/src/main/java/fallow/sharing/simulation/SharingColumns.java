package fallow.sharing.simulation;

import fallow.env.Environment;
import fallow.env.Tracker;
import fallow.experiment.Curve;
import fallow.experiment.Fairness;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Means over the slots in which each user was active, which are NaN if nobody was. */
final class SharingColumns implements Tracker {
    private final Air air;
    private final int[] lastActions;
    private final long[] activeSlots;
    private final long[] successes;
    private final double[] rewards;
    private long puCollisions;
    private long suCollisions;
    private Map<String, Curve> byUser = Map.of();

    SharingColumns(Air air, int[] lastActions) {
        this.air = air;
        this.lastActions = lastActions;
        activeSlots = new long[lastActions.length];
        successes = new long[lastActions.length];
        rewards = new double[lastActions.length];
    }

    @Override
    public void observe(Environment environment) {
        for (int user = 0; user < activeSlots.length; user++) {
            activeSlots[user] += lastActions[user] == Environment.NO_ACTION ? 0 : 1;
            if (air.channelOf[user] != Air.NONE) {
                rewards[user] += air.rewardOf[user];
                successes[user] += air.succeeded[user] ? 1 : 0;
                puCollisions += air.busy[air.channelOf[user]] ? 1 : 0;
                suCollisions += air.shared[user] ? 1 : 0;
            }
        }
    }

    @Override
    public Map<String, Double> endStretch() {
        double slots = (double) Arrays.stream(activeSlots).sum();
        double[] users = perActiveUser(user -> user);
        double[] throughputs = perActiveUser(user -> (double) successes[user] / activeSlots[user]);
        byUser = Map.of(
                "user_reward", Curve.of(users, perActiveUser(user -> rewards[user] / activeSlots[user])),
                "user_throughput", Curve.of(users, throughputs));
        Map<String, Double> means = Map.of(
                "reward", Arrays.stream(rewards).sum() / slots,
                "pu_collision", puCollisions / slots,
                "su_collision", suCollisions / slots,
                "throughput", Arrays.stream(successes).sum() / slots,
                "fairness", Fairness.jain(throughputs));
        Arrays.fill(activeSlots, 0);
        Arrays.fill(successes, 0);
        Arrays.fill(rewards, 0);
        puCollisions = 0;
        suCollisions = 0;
        return means;
    }

    @Override
    public Map<String, Curve> curves() {
        return byUser;
    }

    private double[] perActiveUser(IntToDoubleFunction value) {
        return IntStream.range(0, activeSlots.length)
                .filter(user -> activeSlots[user] > 0)
                .mapToDouble(value)
                .toArray();
    }
}
