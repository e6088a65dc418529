package fallow.learn.value;

import java.util.random.RandomGenerator;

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
    private float rewardCentre;
    private float rewardScale = 1;
    private long updates;

    public QLearner(QFunction function, Replay replay, Rule rule, RandomGenerator random) {
        this.rule = rule;
        this.replay = replay;
        this.random = random;
        entries = new int[rule.steps * rule.batch];
        batch = new BatchValues(function, replay, rule, entries);
    }

    /** One gradient step, or none while the memory is shorter than a sequence. */
    public void update(double learningRate) {
        if (replay.size() < rule.steps) {
            return;
        }
        replay.draw(entries, rule.steps, rule.episodic ? rule.steps : 1, random);
        batch.evaluate();
        float share = 1f / entries.length;
        float totalError = 0;
        for (int pick = 0; pick < entries.length; pick++) {
            int entry = entries[pick];
            float rest = rule.gamma * batch.future(pick) - rewardCentre * rewardScale;
            for (int action = replay.firstAction(entry); action < replay.endAction(entry); action++) {
                float goal = replay.reward(entry, action) * rewardScale + rest;
                float error = batch.value(pick, action) - goal;
                batch.addGradient(pick, action, share * error);
                totalError += error;
            }
        }
        Actor.requireFinite(totalError);
        batch.descend((float) learningRate);
        updates++;
    }

    /** Makes the frozen target a copy of the function as it is now. */
    public void refreshTarget() {
        batch.refreshTarget();
    }

    /** Learns from (r − centre)·scale from now on. Without episodes, that leaves the best policy as it was. */
    public void standardise(float centre, float scale) {
        rewardCentre = centre;
        rewardScale = scale;
    }

    public long updates() {
        return updates;
    }
}
