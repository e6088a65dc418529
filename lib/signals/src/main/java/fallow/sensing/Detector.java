package fallow.sensing;

import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.sensing.detection.Trials;
import java.io.Serializable;

/** Declares a signal present when a statistic of one block of samples exceeds a threshold. */
public interface Detector extends Method<Detection> {
    /** Larger where a signal is likelier. The block's powers are in units of the believed noise power. */
    @FunctionalInterface
    interface Statistic extends Serializable {
        double of(SampleCovariance block);
    }

    Statistic statistic(Detection scenario);

    /** How many successive samples of each antenna are stacked into one vector. */
    default int smoothing() {
        return 1;
    }

    /** The level that noise exceeds at the scenario's rate. By default, simulated at both ends of the noise range. */
    default double threshold(Detection scenario, RunContext run) {
        double highest = scenario.highestNoise();
        return highest == 1
                ? Trials.simulatedThreshold(this, scenario, run, 1)
                : Trials.simulatedThreshold(this, scenario, run, highest, 1 / highest);
    }

    /** A simulated threshold keeps two copies of two statistics a trial. */
    @Override
    default Footprint footprint(Detection scenario, Budget budget) {
        return new Footprint(4.0 * Double.BYTES * budget.shortened(scenario.trials()), "trials");
    }

    @Override
    default Outcome run(Detection scenario, RunContext run) {
        return Trials.run(this, scenario, run);
    }
}
