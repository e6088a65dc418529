package fallow.access;

import fallow.experiment.Fairness;
import fallow.experiment.Progress;
import fallow.input.Require;
import java.util.Arrays;

/** The simulator, and the record of one episode. An action is {@link AccessPolicy#SILENT} or a channel from 1. */
public final class AccessEpisode {
    private final Contention net;
    private final double[] ratesMbps;
    private final double bestRateMbps;
    private final int[][] actions;
    private final boolean[][] acknowledged;
    private final int[] senders;
    private final int[] packets;
    private int slots;

    AccessEpisode(Contention net) {
        this.net = net;
        ratesMbps = net.ratesMbps();
        bestRateMbps = Arrays.stream(ratesMbps).max().orElseThrow();
        actions = new int[net.episodeSlots()][net.users()];
        acknowledged = new boolean[net.episodeSlots()][net.users()];
        senders = new int[net.channels() + 1];
        packets = new int[net.users()];
    }

    /** Plays a whole episode in place of the last one. */
    void play(Senders users) {
        Arrays.fill(packets, 0);
        for (slots = 0; slots < actions.length; slots++) {
            Progress.stopIfInterrupted();
            int[] chosen = actions[slots];
            users.choose(this, chosen);
            Arrays.fill(senders, 0);
            for (int action : chosen) {
                senders[Require.between("the action", action, AccessPolicy.SILENT, net.channels())]++;
            }
            for (int user = 0; user < chosen.length; user++) {
                acknowledged[slots][user] = chosen[user] != AccessPolicy.SILENT && senders[chosen[user]] == 1;
                packets[user] += acknowledged[slots][user] ? 1 : 0;
            }
        }
    }

    public Contention net() {
        return net;
    }

    /** The slots played so far. */
    public int slots() {
        return slots;
    }

    public int action(int slot, int user) {
        return actions[slot][user];
    }

    public boolean acknowledged(int slot, int user) {
        return acknowledged[slot][user];
    }

    /** 0 unless the packet got through. */
    public double rateMbps(int slot, int user) {
        return acknowledged[slot][user] ? ratesMbps[actions[slot][user] - 1] : 0;
    }

    /** The rate as a share of the best channel's. */
    double relativeRate(int slot, int user) {
        return rateMbps(slot, user) / bestRateMbps;
    }

    /** The user's packets that got through. */
    public int packets(int user) {
        return packets[user];
    }

    /** The share of channel-slots that carried a packet. */
    public double throughput() {
        return Arrays.stream(packets).sum() / ((double) slots * net.channels());
    }

    /** Jain's index of the users' packets, (Σx)² / (N·Σx²), from 1/N to 1; NaN if none got through. */
    public double fairness() {
        return Fairness.jain(Arrays.stream(packets).asDoubleStream().toArray());
    }
}
