package fallow.learn.value;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The one Q-learning update. It descends the mean of ½·(Q(s, a) − y)² over a batch from the replay memory, where
 *
 * <pre>
 * y = r + γ·Q*(s′, a′),   a′ = argmax Q*(s′, ·), or argmax Q(s′, ·) in double learning
 * </pre>
 *
 * and Q* is the frozen target. After an episode has finished, y = r. The caller decides when to update and when to refresh the target.
 */
public final class QLearner {
    /**
     * How an update is made.
     *
     * @param batch transitions or sequences per update
     * @param steps the length of a sequence, each from an empty memory; 1 without recurrence
     * @param episodic whether the replay holds whole episodes of {@code steps}, after whose end nothing is earned
     */
    public record Rule(int batch, int steps, boolean episodic, float gamma, boolean doubleQ) {
        /** Plain Q-learning on single transitions. */
        public static Rule of(int batch, double gamma) {
            return new Rule(batch, 1, false, (float) gamma, false);
        }
    }

    private final Rule rule;
    private final Replay replay;
    private final RandomGenerator random;
    private final BatchValues batch;
    private final int[] entries;
    private final int stride;
    private final @Nullable Sampling sampling;
    private final @Nullable OwnGoals ownGoals;
    private float rewardCentre;
    private float rewardScale = 1;
    private long updates;

    public QLearner(QFunction function, Replay replay, Rule rule, RandomGenerator random) {
        this(function, replay, rule, random, 1, null, null);
    }

    /** @param stride how many entries apart one user's slots lie in the memory */
    QLearner(
            QFunction function,
            Replay replay,
            Rule rule,
            RandomGenerator random,
            int stride,
            @Nullable Sampling sampling,
            @Nullable Target target) {
        this.stride = stride;
        this.sampling = sampling;
        this.rule = rule;
        this.replay = replay;
        this.random = random;
        entries = new int[rule.steps * rule.batch];
        batch = new BatchValues(function, replay, rule, entries);
        ownGoals = target == null ? null : batch.goalsBy(target);
    }

    /** One gradient step, or none while the memory is shorter than a sequence. */
    public void update(double learningRate) {
        if (replay.sequences(rule.steps, stride) <= 0) {
            return;
        }
        drawBatch();
        float totalError = 0;
        for (int pick = 0; pick < entries.length; pick++) {
            totalError += addGradient(pick);
        }
        Actor.requireFinite(totalError);
        batch.descend((float) learningRate);
        updates++;
    }

    private void drawBatch() {
        if (sampling == null) {
            replay.draw(entries, rule.steps, stride, rule.episodic ? rule.steps : 1, random);
        } else {
            replay.draw(entries, rule.steps, stride, sampling, random);
        }
        replay.fetch(entries);
        batch.evaluate(rule.gamma > 0 && ownGoals == null);
        if (ownGoals != null) {
            ownGoals.forget();
        }
    }

    /** Adds one transition's share of the gradient, and gives the sum of its errors. */
    private float addGradient(int pick) {
        int entry = entries[pick];
        float share = (sampling == null ? 1f : (float) sampling.weight(entry)) / entries.length;
        boolean finished = replay.finished(entry);
        // RewardStatistics says why a finishing slot loses more.
        float shift = (finished && rewardCentre != 0 ? rewardCentre / (1 - rule.gamma) : rewardCentre) * rewardScale;
        float rest = (finished ? 0 : rule.gamma * batch.future(pick)) - shift;
        float errors = 0;
        int count = 0;
        for (int action = replay.firstAction(entry), end = replay.endAction(entry); action < end; action++) {
            float reward = replay.reward(entry, action) * rewardScale;
            if (!Float.isNaN(reward)) {
                float goal = ownGoals == null ? reward + rest : ownGoals.goal(pick, action, reward - shift);
                float error = batch.value(pick, action) - goal;
                batch.addGradient(pick, action, share * error);
                errors += error;
                count++;
            }
        }
        if (sampling != null) {
            sampling.learnt(entry, errors / Math.max(1, count));
        }
        return errors;
    }

    /** Makes the frozen target a copy of the function as it is now. */
    public void refreshTarget() {
        batch.refreshTarget();
    }

    /** Learns from (r − centre)·scale from now on. That leaves the best policy as it was. */
    public void standardise(float centre, float scale) {
        rewardCentre = centre;
        rewardScale = scale;
    }

    public long updates() {
        return updates;
    }
}
