package fallow.sharing;

import fallow.radio.Fading;
import java.util.Arrays;
import java.util.SplittableRandom;

/** One slot on the air: who holds each channel, who sends where, and what comes of it (the paper's equation 1). */
final class Air {
    static final int NONE = -1;

    /** By channel. */
    final boolean[] busy;

    final boolean[] jammed;
    /** By user: its channel or {@link #NONE}, and the rest where it sends. */
    final int[] channelOf;

    final int[] levelOf;
    final double[] rewardOf;
    final boolean[] succeeded;
    final boolean[] shared;

    private final World world;
    private final int users;
    private final Fading fading;
    private final long fadingKey;
    /** The users on a channel, as a linked list. */
    private final int[] firstOn;

    private final int[] nextOn;
    private final int[] channelOfAction;
    private final double[] signal;
    private final double[] disturbance;
    private int slot;

    Air(World world) {
        this.world = world;
        Shape shape = world.shape;
        users = shape.users();
        fading = world.band.propagation().fading();
        fadingKey = world.run.random("fading").nextLong();
        busy = new boolean[shape.channels()];
        jammed = new boolean[shape.channels()];
        channelOf = new int[users];
        levelOf = new int[users];
        rewardOf = new double[users];
        succeeded = new boolean[users];
        shared = new boolean[users];
        firstOn = new int[shape.channels()];
        nextOn = new int[users];
        signal = new double[users];
        disturbance = new double[users];
        channelOfAction = new int[shape.actions()];
        Arrays.setAll(channelOfAction, action -> Math.floorDiv(action - 1, shape.powerLevels()));
        Arrays.fill(firstOn, NONE);
        Arrays.fill(channelOf, NONE);
    }

    /** Plays out a slot whose {@link #busy} and {@link #jammed} are set. */
    void resolve(int newSlot, int[] actions) {
        slot = newSlot;
        for (int user = 0; user < users; user++) {
            firstOn[Math.max(0, channelOf[user])] = NONE;
        }
        for (int user = 0; user < users; user++) {
            int channel = channelOfAction[actions[user]];
            channelOf[user] = channel;
            rewardOf[user] = 0;
            succeeded[user] = false;
            shared[user] = false;
            if (channel != NONE) {
                levelOf[user] = actions[user] - 1 - channel * world.powersMw.length;
                nextOn[user] = firstOn[channel];
                firstOn[channel] = user;
            }
        }
        for (int user = 0; user < users; user++) {
            if (channelOf[user] != NONE) {
                receive(user, channelOf[user]);
            }
        }
    }

    private void receive(int user, int channel) {
        shared[user] = firstOn[channel] != user || nextOn[user] != NONE;
        signal[user] = jammed[channel] ? 0 : world.powersMw[levelOf[user]] * gain(user, user);
        disturbance[user] = shared[user] ? disturbance(user, channel, user) : 1;
        double sinr = signal[user] / disturbance[user];
        succeeded[user] = !busy[channel] && !jammed[channel] && sinr >= world.payoffs.sinrNeeded;
        rewardOf[user] = payoff(user, channel, levelOf[user], sinr, !shared[user]);
    }

    private double payoff(int user, int channel, int level, double sinr, boolean alone) {
        return alone && fading == Fading.NONE && !busy[channel] && !jammed[channel]
                ? world.payoffs.alone(user, level)
                : world.payoffs.of(busy[channel], sinr, level);
    }

    /** Noise plus interference at a receiver, over the noise, as if {@code absent} were silent. */
    private double disturbance(int receiver, int channel, int absent) {
        double total = 1;
        for (int other = firstOn[channel]; other != NONE; other = nextOn[other]) {
            if (other != receiver && other != absent) {
                total += world.powersMw[levelOf[other]] * gain(other, receiver);
            }
        }
        return total;
    }

    /**
     * For each action of a user in the last slot, the weighted sum of everyone's rewards with that action minus the
     * sum with the user silent.
     */
    void effects(int user, double[] weights, float[] effects) {
        int levels = world.powersMw.length;
        double ownGain = gain(user, user);
        for (int channel = 0, first = 1; channel < busy.length; channel++, first += levels) {
            double ownDisturbance = disturbance(user, channel, user);
            for (int level = 0; level < levels; level++) {
                double sinr = jammed[channel] ? 0 : world.powersMw[level] * ownGain / ownDisturbance;
                effects[first + level] =
                        (float) (weights[user] * payoff(user, channel, level, sinr, ownDisturbance == 1));
            }
            for (int other = firstOn[channel]; other != NONE; other = nextOn[other]) {
                if (other != user) {
                    addHarm(user, other, weights[other], effects, first);
                }
            }
        }
    }

    private void addHarm(int user, int other, double weight, float[] effects, int first) {
        int channel = channelOf[other];
        double without = channelOf[user] == channel ? disturbance(other, channel, user) : disturbance[other];
        double before = world.payoffs.of(busy[channel], signal[other] / without, levelOf[other]);
        double crossGain = gain(user, other);
        for (int level = 0; level < world.powersMw.length; level++) {
            double sinr = signal[other] / (without + world.powersMw[level] * crossGain);
            effects[first + level] +=
                    (float) (weight * (world.payoffs.of(busy[channel], sinr, levelOf[other]) - before));
        }
    }

    private double gain(int from, int to) {
        return fading == Fading.NONE ? world.gains[from][to] : world.gains[from][to] * fade(slot, from, to);
    }

    /** A function of the slot and the path, so that every method meets the same fades and only used ones are drawn. */
    double fade(int atSlot, int from, int to) {
        var random = new SplittableRandom(fadingKey + ((long) atSlot * users + from) * users + to);
        return fading.drawGain(world.band.propagation().kFactor(), random);
    }
}
