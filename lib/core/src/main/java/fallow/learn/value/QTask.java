package fallow.learn.value;

import fallow.env.AgentContext;
import fallow.env.Spaces;

/**
 * What one Q-function is to learn.
 *
 * @param anySize whether the features may lie outside 0 to 1
 * @param steps the length of the sequences that a recurrent function learns from, and else 1
 * @param users how many share the function
 * @param usualGamma the discount where none is set, and {@code usualRate} the learning rate likewise
 */
public record QTask(
        int features,
        boolean anySize,
        int actions,
        int steps,
        Experience experience,
        int trainingSlots,
        int users,
        double usualGamma,
        double usualRate) {
    /** What the memory holds. */
    public enum Experience {
        /** A stream of slots, each with the reward of the action taken. */
        OWN_ACTIONS,
        /** A stream of slots, each with what every action would have earned. */
        ALL_ACTIONS,
        /** Whole episodes, of one sequence each, after whose end nothing is earned. */
        EPISODES
    }

    /** Beyond so many users, more add nothing to the size of a shared function's memory and batch. */
    private static final int AMPLE_USERS = 32;

    /** For these users, who share the function. */
    public static QTask of(
            AgentContext first, int users, int features, int steps, Experience experience, int trainingSlots) {
        Spaces spaces = first.spaces();
        return new QTask(
                features,
                !spaces.has(Spaces.Trait.UNIT_INPUTS),
                spaces.allowedActions(),
                steps,
                experience,
                trainingSlots,
                users,
                first.suitedGamma(0.9),
                spaces.has(Spaces.Trait.WHOLE_EPISODES) ? 2e-3 : 5e-4);
    }

    /** The replay memory's size. */
    double replayBytes(QSettings settings) {
        return Replay.bytes(capacity(settings), features, anySize, rewardsPerEntry());
    }

    /** How many observations pass through the function in all updates. */
    double rowsInUpdates(QSettings settings) {
        return (double) batch(settings) * steps * trainingSlots / updateEverySlots(settings);
    }

    /** A shared function gets its transitions faster, and so is updated more often, down to every slot. */
    int updateEverySlots(QSettings settings) {
        return Math.max(1, settings.updateEverySlots() / counted());
    }

    /** A wider network needs more sequences to learn from. Users beyond an update in every slot enlarge the batch. */
    int batch(QSettings settings) {
        int alone = steps == 1 ? 32 : Math.max(8, QModel.usualWidth(features, actions) / 8);
        return settings.batch().orElse(alone * Math.max(1, counted() / settings.updateEverySlots()));
    }

    /** Each action must be tried in each state, so a larger problem needs a longer search. */
    double exploreShare(QSettings settings) {
        return settings.exploreShare().orElse(Math.min(0.6, QModel.usualWidth(features, actions) / 160.0));
    }

    int capacity(QSettings settings) {
        if (experience == Experience.EPISODES) {
            return Math.max(steps, settings.memory());
        }
        long wanted = Math.min((long) settings.memory() * counted(), (long) trainingSlots * users);
        return (int) Math.min(Integer.MAX_VALUE, Math.max((long) steps * users, wanted));
    }

    /** How many entries apart one user's slots lie in the memory. */
    int stride() {
        return experience == Experience.EPISODES ? 1 : users;
    }

    int rewardsPerEntry() {
        return experience == Experience.ALL_ACTIONS ? actions : 1;
    }

    /** The settings of a learner of whole episodes are already those for all its users. */
    private int counted() {
        return Math.min(AMPLE_USERS, stride());
    }
}
