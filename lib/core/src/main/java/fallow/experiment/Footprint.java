package fallow.experiment;

import fallow.input.BadInputException;

/**
 * A guess at the memory that some work takes.
 *
 * @param settingsToLower what a user can lower to make it fit
 */
public record Footprint(double bytes, String settingsToLower) {
    public static final Footprint SMALL = new Footprint(0, "");

    /** The rest of the heap is left to results, and to the garbage collector, which crawls in a full one. */
    private static final double USABLE_SHARE = 0.8;

    /** Refuses a method whose one run would not fit in Java's heap. */
    public void requireFitsOneRun(String method) {
        requireFits("one run of " + method);
    }

    void requireFits(String work) {
        if (timesInHeap() < 1) {
            throw new BadInputException(
                    work + " would take about " + Math.round(bytes / USABLE_SHARE / 1e6) + " MB, and Java may use "
                            + Runtime.getRuntime().maxMemory() / 1_000_000 + " MB; lower " + settingsToLower);
        }
    }

    int timesInHeap() {
        return (int) (USABLE_SHARE * Runtime.getRuntime().maxMemory() / bytes);
    }
}
