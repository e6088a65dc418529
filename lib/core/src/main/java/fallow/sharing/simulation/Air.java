package fallow.sharing.simulation;

import fallow.radio.Fading;
import fallow.sharing.BandSize;
import fallow.sharing.Observation;
import java.util.Arrays;
import java.util.SplittableRandom;

/** One slot on the air: who holds each channel, who sends where, and what comes of it (the paper's equation 1). */
final class Air {
    static final int NONE = -1;

    /** By channel. */
    final boolean[] busy;

    /** What the owners' hits and credits are counted from: {@link #busy}, unless a {@link Disguise} falsifies that. */
    boolean[] ownerOn;

    final boolean[] jammed;
    /** By user: its channel or {@link #NONE}, and the rest where it sends. */
    final int[] channelOf;

    private final int[] levelOf;
    private final double[] powerMwOf;
    final double[] rewardOf;
    final boolean[] succeeded;
    final boolean[] shared;

    private final DrawnBand drawn;
    private final int users;
    private final boolean powerIsFree;
    private final Fading fading;
    private final long fadingKey;
    /** The users on a channel, as a linked list. */
    private final int[] firstOn;

    private final int[] nextOn;
    final int[] channelOfAction;
    private final double[] signal;
    private final double[] disturbance;
    private int slot;

    Air(DrawnBand drawn) {
        this.drawn = drawn;
        BandSize size = drawn.size;
        users = size.users();
        powerIsFree = drawn.band.powerRangeMw().isPresent();
        fading = drawn.band.propagation().fading();
        fadingKey = drawn.run.random("fading").nextLong();
        busy = new boolean[size.channels()];
        ownerOn = busy;
        jammed = new boolean[size.channels()];
        channelOf = new int[users];
        levelOf = new int[users];
        powerMwOf = new double[users];
        rewardOf = new double[users];
        succeeded = new boolean[users];
        shared = new boolean[users];
        firstOn = new int[size.channels()];
        nextOn = new int[users];
        signal = new double[users];
        disturbance = new double[users];
        channelOfAction = new int[size.actions()];
        Arrays.setAll(channelOfAction, action -> Math.floorDiv(action - 1, size.powerLevels()));
        Arrays.fill(firstOn, NONE);
        Arrays.fill(channelOf, NONE);
    }

    /** Puts the users on their channels. {@code powersMw} counts only on a band with a range, where 0 is silence. */
    void place(int[] actions, double[] powersMw) {
        for (int user = 0; user < users; user++) {
            firstOn[Math.max(0, channelOf[user])] = NONE;
        }
        for (int user = 0; user < users; user++) {
            int channel = powerIsFree && powersMw[user] == 0
                    ? NONE
                    : channelOfAction[Math.max(Observation.SILENT, actions[user])];
            channelOf[user] = channel;
            rewardOf[user] = 0;
            succeeded[user] = false;
            shared[user] = false;
            if (channel != NONE) {
                levelOf[user] = actions[user] - 1 - channel * drawn.powersMw.length;
                powerMwOf[user] = powerIsFree ? powersMw[user] : drawn.powersMw[levelOf[user]];
                nextOn[user] = firstOn[channel];
                firstOn[channel] = user;
            }
        }
    }

    /** Plays out a slot whose users are placed, and whose {@link #busy} and {@link #jammed} are set. */
    void resolve(int newSlot) {
        slot = newSlot;
        for (int user = 0; user < users; user++) {
            if (channelOf[user] != NONE) {
                receive(user, channelOf[user]);
            }
        }
    }

    /** Whether the user hit an owner. A slot is one hit however many sent, so this holds for just one of them. */
    boolean countsAsHit(int user) {
        return channelOf[user] != NONE && busy[channelOf[user]] && firstOn[channelOf[user]] == user;
    }

    private void receive(int user, int channel) {
        shared[user] = firstOn[channel] != user || nextOn[user] != NONE;
        signal[user] = jammed[channel] ? 0 : powerMwOf[user] * gain(user, user);
        disturbance[user] = shared[user] ? disturbance(user, channel, user) : 1;
        double sinr = signal[user] / disturbance[user];
        succeeded[user] = !busy[channel] && !jammed[channel] && sinr >= drawn.payoffs.sinrNeeded;
        rewardOf[user] = powerIsFree
                ? drawn.payoffs.at(busy[channel], sinr, powerMwOf[user])
                : payoff(user, channel, levelOf[user], sinr, !shared[user]);
    }

    private double payoff(int user, int channel, int level, double sinr, boolean alone) {
        return alone && fading == Fading.NONE && !busy[channel] && !jammed[channel]
                ? drawn.payoffs.alone(user, level)
                : drawn.payoffs.of(busy[channel], sinr, level);
    }

    /** Noise plus interference at a receiver, over the noise, as if {@code absent} were silent. */
    private double disturbance(int receiver, int channel, int absent) {
        double total = 1;
        for (int other = firstOn[channel]; other != NONE; other = nextOn[other]) {
            if (other != receiver && other != absent) {
                total += powerMwOf[other] * gain(other, receiver);
            }
        }
        return total;
    }

    /**
     * For each action of a user in the last slot, the weighted sum of everyone's rewards with that action minus the
     * sum with the user silent.
     */
    void effects(int user, double[] weights, float[] effects) {
        int levels = drawn.powersMw.length;
        double ownGain = gain(user, user);
        for (int channel = 0, first = 1; channel < busy.length; channel++, first += levels) {
            double ownDisturbance = disturbance(user, channel, user);
            for (int level = 0; level < levels; level++) {
                double sinr = jammed[channel] ? 0 : drawn.powersMw[level] * ownGain / ownDisturbance;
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
        double before = drawn.payoffs.of(busy[channel], signal[other] / without, levelOf[other]);
        double crossGain = gain(user, other);
        for (int level = 0; level < drawn.powersMw.length; level++) {
            double sinr = signal[other] / (without + drawn.powersMw[level] * crossGain);
            effects[first + level] +=
                    (float) (weight * (drawn.payoffs.of(busy[channel], sinr, levelOf[other]) - before));
        }
    }

    private double gain(int from, int to) {
        return fading == Fading.NONE ? drawn.gains[from][to] : drawn.gains[from][to] * fade(slot, from, to);
    }

    /** A function of the slot and the path, so that every method meets the same fades and only used ones are drawn. */
    double fade(int atSlot, int from, int to) {
        var random = new SplittableRandom(fadingKey + ((long) atSlot * users + from) * users + to);
        return fading.drawGain(drawn.band.propagation().kFactor(), random);
    }
}
