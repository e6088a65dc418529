package fallow.env;

import fallow.experiment.Curve;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * Watches one run, and gives result columns. Training is cut into stretches, each of which gives a point of the
 * columns' learning curves. The evaluation is the last stretch, and gives the columns themselves.
 */
public interface Tracker {
    /** Called after every slot. */
    void observe(Environment environment);

    /** The columns' values for the stretch that ends now. They have the same names each time, and NaN for none. */
    Map<String, Double> endStretch();

    /** Any further curves, asked for after the last stretch. */
    default Map<String, Curve> curves() {
        return Map.of();
    }

    /** Makes a fresh tracker for each run. */
    @FunctionalInterface
    interface Factory extends Serializable {
        Tracker create();
    }

    /** A number that describes the last slot, or NaN to leave that slot out. */
    @FunctionalInterface
    interface SlotValue extends Serializable {
        double of(Environment environment);
    }

    /** Several trackers as one. */
    static Tracker all(List<Tracker> trackers) {
        return trackers.size() == 1 ? trackers.get(0) : new Trackers(trackers);
    }

    /** One column: the mean of a value over the slots. */
    static Tracker mean(String column, SlotValue value) {
        return new Tracker() {
            private double sum;
            private long slots;

            @Override
            public void observe(Environment environment) {
                double now = value.of(environment);
                if (!Double.isNaN(now)) {
                    sum += now;
                    slots++;
                }
            }

            @Override
            public Map<String, Double> endStretch() {
                double mean = sum / slots;
                sum = 0;
                slots = 0;
                return Map.of(column, mean);
            }
        };
    }
}
