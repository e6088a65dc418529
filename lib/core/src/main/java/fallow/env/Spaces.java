package fallow.env;

import fallow.input.Require;
import java.util.Optional;

/**
 * What one user observes and may do. Every entry of an observation is from 0 to 1.
 *
 * @param stateSize how many entries at the start of an observation are the system's state, on which its source
 *     defines its learners
 * @param actions actions are the numbers from 0 to below this, which is the same for all seeds
 * @param allowedActions the mask: only so many of the first actions can achieve anything in this seed's draw
 * @param history where one state tells little, how many slots a learner without a memory should see
 * @param amount the range of a real number that goes with each action, such as a power, if there is one
 */
public record Spaces(
        int stateSize, int actions, int allowedActions, Optional<Integer> history, Optional<Range> amount) {
    private static final int MAX_SIZE = 10_000_000;

    /** Both ends are allowed. */
    public record Range(double least, double most) {
        public Range {
            Require.between("the least amount", least, -Double.MAX_VALUE, most);
        }

        /** The amount that lies this share of the way from the least to the most. */
        public double at(double share) {
            return clamp(least + share * (most - least));
        }

        public double clamp(double amount) {
            return Math.max(least, Math.min(most, amount));
        }
    }

    public Spaces {
        Require.between("stateSize", stateSize, 1, MAX_SIZE);
        Require.between("actions", actions, 1, MAX_SIZE);
        Require.between("allowedActions", allowedActions, 1, actions);
        history.ifPresent(slots -> Require.between("history", slots, 1, MAX_SIZE / stateSize));
    }

    public Spaces(int stateSize, int actions, int allowedActions) {
        this(stateSize, actions, allowedActions, Optional.empty(), Optional.empty());
    }

    public static Spaces of(int stateSize, int actions) {
        return new Spaces(stateSize, actions, actions);
    }

    /** See {@link Environment#writeObservation}. */
    public int observationSize() {
        return stateSize + actions + 2;
    }
}
