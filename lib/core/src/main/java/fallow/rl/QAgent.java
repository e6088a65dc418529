package fallow.rl;

import fallow.input.Require;
import java.util.SplittableRandom;

/** One user that explores, remembers and updates its Q-function on the schedules of its {@link QSettings}. */
public final class QAgent {
    private static final int WARM_UP_SLOTS = 1024;

    /** The floats that the narrowest layer takes, as its rows are padded to whole vectors. */
    public static final int PADDING = 32;

    /**
     * What an agent faces.
     *
     * @param steps the length of the sequences that a recurrent function learns from, and else 1
     * @param toldAllRewards whether it is told what every action would have earned
     */
    public record Task(int features, int actions, int steps, boolean toldAllRewards, int trainingSlots) {
        int capacity(QSettings settings) {
            return Math.max(steps, Math.min(settings.memory(), trainingSlots));
        }

        /**
         * About the memory of an agent. A network and its target each have weights, a gradient, two moments and a
         * transpose, and for each row of a batch every unit's value and gradient.
         */
        public double bytes(QSettings settings, double weights, double hiddenUnits) {
            double floats =
                    10 * weights + 4.0 * settings.batch() * steps * (features + hiddenUnits + actions + 2 * PADDING);
            return Float.BYTES * floats
                    + BestValues.bytes(features)
                    + Replay.bytes(capacity(settings), features, toldAllRewards ? actions : 1);
        }
    }

    private final QSettings settings;
    private final Task task;
    private final Actor actor;
    private final Replay replay;
    private final QLearner learner;
    private final SplittableRandom exploring;
    private final RewardStatistics rewards = new RewardStatistics();
    private final int warmUpSlots;
    private int slot;

    public QAgent(QFunction function, QSettings settings, Task task, SplittableRandom random) {
        Require.between("memory", settings.memory(), task.steps, Integer.MAX_VALUE);
        this.settings = settings;
        this.task = task;
        exploring = random.split();
        actor = new Actor(function);
        replay = new Replay(task.capacity(settings), task.features, task.toldAllRewards ? task.actions : 1);
        var rule = new QLearner.Rule(settings.batch(), task.steps, false, (float) settings.gamma(), settings.doubleQ());
        learner = new QLearner(function, replay, rule, random.split());
        warmUpSlots = Math.min(WARM_UP_SLOTS, task.trainingSlots / 10);
    }

    public long updates() {
        return learner.updates();
    }

    /** The action of the highest value. */
    public int exploit(long[] observation) {
        return actor.best(observation);
    }

    /** An action for training. */
    public int explore(long[] observation) {
        double left = Math.max(0, 1 - slot / (settings.exploreShare() * task.trainingSlots + 1e-9));
        if (settings.temperature() > 0 && left > 0) {
            return actor.softmax(observation, settings.temperature() * left * left, exploring);
        } else if (exploring.nextDouble() < Math.max(settings.temperature() > 0 ? 0 : left, settings.finalEpsilon())) {
            watch(observation);
            return exploring.nextInt(task.actions);
        }
        return actor.best(observation);
    }

    /** Shows an observation that needs no action, which only a recurrent function has a use for. */
    public void watch(long[] observation) {
        if (task.steps > 1) {
            actor.values(observation);
        }
    }

    /** Keeps a slot's transition; the action is {@link Replay#NO_ACTION} where the agent only watched. */
    public void remember(long[] before, int action, double reward, long[] after) {
        if (action != Replay.NO_ACTION) {
            rewards.add(reward);
        }
        if (action != Replay.NO_ACTION || task.steps > 1) {
            replay.add(before, action, (float) reward, after);
        }
    }

    /** Keeps a slot's transition with what each action would have earned. */
    public void remember(long[] before, float[] allRewards, long[] after) {
        rewards.add(allRewards[slot % allRewards.length]);
        replay.add(before, allRewards, after);
    }

    /** Ends a training slot, with an update and a refresh of the target where they are due. */
    public void endSlot() {
        slot++;
        if (slot > warmUpSlots && slot % settings.updateEverySlots() == 0) {
            if (settings.scaleRewards()) {
                learner.standardise((float) rewards.recentMean(), (float) (1 / rewards.spread()));
            }
            double left = settings.decayRate() ? Math.max(0, 1 - (slot - 1.0) / task.trainingSlots) : 1;
            learner.update((float) (settings.learningRate() * left));
        }
        if (slot % settings.targetEverySlots() == 0) {
            learner.refreshTarget();
        }
    }
}
