package fallow.access;

import fallow.env.Loop;
import fallow.experiment.Budget;
import fallow.learn.Strategy;

/** Who sent where in one episode. An action is {@link AccessPolicy#SILENT} or a channel from 1. */
public final class AccessEpisode {
    private final AccessEnvironment ended;
    private final int[][] actions;
    private final boolean[][] acknowledged;

    private AccessEpisode(Loop loop) {
        ended = (AccessEnvironment) loop.environment();
        actions = new int[net().episodeSlots()][ended.users()];
        acknowledged = new boolean[actions.length][ended.users()];
        for (int slot = 0; slot < actions.length; slot++) {
            loop.step();
            for (int user = 0; user < ended.users(); user++) {
                actions[slot][user] = ended.lastAction(user);
                acknowledged[slot][user] = ended.gotThrough(user);
            }
        }
    }

    /** The first episode that is measured with this seed, after any training. */
    public static AccessEpisode of(Contention net, Strategy method, long seed) {
        return method.afterTraining(net, seed, Budget.standard(), AccessEpisode::new);
    }

    public Contention net() {
        return ended.net;
    }

    public int slots() {
        return actions.length;
    }

    public int action(int slot, int user) {
        return actions[slot][user];
    }

    public boolean acknowledged(int slot, int user) {
        return acknowledged[slot][user];
    }

    /** The share of channel-slots that carried a packet. */
    public double throughput() {
        return ended.throughput();
    }

    /** Jain's index of the users' packets, (Σx)² / (N·Σx²), from 1/N to 1; NaN if none got through. */
    public double fairness() {
        return ended.fairness();
    }
}
