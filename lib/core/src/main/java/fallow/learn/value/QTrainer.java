package fallow.learn.value;

import fallow.env.Environment;
import fallow.input.Require;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Keeps transitions, and updates a Q-function and its target on the schedules of {@link QSettings}. */
public final class QTrainer {
    private static final int WARM_UP_SLOTS = 1024;

    /** What the memory holds. */
    public enum Experience {
        /** A stream of slots, each with the reward of the action taken. */
        OWN_ACTIONS,
        /** A stream of slots, each with what every action would have earned. */
        ALL_ACTIONS,
        /** Whole episodes, of one sequence each, after whose end nothing is earned. */
        EPISODES
    }

    /**
     * What is to be learnt.
     *
     * @param steps the length of the sequences that a recurrent function learns from, and else 1
     */
    public record Task(int features, int actions, int steps, Experience experience, int trainingSlots) {
        /** The replay memory's size. */
        public double replayBytes(QSettings settings) {
            return Replay.bytes(capacity(settings), features, rewardsPerEntry());
        }

        /** How many observations pass through the function in all updates. */
        public double rowsInUpdates(QSettings settings) {
            return (double) batch(settings) * steps * trainingSlots / settings.updateEverySlots();
        }

        /** A wider network needs more sequences to learn from. */
        int batch(QSettings settings) {
            return settings.batch().orElse(steps == 1 ? 32 : Math.max(8, QModel.usualWidth(features, actions) / 8));
        }

        /** Each action must be tried in each state, so a larger problem needs a longer search. */
        private double exploreShare(QSettings settings) {
            return settings.exploreShare().orElse(Math.min(0.6, QModel.usualWidth(features, actions) / 160.0));
        }

        /** Several users may add their episodes, so the slots do not bound those. */
        private int capacity(QSettings settings) {
            int most = experience == Experience.EPISODES ? Integer.MAX_VALUE : trainingSlots;
            return Math.max(steps, Math.min(settings.memory(), most));
        }

        private int rewardsPerEntry() {
            return experience == Experience.ALL_ACTIONS ? actions : 1;
        }
    }

    private final QFunction given;
    private final QSettings settings;
    private final Task task;
    private final Replay replay;
    private final RandomGenerator random;
    private final double exploringSlots;
    private final RewardStatistics rewards = new RewardStatistics();
    private final int warmUpSlots;
    private QFunction function;
    private QLearner learner;
    private InputScale.@Nullable Survey survey;
    private boolean pretrained;
    private int slot;

    public QTrainer(QFunction function, QSettings settings, Task task, RandomGenerator random) {
        Require.between("memory", settings.memory(), task.steps, Integer.MAX_VALUE);
        this.function = function;
        this.settings = settings;
        this.random = random;
        given = function;
        exploringSlots = task.exploreShare(settings) * task.trainingSlots;
        this.task = task;
        replay = new Replay(task.capacity(settings), task.features, task.rewardsPerEntry());
        learner = freshLearner();
        warmUpSlots = task.experience == Experience.EPISODES ? 0 : Math.min(WARM_UP_SLOTS, task.trainingSlots / 10);
        survey = settings.scaleInputs() && function instanceof NetworkQ ? new InputScale.Survey(task.features) : null;
    }

    /** The function to act by. From the warm-up to the end of training, it may be the given one's {@link ScaledInputs}. */
    public QFunction function() {
        return function;
    }

    /** Whether any of its training slots are left. */
    public boolean training() {
        return slot < task.trainingSlots;
    }

    /** Falls in a straight line from 1 to 0 over {@link QSettings#exploreShare} of the training. */
    public double explorationLeft() {
        return Math.max(0, 1 - slot / (exploringSlots + 1e-9));
    }

    public long updates() {
        return learner.updates();
    }

    /** Goes on from saved parameters, in the function and in its target. */
    public void setParameters(float[] values) {
        function.setParameters(values);
        learner.refreshTarget();
        pretrained = true;
    }

    /** Keeps a slot's transition; the action is {@link Environment#NO_ACTION} where the user only watched. */
    public void remember(float[] before, int action, double reward, float[] after) {
        if (survey != null) {
            survey.add(before);
        }
        if (action != Environment.NO_ACTION) {
            rewards.add(reward);
        }
        if (action != Environment.NO_ACTION || task.steps > 1) {
            replay.add(before, action, reward, after);
        }
    }

    /** Keeps a slot's transition with what each action would have earned. */
    public void remember(float[] before, float[] allRewards, float[] after) {
        if (survey != null) {
            survey.add(before);
        }
        rewards.add(allRewards[slot % allRewards.length]);
        replay.add(before, allRewards, after);
    }

    /** Ends a training slot, with an update and a refresh of the target where they are due. */
    public void endSlot() {
        slot++;
        if (survey != null && slot >= warmUpSlots) {
            survey.scale().ifPresent(scale -> learnThrough(new ScaledInputs((NetworkQ) given, scale)));
            survey = null;
        }
        if (slot > warmUpSlots && slot % settings.updateEverySlots() == 0) {
            if (settings.scaleRewards()) {
                learner.standardise((float) rewards.recentMean(), (float) (1 / rewards.spread()));
            } else if (task.experience == Experience.EPISODES) {
                // Episodes have one length, so centring shifts every action's value alike.
                learner.standardise((float) rewards.recentMean(), 1);
            }
            double left = settings.decayRate() ? Math.max(0, 1 - (slot - 1.0) / task.trainingSlots) : 1;
            learner.update(settings.learningRate() * left);
        }
        if (slot % settings.targetEverySlots() == 0) {
            learner.refreshTarget();
        }
        if (!training() && !function.equals(given)) {
            given.setParameters(function.parameters());
            function = given;
        }
    }

    /** Fresh weights suit the scaled inputs as they are, and trained ones are converted. */
    private void learnThrough(ScaledInputs scaled) {
        if (pretrained) {
            scaled.setParameters(given.parameters());
        }
        function = scaled;
        learner = freshLearner();
    }

    private QLearner freshLearner() {
        boolean episodic = task.experience == Experience.EPISODES;
        var rule = new QLearner.Rule(
                task.batch(settings), task.steps, episodic, (float) settings.gamma(), settings.doubleQ());
        return new QLearner(function, replay, rule, random);
    }
}
