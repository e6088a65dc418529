package fallow.rl;

import fallow.nn.Matrix;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one Q-learning update. It descends the mean of ½·(Q(s, a) − y)² over a batch from the replay memory, where
 *
 * <pre>
 * y = r + γ·Q*(s′, a′),   a′ = argmax Q*(s′, ·), or argmax Q(s′, ·) in double learning
 * </pre>
 *
 * and Q* is the frozen target. The caller decides when to update and when to refresh the target.
 */
public final class QLearner {
    /**
     * How an update is made.
     *
     * @param batch transitions or sequences per update
     * @param steps the length of a sequence, each from an empty memory; 1 without recurrence
     * @param episodic whether the replay holds whole episodes of {@code steps}, after whose end nothing is earned
     */
    public record Rule(int batch, int steps, boolean episodic, float gamma, boolean doubleQ) {}

    private final Rule rule;
    private final Replay replay;
    private final RandomGenerator random;
    private final QFunction function;
    private final QFunction frozen;
    private final QFunction.Batch online;
    private final QFunction.Batch target;
    private final BestValues remembered;
    private final int[] picks;
    private final int[] rowOf;
    private final @Nullable DistinctRows distinct;
    private final int[] unknownRows;
    private final float[] futures;
    private float rewardCentre;
    private float rewardScale = 1;
    private long updates;

    public QLearner(QFunction function, Replay replay, Rule rule, RandomGenerator random) {
        this.rule = rule;
        this.replay = replay;
        this.random = random;
        this.function = function;
        frozen = function.copy();
        online = function.batch(rule.steps, rule.batch);
        target = frozen.batch(rule.steps, rule.batch);
        remembered = new BestValues(online.observations().columns());
        picks = new int[rule.steps * rule.batch];
        rowOf = IntStream.range(0, picks.length).toArray();
        // Other functions may have dropout or batch statistics, for which equal rows are not one row.
        boolean merges = function instanceof NetworkQ && rule.steps == 1 && !rule.episodic && replay.words == 1;
        distinct = merges ? new DistinctRows(rule.batch) : null;
        unknownRows = new int[picks.length];
        futures = new float[picks.length];
    }

    public long updates() {
        return updates;
    }

    /** Learns from (r − centre)·scale from now on. Without episodes, that leaves the best policy as it was. */
    public void standardise(float centre, float scale) {
        rewardCentre = centre;
        rewardScale = scale;
    }

    public void refreshTarget() {
        frozen.copyFrom(function);
        remembered.clear();
    }

    /** One gradient step, or none while the memory is shorter than a sequence. */
    public void update(float rate) {
        if (replay.size() < rule.steps) {
            return;
        }
        replay.draw(picks, rule.steps, rule.episodic ? rule.steps : 1, random);
        if (rule.gamma > 0 && !rule.episodic) {
            valueFutures();
        }
        Matrix values = presentValues();
        if (rule.episodic) {
            valueRestOfEpisodes(values);
        }
        Matrix gradient = online.gradient();
        gradient.clear();
        float share = 1f / picks.length;
        float totalError = 0;
        for (int pick = 0; pick < picks.length; pick++) {
            int entry = picks[pick];
            float rest = rule.gamma * futures[pick] - rewardCentre * rewardScale;
            if (replay.rewardsPerEntry > 1) {
                for (int action = 0; action < replay.rewardsPerEntry; action++) {
                    float goal = replay.reward(entry, action) * rewardScale + rest;
                    totalError += addError(gradient, values, rowOf[pick], action, goal, share);
                }
            } else if (replay.action(entry) != Replay.NO_ACTION) {
                float goal = replay.reward(entry) * rewardScale + rest;
                totalError += addError(gradient, values, rowOf[pick], replay.action(entry), goal, share);
            }
        }
        Actor.requireFinite(totalError);
        online.descend(rate);
        updates++;
    }

    private static float addError(Matrix gradient, Matrix values, int row, int action, float goal, float share) {
        float error = values.get(row, action) - goal;
        gradient.set(row, action, gradient.get(row, action) + share * error);
        return error;
    }

    /** Q(s, ·), in the rows that {@link #rowOf} gives. */
    private Matrix presentValues() {
        if (distinct == null) {
            return valuesOf(online, false);
        }
        distinct.fill(online.observations(), replay, picks, rowOf);
        return online.values(false);
    }

    /** Sets Q*(s′, a′) for each row. */
    private void valueFutures() {
        if (rule.steps == 1 && !rule.doubleQ && replay.words == 1) {
            recallFutures();
            return;
        }
        Matrix values = valuesOf(target, true);
        Matrix chooser = rule.doubleQ ? valuesOf(online, true) : values;
        for (int row = 0; row < picks.length; row++) {
            futures[row] = values.get(row, chooser.argMax(row));
        }
    }

    /** The same values, computed only for states that this target has not yet met. */
    private void recallFutures() {
        Matrix observations = target.observations();
        int unknown = 0;
        for (int row = 0; row < picks.length; row++) {
            futures[row] = remembered.get(replay.entries[replay.afterAt(picks[row])]);
            unknownRows[unknown] = row;
            unknown += Float.isNaN(futures[row]) ? 1 : 0;
        }
        if (unknown == 0) {
            return;
        }
        observations.useRowsInFours(unknown);
        for (int i = 0; i < unknown; i++) {
            observations.setBits(i, replay.entries, replay.afterAt(picks[unknownRows[i]]));
        }
        Matrix values = target.values(false);
        for (int i = 0; i < unknown; i++) {
            int row = unknownRows[i];
            futures[row] = values.get(i, values.argMax(i));
            remembered.put(replay.entries[replay.afterAt(picks[row])], futures[row]);
        }
    }

    /** In a whole episode s′ is the next step's s, met with the memory of all steps before. The last future stays 0. */
    private void valueRestOfEpisodes(Matrix onlineValues) {
        Matrix values = valuesOf(target, false);
        Matrix chooser = rule.doubleQ ? onlineValues : values;
        for (int next = rule.batch; next < picks.length; next++) {
            futures[next - rule.batch] = values.get(next, chooser.argMax(next));
        }
    }

    private Matrix valuesOf(QFunction.Batch batch, boolean after) {
        Matrix observations = batch.observations();
        observations.useRows(picks.length);
        for (int row = 0; row < picks.length; row++) {
            int at = after ? replay.afterAt(picks[row]) : replay.beforeAt(picks[row]);
            observations.setBits(row, replay.entries, at);
        }
        return batch.values(false);
    }
}
