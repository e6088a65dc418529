package fallow.env;

import fallow.input.Require;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * A simulator, which moves on by one slot when it is given everyone's actions. It calls no agent, and a step allocates
 * nothing. For one seed, all that does not depend on the actions is the same, whoever acts.
 *
 * <pre>{@code
 * var env = band.environment(1);
 * env.observation(0);
 * env.step(3, 0);
 * env.reward(0);
 * }</pre>
 */
public interface Environment extends RewardBroadcast {
    /** The last action of a user that was not active, or before the first slot of an episode. */
    int NO_ACTION = -1;

    /** Starts again at slot 0, with all that a seed draws: positions, channels and every random stream. */
    void reset(long seed);

    /** Starts the next episode of the same seed, once one has {@link #ended}. */
    default void nextEpisode() {}

    /** Plays one slot, given an action for each user. Those of users that are not active are ignored. */
    void step(int... actions);

    /** The same with each user's {@link Spaces#amount}, which is ignored where there is none. */
    default void step(int[] actions, double[] amounts) {
        step(actions);
    }

    int users();

    Spaces spaces(int user);

    Schedule schedule();

    /** The slots played since {@link #reset}. */
    int slot();

    /** Whether the user has something to send in the coming slot. */
    default boolean active(int user) {
        return true;
    }

    /** The mask: whether the user may take this action in the coming slot. At least one must be allowed. */
    default boolean allowed(int user, int action) {
        return true;
    }

    /** Whether the mask leaves all of {@link Spaces#allowedActions}. Override it only to answer sooner. */
    default boolean allAllowed(int user) {
        for (int action = spaces(user).allowedActions() - 1; action >= 0; action--) {
            if (!allowed(user, action)) {
                return false;
            }
        }
        return true;
    }

    int lastAction(int user);

    /** What the user earned in the last slot. */
    double reward(int user);

    /** Whether the user's transmission in the last slot got through. */
    boolean gotThrough(int user);

    /** Whether another user was on the channel that this one used in the last slot. */
    boolean metAnother(int user);

    /** Whether the last slot was the end of an episode, after which all memories are emptied. */
    default boolean ended() {
        return false;
    }

    /**
     * Whether the episode has {@link #ended} for good, at a goal or a failure, so that nothing is earned after it. If
     * not, it was only cut off. By default, those that end when the schedule's episodes do were cut off.
     */
    default boolean finished() {
        return ended() && slot() % schedule().episodeSlots() != 0;
    }

    /**
     * For agents that learn no more: moves on towards the evaluation, as far as that leaves no trace in it. The
     * evaluation is then of the same slots as those of methods that train.
     */
    default void skipTraining() {}

    /** What an agent gets when it asks for a {@link AgentContext#capability}. */
    default <T> Optional<T> offer(Class<T> type) {
        return Optional.of(this).filter(type::isInstance).map(type::cast);
    }

    /** Whether the {@link #schedule} is used up, which cuts the episode wherever it is. */
    default boolean cut() {
        return slot() >= schedule().slots();
    }

    /** Writes the first {@link Spaces#stateSize} entries of the user's observation. */
    void writeState(int user, float[] into);

    /**
     * Writes what the user knows as it chooses for the coming slot: the system's state, then its own last action as
     * one 1 among 0s, whether it got through, and whether it met another user.
     */
    default void writeObservation(int user, float[] into) {
        writeState(user, into);
        LocalView.writeOutcome(this, user, into, spaces(user).stateSize());
    }

    /** The same in a new array. */
    default float[] observation(int user) {
        var observation = new float[spaces(user).observationSize()];
        writeObservation(user, observation);
        return observation;
    }

    @Override
    default double sumOfRewards() {
        double sum = 0;
        for (int user = 0; user < users(); user++) {
            sum += reward(user);
        }
        return sum;
    }

    /** All that an agent is shown of this environment, until the next {@link #reset}. */
    default LocalView view(int user, RandomGenerator random) {
        return new LocalView(this, user, random);
    }

    /** A fresh tracker of this system's own result columns, until the next {@link #reset}. */
    Tracker columns();

    /**
     * For the contract check: until the next {@link #reset}, falsifies all that the scenario hides from the users. That
     * makes no difference to a method that keeps to what it may see.
     *
     * @return whether anything is hidden
     */
    default boolean falsifyUnseen() {
        return false;
    }

    /** For {@link #step}: refuses a wrong number of actions, or an active user's action from outside its space. */
    default void requireValid(int[] actions, int least) {
        if (actions.length != users()) {
            throw Require.refusal("the number of actions", actions.length, users() + ", one for each user");
        }
        for (int user = 0; user < actions.length; user++) {
            if (active(user)
                    && (actions[user] < least || actions[user] >= spaces(user).actions())) {
                throw Require.refusal(
                        "the action of user " + user + " after slot " + slot(),
                        actions[user],
                        "from " + least + " to " + (spaces(user).actions() - 1));
            }
        }
    }
}
