package fallow.learn.value;

import fallow.nn.Matrix;
import fallow.nn.Pass;
import org.jspecify.annotations.Nullable;

/**
 * Q(s, ·) and Q*(s′, a′) for the entries of one batch. States repeat, so where one fits in a word, equal states share
 * a row ({@link DistinctRows}) and the target's values are kept until it changes ({@link BestValues}).
 */
final class BatchValues {
    private final QLearner.Rule rule;
    private final Replay replay;
    private final int[] entries;
    private final QFunction function;
    private final QFunction frozen;
    private final QFunction.Batch online;
    private final QFunction.Batch target;
    private BestValues remembered;
    private final DistinctRows distinct;
    private final int[] rowOf;
    private final int[] targetRowOf;
    private final int[] unknownPicks;
    private final float[] futures;
    private final Matrix gradient;
    private Matrix values;

    /** @param entries the batch, which the caller fills before each {@link #evaluate} */
    BatchValues(QFunction function, Replay replay, QLearner.Rule rule, int[] entries) {
        this.rule = rule;
        this.replay = replay;
        this.entries = entries;
        this.function = function;
        frozen = function.copy();
        online = function.batch(rule.steps(), rule.batch());
        target = frozen.batch(rule.steps(), rule.batch());
        remembered = new BestValues(online.observations().columns());
        distinct = new DistinctRows(rule.batch());
        rowOf = new int[entries.length];
        targetRowOf = new int[entries.length];
        unknownPicks = new int[entries.length];
        futures = new float[entries.length];
        gradient = online.gradient();
        values = gradient;
    }

    void refreshTarget() {
        frozen.copyFrom(function);
        // Masks make many cases of each state.
        remembered = replay.hasMasks() ? new BestValues(Long.SIZE) : remembered;
        remembered.clear();
    }

    OwnGoals goalsBy(Target own) {
        return new OwnGoals(own, function, frozen, replay, rule, entries);
    }

    /** Works out the values, and the futures if they are wanted, and clears the gradient. */
    void evaluate(boolean withFutures) {
        boolean keyed = replay.hasKeys() && rule.steps() == 1 && !rule.episodic();
        if (withFutures && keyed && !rule.doubleQ()) {
            recallFutures();
        } else if (withFutures && !rule.episodic()) {
            setFutures(
                    valuesOf(target, Moment.AFTER, targetRowOf),
                    rule.doubleQ() ? valuesOf(online, Moment.AFTER, rowOf) : null,
                    0);
        }
        // Other functions may have dropout or batch statistics, for which equal rows are not one row.
        if (keyed && function instanceof NetworkQ) {
            distinct.fill(online.observations(), replay, entries, rowOf);
            values = online.values(false);
        } else {
            values = valuesOf(online, Moment.BEFORE, rowOf);
        }
        if (rule.episodic()) {
            // Here s′ is the next step's s, met with the memory of all steps before. The last future stays 0.
            setFutures(valuesOf(target, Moment.BEFORE, targetRowOf), rule.doubleQ() ? values : null, rule.batch());
        }
        gradient.clear();
    }

    /** Q(s, a) */
    float value(int pick, int action) {
        return values.get(rowOf[pick], action);
    }

    /** Q*(s′, a′) */
    float future(int pick) {
        return futures[pick];
    }

    void addGradient(int pick, int action, float amount) {
        gradient.set(rowOf[pick], action, gradient.get(rowOf[pick], action) + amount);
    }

    void descend(float rate) {
        online.descend(rate);
    }

    /** In double learning the online values choose a′, and otherwise the target's own. */
    private void setFutures(Matrix targetValues, @Nullable Matrix onlineValues, int rowsAhead) {
        for (int pick = rowsAhead; pick < entries.length; pick++) {
            int row = targetRowOf[pick];
            if (row != Pass.UNWANTED) {
                int best = onlineValues == null
                        ? bestAfter(pick, targetValues, row)
                        : bestAfter(pick, onlineValues, rowOf[pick]);
                futures[pick - rowsAhead] = targetValues.get(row, best);
            }
        }
    }

    private int bestAfter(int pick, Matrix next, int row) {
        replay.close(entries[pick], next, row);
        return next.argMax(row);
    }

    /** The plain futures, computed only for states that this target has not yet met. */
    private void recallFutures() {
        int unknown = 0;
        for (int pick = 0; pick < entries.length; pick++) {
            futures[pick] = remembered.get(replay.nextKey(entries[pick]));
            unknownPicks[unknown] = pick;
            unknown += Float.isNaN(futures[pick]) ? 1 : 0;
        }
        if (unknown == 0) {
            return;
        }
        Matrix observations = target.observations();
        observations.useRows(unknown);
        for (int row = 0; row < unknown; row++) {
            replay.write(entries[unknownPicks[row]], Moment.AFTER, observations, row);
        }
        Matrix targetValues = target.values(false);
        for (int row = 0; row < unknown; row++) {
            int pick = unknownPicks[row];
            futures[pick] = targetValues.get(row, bestAfter(pick, targetValues, row));
            remembered.put(replay.nextKey(entries[pick]), futures[pick]);
        }
    }

    /** Sets each pick's row in the values. A watched slot needs none, unless it is an episode's next state. */
    private Matrix valuesOf(QFunction.Batch batch, Moment moment, int[] rows) {
        Matrix observations = batch.observations();
        observations.useRows(entries.length);
        for (int pick = 0; pick < entries.length; pick++) {
            replay.write(entries[pick], moment, observations, pick);
            rows[pick] = rule.episodic() || replay.hasAction(entries[pick]) ? pick : Pass.UNWANTED;
        }
        return batch.someValues(rows);
    }
}
