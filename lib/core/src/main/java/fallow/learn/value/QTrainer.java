package fallow.learn.value;

import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps transitions, and updates a Q-function and its target on the schedules of {@link QSettings}. All users who share
 * the function share its trainer.
 */
public final class QTrainer {
    private static final int WARM_UP_SLOTS = 1024;

    private final QFunction given;
    private final QSettings settings;
    private final QTask task;
    private final Replay replay;
    private final @Nullable Sampling sampling;
    private final @Nullable Target target;
    private final RandomGenerator random;
    private final double gamma;
    private final double firstRate;
    private final double exploringSlots;
    private final int updateEverySlots;
    private final RewardStatistics rewards = new RewardStatistics();
    private final int warmUpSlots;
    private QFunction function;
    private QLearner learner;
    private InputScale.@Nullable Survey survey;
    private boolean pretrained;
    private int slot;
    private int usersDone;

    public QTrainer(QFunction function, QSettings settings, QTask task, RandomGenerator random) {
        this(function, settings, task, random, Optional.empty(), Optional.empty());
    }

    QTrainer(
            QFunction function,
            QSettings settings,
            QTask task,
            RandomGenerator random,
            Optional<Sampling.Design> ownSampling,
            Optional<Target> ownTarget) {
        Require.between("memory", settings.memory(), task.steps(), Integer.MAX_VALUE);
        this.function = function;
        this.settings = settings;
        this.task = task;
        this.random = random;
        given = function;
        gamma = settings.gamma().orElse(task.usualGamma());
        firstRate = settings.learningRate().orElse(task.usualRate());
        exploringSlots = task.exploreShare(settings) * task.trainingSlots();
        updateEverySlots = task.updateEverySlots(settings);
        int capacity = task.capacity(settings);
        replay = new Replay(
                capacity, task.features(), task.actions(), task.rewardsPerEntry(), gamma > 0 || ownTarget.isPresent());
        sampling = ownSampling.map(design -> design.create(capacity)).orElse(null);
        target = ownTarget.orElse(null);
        learner = freshLearner();
        warmUpSlots = episodic() ? 0 : Math.min(WARM_UP_SLOTS, task.trainingSlots() / 10);
        survey = settings.scaleInputs() && function instanceof NetworkQ
                ? new InputScale.Survey(task.features(), task.anySize())
                : null;
    }

    /** The function to act by. From the warm-up to the end of training, it may be the given one's {@link ScaledInputs}. */
    public QFunction function() {
        return function;
    }

    /** Whether any of its training slots are left. */
    public boolean training() {
        return slot < task.trainingSlots();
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
    public void remember(float[] before, int action, double reward, float[] after, LocalView next) {
        if (survey != null) {
            survey.add(before);
        }
        if (action != Environment.NO_ACTION) {
            rewards.add(reward, next.finished());
        } else if (next.finished() && gamma > 0) {
            throw new BadInputException("an episode has finished while user " + next.user() + " was inactive, which"
                    + " this learner cannot learn from; use ppo, or keep the user active with one allowed action");
        }
        if (action != Environment.NO_ACTION || task.steps() > 1) {
            replay.add(before, action, reward, after);
            added(next);
        }
    }

    /** Keeps a slot's transition with what each action would have earned, or NaN for one that was closed. */
    void remember(float[] before, float[] allRewards, float[] after, LocalView next) {
        if (survey != null) {
            survey.add(before);
        }
        float sample = allRewards[slot % allRewards.length];
        if (!Float.isNaN(sample)) {
            rewards.add(sample, next.finished());
        }
        replay.add(before, allRewards, after);
        added(next);
    }

    private void added(LocalView next) {
        replay.keepMask(next);
        if (next.finished()) {
            replay.finish();
        }
        if (sampling != null) {
            sampling.added(replay.newest());
        }
    }

    /**
     * Each user calls this after each training slot. The last one's call ends the slot, with an update and a refresh of
     * the target where they are due.
     */
    public void endSlot() {
        if (++usersDone < task.users()) {
            return;
        }
        usersDone = 0;
        slot++;
        if (survey != null && slot >= warmUpSlots) {
            survey.scale().ifPresent(scale -> learnThrough(new ScaledInputs((NetworkQ) given, scale)));
            survey = null;
        }
        if (slot > warmUpSlots && slot % updateEverySlots == 0) {
            update();
        }
        if (slot % settings.targetEverySlots() == 0) {
            learner.refreshTarget();
        }
        if (!training() && !function.equals(given)) {
            given.setParameters(function.parameters());
            function = given;
        }
    }

    private void update() {
        if (settings.scaleRewards()) {
            learner.standardise((float) rewards.centre(), (float) (1 / rewards.spread(gamma)));
        } else if (episodic()) {
            // Episodes have one length, so centring shifts every action's value alike.
            learner.standardise((float) rewards.centre(), 1);
        }
        double left = settings.decayRate() ? Math.max(0, 1 - (slot - 1.0) / task.trainingSlots()) : 1;
        learner.update(firstRate * left);
    }

    /** Fresh weights suit the scaled inputs as they are, and trained ones are converted. */
    private void learnThrough(ScaledInputs scaled) {
        if (pretrained) {
            scaled.setParameters(given.parameters());
        }
        function = scaled;
        learner = freshLearner();
    }

    private boolean episodic() {
        return task.experience() == QTask.Experience.EPISODES;
    }

    private QLearner freshLearner() {
        var rule = new QLearner.Rule(task.batch(settings), task.steps(), episodic(), (float) gamma, settings.doubleQ());
        return new QLearner(function, replay, rule, random, task.stride(), sampling, target);
    }
}
