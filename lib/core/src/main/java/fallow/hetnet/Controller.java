package fallow.hetnet;

import fallow.experiment.Curve;
import java.util.Map;

/** A method at work on one deployment, after any training. */
@FunctionalInterface
public interface Controller {
    /** Makes the users' requests for the next slot. */
    void request(Downlink downlink);

    /** The learning curves of its training, by metric. */
    default Map<String, Curve> curves() {
        return Map.of();
    }
}
