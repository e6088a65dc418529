package fallow.measurement;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** A recording as levels in dB, one slot after another. It can be read any number of times. */
interface Slots {
    /**
     * What a reading found besides the levels.
     *
     * @param start when the recording began, as its file spells it, or ""
     * @param grid every hop that was met. Those that {@link Slots#grid()} lacks were skipped
     */
    record Reading(Grid grid, String start, OptionalDouble slotSeconds, List<String> notes) {}

    Path file();

    /** With any that describe it. */
    default List<Path> files() {
        return List.of(file());
    }

    Format format();

    Grid grid();

    /** The same recording on the grid that a reading found. */
    default Slots on(Grid grid) {
        return this;
    }

    /** Hands over each slot's levels, NaN where missing. The array is used again for the next slot. */
    Reading read(Consumer<float[]> slots);
}
