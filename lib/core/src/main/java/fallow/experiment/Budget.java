package fallow.experiment;

import fallow.input.Default;
import fallow.input.Require;
import java.util.Optional;

/**
 * How long to train and evaluate. What is empty is left to each system.
 *
 * @param quick whether to cut all lengthy work to a twentieth, as {@code render --quick} does
 * @param divisor by which all lengthy work is cut besides; above 1 only in the early rounds of tuning
 */
public record Budget(
        Optional<Integer> slots,
        Optional<Integer> evalSlots,
        boolean quick,
        @Default("1") int divisor) {
    public static final int MAX_SLOTS = 1_000_000_000;
    private static final int QUICK_DIVISOR = 20;

    public Budget {
        slots.ifPresent(count -> Require.between("slots", count, 0, MAX_SLOTS));
        evalSlots.ifPresent(count -> Require.between("evalSlots", count, 0, MAX_SLOTS));
        Require.between("divisor", divisor, 1, MAX_SLOTS / QUICK_DIVISOR);
    }

    public Budget(Optional<Integer> slots, Optional<Integer> evalSlots, boolean quick) {
        this(slots, evalSlots, quick, 1);
    }

    public static Budget standard() {
        return new Budget(Optional.empty(), Optional.empty(), Host.current().quick());
    }

    public int trainingSlots(int usual) {
        return shortened(slots.orElse(usual));
    }

    public int evaluationSlots(int usual) {
        return shortened(evalSlots.orElse(usual));
    }

    /** The {@link Scenario#caveat} of a system that has no slots, and whose runs' length these settings give. */
    public Optional<String> withoutSlots(String settings) {
        return slots.or(() -> evalSlots)
                .map(unused -> "This scenario has no slots, so their number is not used; it has " + settings + ".");
    }

    /** Any count of lengthy work, such as trials or epochs: itself, or less in a quick run or an early trial. */
    public int shortened(int count) {
        int parts = divisor * (quick ? QUICK_DIVISOR : 1);
        return (int) ((count + parts - 1L) / parts);
    }

    Budget dividedBy(int parts) {
        return new Budget(slots, evalSlots, quick, parts);
    }
}
