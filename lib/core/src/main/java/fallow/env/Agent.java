package fallow.env;

import fallow.input.BadInputException;
import java.io.Serializable;

/**
 * One user's behaviour. In each slot it is asked to {@link #act} or, with nothing to send, to {@link #watch}, and is
 * then told the {@link #outcome}.
 *
 * @param <V> what it sees: {@link LocalView} in any system, or one system's own kind of view
 */
@FunctionalInterface
public interface Agent<V extends LocalView> {
    /** The action for the coming slot. */
    int act(V seen);

    /** The real number that goes with the action just chosen. It is asked for only where {@link Spaces#amount} is. */
    default double amount(V seen) {
        throw new BadInputException("this method picks from a list of actions, and here each action also needs a real"
                + " amount; use one that gives it, such as ddpg, or list powersMw in place of powerRangeMw");
    }

    default void watch(V seen) {}

    /**
     * Called after every slot, in the evaluation too.
     *
     * @param action {@link Environment#NO_ACTION} where it only watched
     */
    default void outcome(int action, double reward, V next) {}

    /** Called before the first slot of each episode, and so at least once. */
    default void startEpisode(V first) {}

    /** The gradient steps taken, for the column {@code updates}. */
    default long updates() {
        return 0;
    }

    /** All that it has learnt. With {@link #setParameters}, this lets it be saved and train on. */
    default float[] parameters() {
        throw new BadInputException(
                "its agent has nothing to keep or to take to another scenario, as no baseline has; one of your own needs"
                        + " parameters() and setParameters(values)");
    }

    /** Takes what {@link #parameters} gave, before the first slot. */
    default void setParameters(float[] values) {
        throw new BadInputException("an agent that is to be loaded must have setParameters(values)");
    }

    /** Called once at the end of the run, also after an error or an interrupt. */
    default void close() {}

    /** Makes a fresh agent for each user of each run. */
    @FunctionalInterface
    interface Factory extends Serializable {
        Agent<?> agent(AgentContext user);

        /** The scenarios that its agents can run on. */
        default Class<? extends SlottedScenario> system() {
            return SlottedScenario.class;
        }
    }
}
