package fallow.learn.value;

import fallow.input.Require;
import fallow.nn.Matrix;
import org.jspecify.annotations.Nullable;

/** Asks a user's {@link Target} for the goals of one batch after another, and works out the values that it wants. */
final class OwnGoals implements Target.Step {
    private final Target target;
    private final Replay replay;
    private final QLearner.Rule rule;
    private final int[] entries;
    private final Values frozen;
    private final Values frozenNext;
    private final Values learningNext;
    private int pick;
    private int action;
    private float reward;

    OwnGoals(
            Target target, QFunction learning, QFunction frozenCopy, Replay replay, QLearner.Rule rule, int[] entries) {
        this.target = target;
        this.replay = replay;
        this.rule = rule;
        this.entries = entries;
        frozen = new Values(frozenCopy, Moment.BEFORE);
        frozenNext = new Values(frozenCopy, Moment.AFTER);
        learningNext = new Values(learning, Moment.AFTER);
    }

    /** To be called when the entries are those of another batch. */
    void forget() {
        frozen.known = null;
        frozenNext.known = null;
        learningNext.known = null;
    }

    float goal(int ofPick, int ofAction, float scaledReward) {
        pick = ofPick;
        action = ofAction;
        reward = scaledReward;
        double goal = target.goal(this);
        if (!Double.isFinite(goal)) {
            throw Require.refusal(
                    "the goal that your target gave", goal, "finite; a closed action's value is -Infinity");
        }
        return (float) goal;
    }

    @Override
    public int action() {
        return action;
    }

    @Override
    public double reward() {
        return reward;
    }

    @Override
    public double gamma() {
        return replay.finished(entries[pick]) ? 0 : rule.gamma();
    }

    @Override
    public float[] frozen() {
        return frozen.ofPick();
    }

    @Override
    public float[] frozenNext() {
        return frozenNext.ofPick();
    }

    @Override
    public float[] learningNext() {
        return learningNext.ofPick();
    }

    private final class Values {
        private final QFunction.Batch batch;
        private final Moment moment;
        private @Nullable Matrix known;

        Values(QFunction function, Moment moment) {
            batch = function.batch(rule.steps(), rule.batch());
            this.moment = moment;
        }

        float[] ofPick() {
            if (known == null) {
                for (int row = 0; row < entries.length; row++) {
                    replay.write(entries[row], moment, batch.observations(), row);
                }
                known = batch.values(false);
            }
            if (moment == Moment.AFTER) {
                replay.close(entries[pick], known, pick);
            }
            return known.row(pick);
        }
    }
}
