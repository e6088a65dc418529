package fallow.access;

import fallow.experiment.Curve;
import java.util.Map;

/** All the users of a run, after any training. They start afresh when an episode has no slots yet. */
@FunctionalInterface
public interface Senders {
    /** Sets each user's action for the episode's next slot. */
    void choose(AccessEpisode episode, int[] actions);

    /** The learning curves of their training, by metric. */
    default Map<String, Curve> curves() {
        return Map.of();
    }
}
