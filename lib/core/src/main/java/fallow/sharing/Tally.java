package fallow.sharing;

import fallow.experiment.Fairness;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** Sums over the slots in which each user was active. */
final class Tally {
    private final long[] active;
    private final long[] successes;
    private final double[] rewards;
    private long puCollisions;
    private long suCollisions;

    Tally(int users) {
        active = new long[users];
        successes = new long[users];
        rewards = new double[users];
    }

    void add(Air air, boolean[] wasActive) {
        for (int user = 0; user < active.length; user++) {
            active[user] += wasActive[user] ? 1 : 0;
            if (air.channelOf[user] != Air.NONE) {
                rewards[user] += air.rewardOf[user];
                successes[user] += air.succeeded[user] ? 1 : 0;
                puCollisions += air.busy[air.channelOf[user]] ? 1 : 0;
                suCollisions += air.shared[user] ? 1 : 0;
            }
        }
    }

    /** The four means, which are NaN if nobody was active. */
    Map<String, Double> means() {
        double slots = (double) Arrays.stream(active).sum();
        return Map.of(
                "reward", Arrays.stream(rewards).sum() / slots,
                "pu_collision", puCollisions / slots,
                "su_collision", suCollisions / slots,
                "throughput", Arrays.stream(successes).sum() / slots);
    }

    /** The users that were active at all. */
    int[] users() {
        return IntStream.range(0, active.length)
                .filter(user -> active[user] > 0)
                .toArray();
    }

    double reward(int user) {
        return rewards[user] / active[user];
    }

    double throughput(int user) {
        return (double) successes[user] / active[user];
    }

    double fairness() {
        return Fairness.jain(
                Arrays.stream(users()).mapToDouble(this::throughput).toArray());
    }
}
