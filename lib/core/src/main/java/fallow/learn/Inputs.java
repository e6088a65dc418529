package fallow.learn;

import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.input.Require;
import java.util.Arrays;
import java.util.Optional;

/**
 * What a learner's function is shown: the user's last few slots side by side, the newest first. Entries beyond
 * {@link #size} are left as they are, for a learner to add its own.
 *
 * @param seesOutcome whether a slot is the whole observation, and not the system's state alone
 */
public record Inputs(Spaces spaces, boolean seesOutcome, int slots) {
    private static final int MAX_HISTORY = 256;

    /**
     * By a learner's two settings. Without a {@code history}, one that has no memory of its own gets as many slots as
     * the system suggests.
     */
    public static Inputs of(Spaces spaces, boolean seesOutcome, Optional<Integer> history, boolean hasMemory) {
        return new Inputs(spaces, seesOutcome, history.orElse(hasMemory ? 1 : spaces.history()));
    }

    /** For the constructor of a learner's settings. */
    public static void check(Optional<Integer> history) {
        history.ifPresent(slots -> Require.between("history", slots, 1, MAX_HISTORY));
    }

    public int size() {
        return slots * slotSize();
    }

    /** Writes the inputs of an episode's first slot, which has no past. */
    public void start(LocalView first, float[] into) {
        Arrays.fill(into, 0, size(), 0);
        advance(first, into, into);
    }

    /** Writes the inputs that follow {@code before}, which may be the same array. Call it once after every slot. */
    public void advance(LocalView seen, float[] before, float[] into) {
        if (slots > 1) {
            System.arraycopy(before, 0, into, slotSize(), size() - slotSize());
        }
        if (seesOutcome) {
            seen.writeObservation(into);
        } else {
            seen.writeState(into);
        }
    }

    private int slotSize() {
        return seesOutcome ? spaces.observationSize() : spaces.stateSize();
    }
}
