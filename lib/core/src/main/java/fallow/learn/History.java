package fallow.learn;

import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.input.Require;
import java.util.Arrays;
import java.util.Optional;

/**
 * The built-in learners' inputs: the user's last few slots side by side, the newest first.
 *
 * <p>Where a state tells little, a learner without a memory also has the slot of its latest success, while that is
 * recent. In the history alone a success moves to other inputs with each slot, and so what follows from it would have
 * to be learnt anew for each.
 *
 * <p>{@link Spaces#credits} are left out. They would make every state a new one, and {@link Pacing} looks after them.
 */
public final class History implements Inputs {
    private static final int MAX_SLOTS = 256;
    private static final int RECENT_SLOTS = 8;

    /** What it holds. The latest success is kept for {@code successSlots}, or not at all where that is 0. */
    public record Layout(boolean seesOutcome, int slots, int successSlots) {}

    private final boolean seesOutcome;
    private final int slotSize;
    private final int historySize;
    private final boolean keepsSuccess;
    private final int credits;
    private final int firstCredit;
    private final float[] withCredits;
    private int slotsSinceSuccess;

    private History(Spaces spaces, boolean seesOutcome, int slots, boolean keepsSuccess) {
        this.seesOutcome = seesOutcome;
        this.keepsSuccess = keepsSuccess;
        credits = spaces.credits();
        firstCredit = spaces.stateSize() - credits;
        slotSize = (seesOutcome ? spaces.observationSize() : spaces.stateSize()) - credits;
        withCredits = new float[credits == 0 ? 0 : slotSize + credits];
        historySize = slots * slotSize;
    }

    /**
     * By a learner's two settings.
     *
     * @param seesOutcome whether a slot is the whole observation, and not the system's state alone. If empty, it is
     *     where failed packets are sent again: users who cannot tell that they have just met would meet for ever
     * @param slots if empty, 1 for a learner with a memory, and else {@link Spaces#history}
     */
    public static History of(Spaces spaces, Optional<Boolean> seesOutcome, Optional<Integer> slots, boolean hasMemory) {
        Optional<Integer> needed = spaces.history().filter(unused -> !hasMemory);
        int count = slots.or(() -> needed).orElse(1);
        return new History(
                spaces, seesOutcome.orElse(spaces.has(Spaces.Trait.RESENDS)), count, count > 0 && needed.isPresent());
    }

    /** For the constructor of a learner's settings. */
    public static void check(Optional<Integer> slots) {
        slots.ifPresent(count -> Require.between("history", count, 0, MAX_SLOTS));
    }

    /** Has the results show it, where it holds more than one observation does. */
    public History notedFor(AgentContext user) {
        if (size() > slotSize) {
            user.noteAid("history " + historySize / slotSize);
        }
        return this;
    }

    public Layout layout() {
        return new Layout(seesOutcome, historySize / slotSize, keepsSuccess ? RECENT_SLOTS : 0);
    }

    @Override
    public int size() {
        return historySize + (keepsSuccess ? slotSize : 0);
    }

    @Override
    public void advance(LocalView seen, float[] into) {
        if (historySize == 0) {
            return;
        } else if (historySize > slotSize) {
            System.arraycopy(into, 0, into, slotSize, historySize - slotSize);
        }
        if (credits == 0) {
            write(seen, into);
        } else {
            write(seen, withCredits);
            System.arraycopy(withCredits, 0, into, 0, firstCredit);
            System.arraycopy(withCredits, firstCredit + credits, into, firstCredit, slotSize - firstCredit);
        }
        if (keepsSuccess) {
            keepSuccess(seen.gotThrough(), into);
        }
    }

    private void write(LocalView seen, float[] into) {
        if (seesOutcome) {
            seen.writeObservation(into);
        } else {
            seen.writeState(into);
        }
    }

    private void keepSuccess(boolean gotThrough, float[] into) {
        slotsSinceSuccess = gotThrough ? 0 : slotsSinceSuccess + 1;
        if (gotThrough) {
            System.arraycopy(into, 0, into, historySize, slotSize);
        } else if (slotsSinceSuccess >= RECENT_SLOTS) {
            Arrays.fill(into, historySize, size(), 0);
        }
    }

    /** See {@link Strategy#withHistory}. */
    record Last(int history) implements Inputs.Design {
        Last {
            Require.between("history", history, 1, MAX_SLOTS);
        }

        @Override
        public Inputs create(Spaces spaces) {
            return of(spaces.withCredits(0), Optional.of(false), Optional.of(history), false);
        }
    }
}
