package fallow.sharing;

/** A forecast that follows what is sensed during training. Users who sense alike may share one. */
final class RunningCounts {
    private static final int FIRST_RECOUNT_SLOT = 16;

    Forecast forecast;

    private final TransitionCounts counts;
    private final int trainingSlots;
    private int lastSlot = -1;
    private int recountSlot = FIRST_RECOUNT_SLOT;

    RunningCounts(int channels, int trainingSlots) {
        this.trainingSlots = trainingSlots;
        counts = new TransitionCounts(channels);
        forecast = counts.forecast();
    }

    void see(Observation seen) {
        if (seen.slot == lastSlot || seen.slot > trainingSlots) {
            return;
        }
        lastSlot = seen.slot;
        counts.add(seen.sensed);
        // Ranking is the costly part, so it waits until there is a twentieth more to go on.
        if (seen.slot == recountSlot || seen.slot == trainingSlots) {
            forecast = counts.forecast();
            recountSlot += FIRST_RECOUNT_SLOT + recountSlot / 20;
        }
    }
}
