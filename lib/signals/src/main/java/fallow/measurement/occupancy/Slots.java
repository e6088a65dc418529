package fallow.measurement.occupancy;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** A recording as levels in dB, one slot after another. It can be read any number of times. */
public interface Slots {
    /**
     * What a reading found besides the levels.
     *
     * @param grid every hop that was met. Those that {@link Slots#grid()} lacks were skipped
     * @param start when the recording began, as its file spells it, or ""
     */
    record Reading(Grid grid, String start, OptionalDouble slotSeconds, List<String> notes) {}

    /** The file with the data, and then any that describes it. */
    List<Path> files();

    Grid grid();

    /** The same recording on the grid that a reading found. */
    default Slots on(Grid grid) {
        return this;
    }

    /** Whether the levels are of real samples, such as audio, in which a receiver's passband may lie anywhere. */
    default boolean real() {
        return false;
    }

    /** Whether each hop is known to be one tuning of a receiver, which may have a spike at its centre. */
    default boolean tuned() {
        return true;
    }

    /** Into how many bins on each side a signal is known to leak. */
    default int leakBins() {
        return 0;
    }

    /** Hands over each slot's levels, NaN where missing. The array is used again for the next slot. */
    Reading read(Consumer<float[]> slots);
}
