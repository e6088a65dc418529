package fallow.env;

import fallow.input.Default;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/**
 * What one user observes and may do.
 *
 * @param stateSize how many entries at the start of an observation are the system's state, on which its source
 *     defines its learners
 * @param actions actions are the numbers from 0 to below this, which is the same for all seeds
 * @param allowedActions only so many of the first actions can achieve anything in this seed's draw
 * @param history where one state tells little, over how many slots the rest shows itself
 * @param amount the range of a real number that goes with each action, such as a power, if there is one
 * @param credits how many of the last entries of a state are credits, which built-in learners leave to their pacing
 */
public record Spaces(
        int stateSize,
        int actions,
        int allowedActions,
        Optional<Integer> history,
        Optional<Range> amount,
        @Default("0") int credits,
        @Default("[]") List<Trait> traits) {
    private static final int MAX_SIZE = 10_000_000;

    /** A fact about a problem. It sets nothing, but a learner's defaults may follow it. */
    public enum Trait {
        /** Every entry of a state is from 0 to 1. Otherwise it may be any real number. */
        UNIT_INPUTS,
        /** Meeting another user costs no reward. */
        FREE_CLASHES,
        /** A packet that fails stays with its user, so users who have just met will both send again. */
        RESENDS,
        /** Sending uses up a channel's credit, and the system's views are {@link CreditView}s. */
        CREDITS,
        /** What counts is what a whole episode earns, so that an action may pay only long after it. */
        WHOLE_EPISODES,
        /** An action changes no reward but that of its own slot. */
        NO_AFTEREFFECTS,
        /** Each episode draws the users afresh, so no user differs from another in the long run. */
        USERS_ALIKE
    }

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
        Require.between("credits", credits, 0, stateSize);
        traits = List.copyOf(new TreeSet<>(traits));
    }

    /** A state of so many real numbers, and a choice of so many actions. */
    public static Spaces of(int stateSize, int actions) {
        return new Spaces(stateSize, actions, actions, Optional.empty(), Optional.empty(), 0, List.of());
    }

    public Spaces withAllowedActions(int count) {
        return new Spaces(stateSize, actions, count, history, amount, credits, traits);
    }

    public Spaces withHistory(int slots) {
        return new Spaces(stateSize, actions, allowedActions, Optional.of(slots), amount, credits, traits);
    }

    public Spaces withAmount(double least, double most) {
        return new Spaces(
                stateSize, actions, allowedActions, history, Optional.of(new Range(least, most)), credits, traits);
    }

    public Spaces withCredits(int count) {
        return new Spaces(stateSize, actions, allowedActions, history, amount, count, traits);
    }

    public Spaces with(Trait trait) {
        return with(trait, true);
    }

    public Spaces with(Trait trait, boolean holds) {
        List<Trait> changed = new ArrayList<>(traits);
        changed.remove(trait);
        if (holds) {
            changed.add(trait);
        }
        return new Spaces(stateSize, actions, allowedActions, history, amount, credits, changed);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** See {@link Environment#writeObservation}. */
    public int observationSize() {
        return stateSize + actions + 2;
    }
}
