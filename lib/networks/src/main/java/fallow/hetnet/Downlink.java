package fallow.hetnet;

import fallow.experiment.RunContext;
import fallow.input.Require;
import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The simulator. Users {@link #request} links, and {@link #step} plays the slot. A station gives a channel to the user
 * who held it in the last slot if that user asks again, and otherwise to a random one of those who ask. Then
 *
 * <pre>
 * SINR = power from its station / (noise + Σ power from the other stations that granted its channel)
 * </pre>
 */
public final class Downlink {
    private final Deployment deployment;
    private final RandomGenerator random;
    final Grants grants;
    final int[] askedStations;
    final int[] askedChannels;
    private final int[] newcomers;
    private final double[] sinrs;
    private final double[] rewards;
    private final boolean[] metAnother;

    /** The state that all users share: 1 for each that was satisfied, and else 0. */
    final float[] satisfied;

    /** A network whose users have just spent a slot on their strongest stations. */
    public Downlink(Deployment deployment, RunContext run) {
        this.deployment = deployment;
        int users = deployment.users().size();
        random = run.random("grants");
        grants = new Grants(deployment);
        askedStations = new int[users];
        askedChannels = new int[users];
        newcomers = new int[users];
        sinrs = new double[users];
        rewards = new double[users];
        metAnother = new boolean[users];
        satisfied = new float[users];
        Arrays.fill(askedChannels, Grants.NONE);
        MaxRsrp.controller(deployment, deployment.net().drawing(run).random("start"))
                .request(this);
        step();
    }

    public Deployment deployment() {
        return deployment;
    }

    public int users() {
        return sinrs.length;
    }

    /** A user's request for the next slot. One who makes none gets no link. */
    public void request(int user, int station, int channel) {
        if (!deployment.covering(user).contains(station)) {
            throw Require.refusal(
                    "the station that user " + user + " asks",
                    station,
                    "one that covers it: " + deployment.covering(user));
        }
        ask(
                user,
                station,
                Require.between(
                        "the channel asked for", channel, 0, deployment.net().channels() - 1));
    }

    /** A request that is known to be valid. */
    void ask(int user, int station, int channel) {
        askedStations[user] = station;
        askedChannels[user] = channel;
    }

    void withdraw(int user) {
        askedChannels[user] = Grants.NONE;
    }

    /** Grants the requests and measures the slot. */
    public void step() {
        grantRequests();
        for (int user = 0; user < sinrs.length; user++) {
            sinrs[user] = grants.sinr(user);
            rewards[user] = deployment.reward(grants.station(user), sinrs[user]);
            satisfied[user] = deployment.satisfies(sinrs[user]) ? 1 : 0;
            int channel = askedChannels[user];
            metAnother[user] =
                    channel != Grants.NONE && grants.holderCount(channel) > (grants.channel(user) == channel ? 1 : 0);
            withdraw(user);
        }
    }

    /** The link that the user held in the last slot. */
    public Optional<StationChannel> link(int user) {
        return grants.channel(user) == Grants.NONE
                ? Optional.empty()
                : Optional.of(new StationChannel(grants.station(user), grants.channel(user)));
    }

    /** As a ratio; 0 without a link. */
    public double sinr(int user) {
        return sinrs[user];
    }

    public double reward(int user) {
        return rewards[user];
    }

    public boolean satisfied(int user) {
        return satisfied[user] == 1;
    }

    /** See {@link Grants#effect}. */
    double effect(int user, int station, int channel, double[] weights) {
        return grants.effect(user, station, channel, weights, sinrs, rewards);
    }

    /** Whether another user, of any station, held the channel that this one asked for in the last slot. */
    boolean metAnother(int user) {
        return metAnother[user];
    }

    private void grantRequests() {
        int waiting = 0;
        for (int user = 0; user < sinrs.length; user++) {
            if (askedChannels[user] != grants.channel(user) || askedStations[user] != grants.station(user)) {
                grants.release(user);
                newcomers[waiting] = user;
                waiting += askedChannels[user] == Grants.NONE ? 0 : 1;
            }
        }
        for (int served = 0; served < waiting; served++) {
            ArrayUtils.swap(newcomers, served, random.nextInt(served, waiting));
            int user = newcomers[served];
            if (grants.holder(askedStations[user], askedChannels[user]) == Grants.NONE) {
                grants.grant(user, askedStations[user], askedChannels[user]);
            }
        }
    }
}
