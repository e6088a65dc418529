package fallow.sharing.baseline;

import fallow.sharing.simulation.Sensed;

/** A forecast that follows what is sensed during training. Users who sense alike may share one. */
final class RunningCounts {
    private static final int FIRST_RECOUNT_SLOT = 16;

    Forecast forecast;

    private final Sensed sensed;
    private final TransitionCounts counts;
    private final int trainingSlots;
    private int lastSlot = -1;
    private int recountSlot = FIRST_RECOUNT_SLOT;

    RunningCounts(Sensed sensed, int trainingSlots) {
        this.sensed = sensed;
        this.trainingSlots = trainingSlots;
        counts = new TransitionCounts(sensed.channels);
        forecast = counts.forecast();
    }

    void see(int slot) {
        if (slot == lastSlot || slot > trainingSlots) {
            return;
        }
        lastSlot = slot;
        counts.add(sensed);
        // Ranking is the costly part, so it waits until there is a twentieth more to go on.
        if (slot == recountSlot || slot == trainingSlots) {
            forecast = counts.forecast();
            recountSlot += FIRST_RECOUNT_SLOT + recountSlot / 20;
        }
    }
}
