package fallow.env;

import fallow.input.Require;

/**
 * What one user observes and may do.
 *
 * @param stateSize how many entries at the start of an observation are the system's state, on which its source
 *     defines its learners
 * @param actions actions are the numbers from 0 to below this, which is the same for all seeds
 * @param allowedActions the mask: only so many of the first actions can achieve anything in this seed's draw
 */
public record Spaces(int stateSize, int actions, int allowedActions) {
    private static final int MAX_SIZE = 10_000_000;

    public Spaces {
        Require.between("stateSize", stateSize, 1, MAX_SIZE);
        Require.between("actions", actions, 1, MAX_SIZE);
        Require.between("allowedActions", allowedActions, 1, actions);
    }

    public static Spaces of(int stateSize, int actions) {
        return new Spaces(stateSize, actions, actions);
    }

    /** See {@link Environment#writeObservation}. */
    public int observationSize() {
        return stateSize + actions + 2;
    }
}
