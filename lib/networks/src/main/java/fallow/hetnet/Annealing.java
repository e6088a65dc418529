package fallow.hetnet;

import static fallow.hetnet.Grants.NONE;

import fallow.experiment.RunContext;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Simulated annealing over assignments. A move sends a user to another link or to none, and may hand its old channel
 * to a user of the new one. Only those two channels change in value.
 */
final class Annealing {
    /** Temperatures, as shares of a typical reward. */
    private static final double HOT = 0.1;

    private static final double COLD = 0.001;
    private static final int STAGES = 200;

    private final Deployment deployment;
    private final Grants grants;
    private final RandomGenerator random;

    private Annealing(Deployment deployment, RandomGenerator random) {
        this.deployment = deployment;
        this.random = random;
        grants = new Grants(deployment);
    }

    static List<StationChannel> best(Deployment deployment, long moves, RunContext run) {
        var search = new Annealing(deployment, run.random("annealing"));
        List<StationChannel> best = search.grants.links();
        double bestGain = 0;
        double gain = 0;
        for (int stage = 0; stage < STAGES; stage++) {
            double temperature = deployment.rewardScale() * HOT * StrictMath.pow(COLD / HOT, stage / (STAGES - 1.0));
            for (long move = 0; move <= moves / STAGES; move++) {
                gain += search.tryMove(temperature);
                if (move % 64 == 0) {
                    run.progress().report((stage + move / (moves / (double) STAGES + 1)) / STAGES);
                }
            }
            if (gain > bestGain) {
                bestGain = gain;
                best = search.grants.links();
            }
        }
        return best;
    }

    /** The change in the sum of rewards; 0 if the move was undone. */
    private double tryMove(double temperature) {
        int user = random.nextInt(deployment.users().size());
        List<Integer> covering = deployment.covering(user);
        int station = covering.get(random.nextInt(covering.size()));
        int channel = random.nextInt(NONE, deployment.net().channels());
        int oldStation = grants.station(user);
        int oldChannel = grants.channel(user);
        int other = displaced(user, station, channel);
        int otherStation = other == NONE ? NONE : grants.station(other);
        double before = gain(channel, oldChannel);

        release(user, other);
        grants.grant(user, station, channel);
        if (other != NONE && oldChannel != NONE) {
            List<Integer> choices = deployment.covering(other);
            int next = random.nextBoolean() ? otherStation : choices.get(random.nextInt(choices.size()));
            grants.grant(other, next, grants.holder(next, oldChannel) == NONE ? oldChannel : NONE);
        }
        double change = gain(channel, oldChannel) - before;
        if (change >= 0 || change > temperature * StrictMath.log(random.nextDouble())) {
            return change;
        }
        release(user, other);
        grants.grant(user, oldStation, oldChannel);
        grants.grant(other, otherStation, other == NONE ? NONE : channel);
        return 0;
    }

    /** Who leaves the channel: the link's holder if it has one, and otherwise any user of the channel or nobody. */
    private int displaced(int user, int station, int channel) {
        if (channel == NONE) {
            return NONE;
        }
        int other = grants.holder(station, channel);
        if (other == NONE) {
            int index = random.nextInt(NONE, grants.holderCount(channel));
            other = index == NONE ? NONE : grants.holderAt(channel, index);
        }
        return other == user ? NONE : other;
    }

    private void release(int user, int other) {
        grants.release(user);
        if (other != NONE) {
            grants.release(other);
        }
    }

    private double gain(int channel, int otherChannel) {
        return grants.gain(channel) + (otherChannel == channel ? 0 : grants.gain(otherChannel));
    }
}
