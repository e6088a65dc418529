package fallow.sharing;

import fallow.nn.Optimizer;
import fallow.rl.QSettings;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to share a band. Notebooks import them all. */
public final class Methods {
    private Methods() {}

    /** Uniform over all M·L + 1 actions. */
    public static SharingMethod random() {
        return new Baseline("random");
    }

    /**
     * Knows the transition matrices, and takes the channel most likely to be idle next, at top power. Under the
     * threshold reward it always sends, and otherwise only when it expects to gain.
     */
    public static SharingMethod greedy() {
        return new Baseline("greedy");
    }

    /** Opportunistic multichannel ALOHA, the paper's OMC-ALOHA. */
    public static SharingMethod aloha() {
        return new Baseline("aloha");
    }

    /** {@link #greedy} with transition matrices that it counts for itself during training. */
    public static SharingMethod myopic() {
        return new Baseline("myopic");
    }

    /** Always the channel that is idle most often, at top power. */
    public static SharingMethod bestFixed() {
        return new Baseline("best-fixed");
    }

    /**
     * The best joint rule for users who share the sensed state but not who is active. It is exact for independent
     * Markov channels, steady gains and perfect sensing, and refuses anything else.
     */
    public static SharingMethod optimum() {
        return new Baseline("optimum");
    }

    /** The paper's Algorithm 1: three dense layers for each user, ε-greedy, replay and a frozen target. */
    public static Learner dqn() {
        var learning = new QSettings(32, 8, 5e-4, true, 0.9, 10_000, 1024, 0.2, 0.02, 0, false, true);
        return new Learner("dqn", new QModel.FeedForward(32, false, Optimizer.ADAM), learning, Objective.SELFISH, 1);
    }

    /** The paper's Algorithm 2: a GRU and two dense layers, trained on stored sequences. */
    public static Learner drqn() {
        var model = new QModel.Recurrent(32, 8, false, Optimizer.ADAM);
        return new Learner("drqn", model, dqn().learning(), Objective.SELFISH, 1)
                .learningRate(1e-3)
                .batch(8)
                .updateEverySlots(16);
    }

    /** {@link #dqn} whose learning network picks the next action and whose target values it. */
    public static Learner doubleDqn() {
        return dqn().set("doubleQ", true).named("double-dqn");
    }

    /** {@link #dqn} with separate outputs for the state's value and each action's advantage. */
    public static Learner duelingDqn() {
        return dqn().set("dueling", true).named("dueling-dqn");
    }

    /** Tabular Q-learning, on each transition once, as it comes. */
    public static Learner qLearning() {
        return new Learner("q-learning", new QModel.Table(), dqn().learning(), Objective.SELFISH, 1)
                .batch(1)
                .updateEverySlots(1)
                .set("memory", 1)
                .set("targetEverySlots", 1)
                .learningRate(0.03)
                .set("exploreShare", 0.5);
    }

    /** Trained together and run apart: see {@link Objective#TEAM}. */
    public static Learner team() {
        return dqn().set("objective", Objective.TEAM)
                .gamma(0)
                .learningRate(3e-3)
                .set("memory", 2000)
                .set("temperature", 0.08)
                .set("exploreShare", 0.5)
                .set("tries", 10)
                .set("finalEpsilon", 0)
                .named("team");
    }

    /** {@link #team} under which no user starves: see {@link Objective#FAIR}. */
    public static Learner fairTeam() {
        return team().set("tries", 1).set("objective", Objective.FAIR).named("fair-team");
    }

    /** One method for each user of the band. */
    public static SharingMethod mix(SharingMethod... perUser) {
        return new Mix(Stream.of(perUser).map(SharingMethod::name).collect(Collectors.joining("+")), List.of(perUser));
    }

    /** A rule of your own that keeps no state, which all users follow. */
    public static SharingMethod policy(String name, Policy rule) {
        return agent(name, seat -> rule);
    }

    /** A policy of your own, made afresh for each user of each run, so that it may learn. */
    public static SharingMethod agent(String name, Policy.Factory factory) {
        return new Own(name, factory);
    }

    private record Own(String name, Policy.Factory factory) implements SharingMethod {
        @Override
        public Policy policy(Seat seat) {
            return factory.create(seat);
        }
    }
}
