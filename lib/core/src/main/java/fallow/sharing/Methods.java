package fallow.sharing;

import fallow.learn.Learners;
import fallow.learn.Strategy;
import fallow.sharing.bandit.McTopM;
import fallow.sharing.bandit.Thompson;
import fallow.sharing.bandit.Ucb;
import fallow.sharing.baseline.Aloha;
import fallow.sharing.baseline.BestFixed;
import fallow.sharing.baseline.Greedy;
import fallow.sharing.baseline.Myopic;
import fallow.sharing.baseline.Optimal;
import fallow.sharing.baseline.Whittle;
import fallow.sharing.optimum.Paced;

/** The ways to share a band: its own rules, and all {@link Learners}. Notebooks import them all. */
public final class Methods extends Learners {
    private Methods() {}

    /**
     * Knows the transition matrices, and takes the channel most likely to be idle next, at top power. Under the
     * threshold reward it always sends, and otherwise only when it expects to gain.
     */
    public static Strategy greedy() {
        return new Greedy();
    }

    /** Knows the transition matrices, keeps a belief for each channel, and takes the highest Whittle index. */
    public static Strategy whittle() {
        return new Whittle();
    }

    /** The bandit rule UCB1, for each user alone. */
    public static Strategy ucb() {
        return new Ucb();
    }

    /** Thompson sampling from a uniform prior, for each user alone. */
    public static Strategy thompson() {
        return new Thompson();
    }

    /** MCTopM on kl-UCB indices, by which users who know their number settle on the best channels, one each. */
    public static Strategy mctopm() {
        return new McTopM();
    }

    /** Opportunistic multichannel ALOHA, the paper's OMC-ALOHA. */
    public static Strategy aloha() {
        return new Aloha();
    }

    /** {@link #greedy} with transition matrices that it counts for itself during training. */
    public static Strategy myopic() {
        return new Myopic();
    }

    /** Always the channel that is idle most often, at top power. */
    public static Strategy bestFixed() {
        return new BestFixed();
    }

    /**
     * The best joint rule for users who share the sensed state but not who is active. It is exact, and refuses a band
     * for which no exact answer is known.
     */
    public static Strategy optimum() {
        return new Optimal();
    }

    /**
     * Spends the credit of {@link Band#ownerLimit} well. It knows what {@link #optimum} knows, and prices each channel's
     * hits by how its credit stands.
     */
    public static Strategy paced() {
        return new Paced();
    }

    /** A rule of your own that keeps no state, which all users follow. */
    public static Strategy policy(String name, Policy rule) {
        return agent(name, seat -> rule);
    }

    /** A policy of your own, made afresh for each user of each run, so that it may learn. */
    public static Strategy agent(String name, Policy.Factory factory) {
        return Strategy.of(name, factory);
    }
}
