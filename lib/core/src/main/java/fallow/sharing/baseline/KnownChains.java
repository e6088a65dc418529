package fallow.sharing.baseline;

import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.PrimaryUsers;
import fallow.sharing.Trace;
import fallow.sharing.simulation.DrawnBand;
import fallow.sharing.simulation.Sensed;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The transition matrices for methods that know them: the true ones, or else those counted outside the evaluation. */
public final class KnownChains {
    private static final int COUNTED_SLOTS = 20_000;

    private KnownChains() {}

    /** Policies that follow a rule for the matrices of the coming slot, which may change once. */
    public static IntFunction<Policy> following(DrawnBand drawn, Function<Forecast, IntFunction<Policy>> rule) {
        int changeSlot = drawn.band.primary().changeSlot();
        IntFunction<Policy> first = rule.apply(forecastAt(drawn, 0));
        if (changeSlot > drawn.schedule.slots()) {
            return first;
        }
        IntFunction<Policy> second = rule.apply(forecastAt(drawn, changeSlot));
        return user -> {
            Policy before = first.apply(user);
            Policy after = second.apply(user);
            return new Policy() {
                @Override
                public int act(Observation seen) {
                    return (seen.slot() + 1 < changeSlot ? before : after).act(seen);
                }

                @Override
                public void watch(Observation seen) {
                    (seen.slot() + 1 < changeSlot ? before : after).watch(seen);
                }
            };
        };
    }

    private static Forecast forecastAt(DrawnBand drawn, int slot) {
        return drawn.chainsAt(slot).map(Forecast::of).orElseGet(() -> counted(drawn));
    }

    private static Forecast counted(DrawnBand drawn) {
        Optional<Trace> recording = drawn.band.trace();
        int slots = recording.map(Trace::trainingSlots).orElse(COUNTED_SLOTS);
        PrimaryUsers users = recording.map(trace -> trace.replay(slots - 1)).orElseGet(drawn::primaryUsers);
        var random = drawn.run.random("counted primary users");
        var counts = new TransitionCounts(drawn.size.channels());
        var state = new Sensed(drawn.size.channels(), false);
        boolean[] busy = new boolean[drawn.size.channels()];
        for (int slot = 0; slot < slots; slot++) {
            users.advance(slot, busy, random);
            state.setAll(busy);
            counts.add(state);
        }
        return counts.forecast();
    }
}
