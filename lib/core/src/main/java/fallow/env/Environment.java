package fallow.env;

import fallow.input.Require;
import java.util.Arrays;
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

    int lastAction(int user);

    /** What the user earned in the last slot. */
    double reward(int user);

    /** Whether the user's transmission in the last slot got through. */
    boolean gotThrough(int user);

    /** Whether another user was on the channel that this one used in the last slot. */
    boolean metAnother(int user);

    /** What learners take from their reward in training when they {@link #metAnother}, unless they are set otherwise. */
    default double usualClashPenalty() {
        return 0;
    }

    /** Whether the last slot was the end of an episode, after which all memories are emptied. */
    default boolean ended() {
        return false;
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
        Spaces spaces = spaces(user);
        int size = spaces.observationSize();
        writeState(user, into);
        Arrays.fill(into, spaces.stateSize(), size, 0);
        if (lastAction(user) != NO_ACTION) {
            into[spaces.stateSize() + lastAction(user)] = 1;
        }
        into[size - 2] = gotThrough(user) ? 1 : 0;
        into[size - 1] = metAnother(user) ? 1 : 0;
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
