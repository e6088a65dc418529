package fallow.hetnet;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Which user holds which channel of which station. A user holds one link at most, and a link has one holder. */
final class Grants {
    static final int NONE = -1;

    private final Deployment deployment;
    private final int[] stationOf;
    private final int[] channelOf;
    /** For each channel, its holders and, in the same order, their stations. */
    private final int[][] holders;

    private final int[][] sending;
    private final int[] counts;

    Grants(Deployment deployment) {
        this.deployment = deployment;
        int users = deployment.users().size();
        int channels = deployment.net().channels();
        stationOf = new int[users];
        channelOf = new int[users];
        Arrays.fill(stationOf, NONE);
        Arrays.fill(channelOf, NONE);
        int most = Math.min(users, deployment.stations().size());
        holders = new int[channels][most];
        sending = new int[channels][most];
        counts = new int[channels];
    }

    int station(int user) {
        return stationOf[user];
    }

    int channel(int user) {
        return channelOf[user];
    }

    /** Each user's link, with channel {@link #NONE} where it has none. */
    List<StationChannel> links() {
        return IntStream.range(0, stationOf.length)
                .mapToObj(user -> new StationChannel(stationOf[user], channelOf[user]))
                .toList();
    }

    int holderCount(int channel) {
        return counts[channel];
    }

    int holderAt(int channel, int index) {
        return holders[channel][index];
    }

    int holder(int station, int channel) {
        for (int i = 0; i < counts[channel]; i++) {
            if (sending[channel][i] == station) {
                return holders[channel][i];
            }
        }
        return NONE;
    }

    /** Gives a free link to a user who holds none. Channel {@link #NONE} gives nothing. */
    void grant(int user, int station, int channel) {
        if (channel != NONE) {
            stationOf[user] = station;
            channelOf[user] = channel;
            holders[channel][counts[channel]] = user;
            sending[channel][counts[channel]++] = station;
        }
    }

    void release(int user) {
        int channel = channelOf[user];
        if (channel == NONE) {
            return;
        }
        int at = 0;
        while (holders[channel][at] != user) {
            at++;
        }
        int last = --counts[channel];
        holders[channel][at] = holders[channel][last];
        sending[channel][at] = sending[channel][last];
        stationOf[user] = NONE;
        channelOf[user] = NONE;
    }

    /** As a ratio; 0 without a link. */
    double sinr(int user) {
        int channel = channelOf[user];
        return channel == NONE
                ? 0
                : deployment.receivedMw(user, stationOf[user]) / disturbanceMw(user, stationOf[user], channel, NONE);
    }

    /** What a channel's holders earn together beyond what they would without a link. */
    double gain(int channel) {
        double gain = 0;
        for (int i = 0; channel != NONE && i < counts[channel]; i++) {
            int user = holders[channel][i];
            gain += deployment.reward(stationOf[user], sinr(user))
                    + deployment.net().actionCost();
        }
        return gain;
    }

    /**
     * How the weighted sum of rewards with a user on this link differs from that with the user on none, while all
     * others keep theirs. It is 0 for a link that another holds, which would not be granted.
     *
     * @param sinrs everyone's with the links as they are, and {@code rewards} likewise
     */
    double effect(int user, int station, int channel, double[] weights, double[] sinrs, double[] rewards) {
        int holder = holder(station, channel);
        if (holder != NONE && holder != user) {
            return 0;
        }
        int absent = channelOf[user] == channel ? stationOf[user] : NONE;
        double ownSinr = deployment.receivedMw(user, station) / disturbanceMw(user, station, channel, absent);
        double effect = weights[user]
                * (deployment.reward(station, ownSinr) + deployment.net().actionCost());
        for (int i = 0; i < counts[channel]; i++) {
            int other = holders[channel][i];
            if (other != user) {
                int serving = sending[channel][i];
                double signalMw = deployment.receivedMw(other, serving);
                double withoutMw =
                        absent == NONE ? signalMw / sinrs[other] : disturbanceMw(other, serving, channel, absent);
                double without = absent == NONE ? rewards[other] : deployment.reward(serving, signalMw / withoutMw);
                double with =
                        deployment.reward(serving, signalMw / (withoutMw + deployment.receivedMw(other, station)));
                effect += weights[other] * (with - without);
            }
        }
        return effect;
    }

    /** Noise plus the power from all stations on the channel but the serving one and an absent one. */
    private double disturbanceMw(int user, int serving, int channel, int absent) {
        double totalMw = deployment.noiseMw;
        for (int i = 0; i < counts[channel]; i++) {
            int station = sending[channel][i];
            totalMw += station == serving || station == absent ? 0 : deployment.receivedMw(user, station);
        }
        return totalMw;
    }
}
