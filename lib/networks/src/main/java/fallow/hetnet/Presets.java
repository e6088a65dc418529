package fallow.hetnet;

import fallow.learn.Learners;
import fallow.learn.value.QLearning;
import fallow.learn.value.QModel;
import java.util.List;

/**
 * The shared learners, with settings for a run that is short and in which a request says little about later slots.
 * Each has a name of its own, since a name stands for one method.
 */
final class Presets {
    private Presets() {}

    static QLearning deep(QLearning learner) {
        var dense = (QModel.Layered) learner.model();
        return brief(learner.set("model", new QModel.Stacked(List.of(64, 32, 32), dense.dueling(), dense.optimizer())));
    }

    static QLearning recurrent() {
        return brief(Learners.drqn().hidden(32).sequenceLength(4).batch(8)).named("hetnet-drqn");
    }

    static QLearning table() {
        return Learners.qLearning()
                .set("commonRow", false)
                .learningRate(0.1)
                .gamma(0.1)
                .set("exploreShare", 0)
                .set("finalEpsilon", 0.05)
                .set("decayRate", false)
                .set("scaleRewards", false)
                .named("hetnet-q-learning");
    }

    /**
     * Nobody moves, so a team needs no state, only a value for each request, and a user's work does not grow with their
     * number. All users cool in the same units, so those with most to gain take their links first.
     */
    static QLearning team() {
        return stateless(Learners.team()).learningRate(0.1).named("hetnet-team");
    }

    /** It has a row for each turn, and at a higher rate their noise would make it give up links that it holds. */
    static QLearning fairTeam() {
        return stateless(Learners.fairTeam()).learningRate(0.02).named("hetnet-fair-team");
    }

    private static QLearning stateless(QLearning learner) {
        return learner.set("model", new QModel.Table(true))
                .set("history", 0)
                .batch(1)
                .updateEverySlots(1)
                .set("memory", 1)
                .set("decayRate", false)
                .set("scaleRewards", false)
                .set("temperature", 0.3)
                .set("exploreShare", 1)
                .set("cautious", false)
                .set("tries", 1);
    }

    private static QLearning brief(QLearning learner) {
        return learner.updateEverySlots(4)
                .learningRate(0.003)
                .gamma(0.1)
                .set("memory", 1000)
                .set("targetEverySlots", 100)
                .set("exploreShare", 0.5)
                .set("scaleInputs", false);
    }
}
