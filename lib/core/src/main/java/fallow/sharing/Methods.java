package fallow.sharing;

import fallow.env.AgentContext;
import fallow.input.Internal;
import fallow.learn.Learners;
import fallow.learn.PerUserStrategy;
import fallow.learn.Strategy;
import fallow.sharing.baseline.Aloha;
import fallow.sharing.baseline.BestFixed;
import fallow.sharing.baseline.Greedy;
import fallow.sharing.baseline.Myopic;
import fallow.sharing.baseline.Optimal;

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
     * The best joint rule for users who share the sensed state but not who is active. It is exact for independent
     * Markov channels, steady gains and perfect sensing, and refuses anything else.
     */
    public static Strategy optimum() {
        return new Optimal();
    }

    /** A rule of your own that keeps no state, which all users follow. */
    public static Strategy policy(String name, Policy rule) {
        return agent(name, seat -> rule);
    }

    /** A policy of your own, made afresh for each user of each run, so that it may learn. */
    public static Strategy agent(String name, Policy.Factory factory) {
        return new Own(name, factory);
    }

    private record Own(@Internal String name, Policy.Factory factory) implements PerUserStrategy {
        @Override
        public Policy agent(AgentContext user) {
            return factory.create(new Seat(user));
        }

        @Override
        public Class<Band> system() {
            return Band.class;
        }
    }
}
