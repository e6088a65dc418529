package fallow.learn;

import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.input.Require;
import java.util.Arrays;
import java.util.Optional;

/**
 * What one agent's function is shown: its user's last few slots side by side, the newest first. Entries beyond
 * {@link #size} are left as they are, for a learner to add its own.
 *
 * <p>Where a state tells little, a learner without a memory also has the slot of its latest success, while that is
 * recent. In the history alone a success moves to other inputs with each slot, and so what follows from it would have
 * to be learnt anew for each.
 */
public final class Inputs {
    private static final int MAX_HISTORY = 256;
    private static final int RECENT_SLOTS = 8;

    private final boolean seesOutcome;
    private final int slotSize;
    private final int historySize;
    private final boolean keepsSuccess;
    private int slotsSinceSuccess;

    private Inputs(Spaces spaces, boolean seesOutcome, int slots, boolean keepsSuccess) {
        this.seesOutcome = seesOutcome;
        this.keepsSuccess = keepsSuccess;
        slotSize = seesOutcome ? spaces.observationSize() : spaces.stateSize();
        historySize = slots * slotSize;
    }

    /**
     * By a learner's two settings.
     *
     * @param seesOutcome whether a slot is the whole observation, and not the system's state alone
     * @param history if empty, 1 for a learner with a memory, and else as many slots as the system suggests
     */
    public static Inputs of(Spaces spaces, boolean seesOutcome, Optional<Integer> history, boolean hasMemory) {
        Optional<Integer> suggested = spaces.history().filter(slots -> !hasMemory);
        int slots = history.or(() -> suggested).orElse(1);
        return new Inputs(spaces, seesOutcome, slots, slots > 0 && suggested.isPresent());
    }

    /** For the constructor of a learner's settings. */
    public static void check(Optional<Integer> history) {
        history.ifPresent(slots -> Require.between("history", slots, 0, MAX_HISTORY));
    }

    public int size() {
        return historySize + (keepsSuccess ? slotSize : 0);
    }

    /** Writes the inputs of an episode's first slot, which has no past. */
    public void start(LocalView first, float[] into) {
        Arrays.fill(into, 0, size(), 0);
        advance(first, into, into);
    }

    /** Writes the inputs that follow {@code before}, which may be the same array. Call it once after every slot. */
    public void advance(LocalView seen, float[] before, float[] into) {
        if (historySize == 0) {
            return;
        } else if (historySize > slotSize) {
            System.arraycopy(before, 0, into, slotSize, historySize - slotSize);
        }
        if (seesOutcome) {
            seen.writeObservation(into);
        } else {
            seen.writeState(into);
        }
        if (keepsSuccess) {
            keepSuccess(seen.gotThrough(), before, into);
        }
    }

    private void keepSuccess(boolean gotThrough, float[] before, float[] into) {
        slotsSinceSuccess = gotThrough ? 0 : slotsSinceSuccess + 1;
        if (gotThrough) {
            System.arraycopy(into, 0, into, historySize, slotSize);
        } else if (slotsSinceSuccess < RECENT_SLOTS) {
            System.arraycopy(before, historySize, into, historySize, slotSize);
        } else {
            Arrays.fill(into, historySize, size(), 0);
        }
    }
}
