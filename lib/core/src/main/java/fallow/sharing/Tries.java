package fallow.sharing;

import fallow.input.Settings;
import fallow.rl.QAgent;
import fallow.rl.QFunction;
import fallow.rl.QSettings;

/**
 * One user's Q-function and agent through training. A team can settle where no single user gains by changing, so it
 * may start afresh several times in the first part of training, and then go on with the try that earned most. All
 * its users see the same sum of rewards, so they pick the same try.
 */
final class Tries {
    private static final double TRYING_SHARE = 0.6;
    private static final double SCORED_SHARE = 0.4;
    private static final int LEAST_SLOTS_PER_TRY = 5000;

    QFunction function;
    QAgent agent;

    private final Learner learner;
    private final Seat seat;
    private final int count;
    private final int slotsPerTry;
    private QFunction best;
    private double bestScore = Double.NEGATIVE_INFINITY;
    private double score;
    private long earlierUpdates;

    Tries(Learner learner, Seat seat) {
        this.learner = learner;
        this.seat = seat;
        int tryingSlots = (int) (TRYING_SHARE * seat.trainingSlots());
        count = learner.objective() == Objective.TEAM
                ? Math.min(learner.tries(), tryingSlots / LEAST_SLOTS_PER_TRY)
                : 1;
        slotsPerTry = count > 1 ? tryingSlots / count : seat.trainingSlots();
        function = fresh(0);
        best = function;
        agent = agent(learner.learning(), slotsPerTry, 0);
    }

    long updates() {
        return earlierUpdates + agent.updates();
    }

    void endSlot(int slot) {
        agent.endSlot();
        if (count <= 1 || slot > count * slotsPerTry) {
            return;
        }
        if ((slot - 1) % slotsPerTry >= (1 - SCORED_SHARE) * slotsPerTry) {
            for (double reward : seat.air.rewardOf) {
                score += reward;
            }
        }
        if (slot % slotsPerTry == 0) {
            next(slot / slotsPerTry);
        }
    }

    private void next(int done) {
        if (score > bestScore) {
            bestScore = score;
            best = function;
        }
        score = 0;
        earlierUpdates += agent.updates();
        function = done < count ? fresh(done) : best;
        agent = done < count
                ? agent(learner.learning(), slotsPerTry, done)
                : agent(
                        Settings.with(learner.learning(), "exploreShare", 0),
                        seat.trainingSlots() - done * slotsPerTry,
                        done);
    }

    private QFunction fresh(int number) {
        Shape shape = seat.shape();
        return learner.model()
                .create(learner.objective().features(shape), shape.actions(), seat.random("weights " + number));
    }

    private QAgent agent(QSettings settings, int slots, int number) {
        return new QAgent(function, settings, learner.task(seat.shape(), slots), seat.random("learning " + number));
    }
}
