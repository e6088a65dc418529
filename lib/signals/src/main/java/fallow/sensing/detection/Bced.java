package fallow.sensing.detection;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.sensing.Detection;
import fallow.sensing.Detector;

/**
 * Blindly combined energy detection: T = largest over mean eigenvalue of the sample covariance. T does not change with
 * the noise power, so BCED has no SNR wall. It finds only signals that are correlated across antennas or in time.
 *
 * @param smoothing how many successive samples of each antenna are stacked, to see correlation in time
 */
public record Bced(int smoothing) implements Detector {
    public Bced {
        Require.between("smoothing", smoothing, 1, Detection.MAX_ANTENNAS);
    }

    public Bced smoothing(int samples) {
        return new Bced(samples);
    }

    @Override
    public String name() {
        return "bced";
    }

    @Override
    public Statistic statistic(Detection scenario) {
        // A silent block has no direction that stands out.
        return block -> block.meanPower() == 0 ? 1 : block.eigenvalues()[0] / block.meanPower();
    }

    @Override
    public double threshold(Detection scenario, RunContext run) {
        return Trials.simulatedThreshold(this, scenario, run, 1);
    }

    @Override
    public void check(Detection scenario, Budget budget) {
        if (scenario.antennas() * smoothing == 1) {
            throw new BadInputException("antennas is 1, which leaves bced one eigenvalue and nothing to compare it"
                    + " with; it needs 2 or more antennas, or a smoothing of 2 or more");
        }
        Require.between("antennas × smoothing", scenario.antennas() * smoothing, 2, Detection.MAX_ANTENNAS);
        if (scenario.samples() <= smoothing) {
            throw Require.refusal("samples", scenario.samples(), "above bced's smoothing, " + smoothing);
        }
    }

    @Override
    public double estimatedSeconds(Detection scenario, Budget budget) {
        return 2e-5 * budget.shortened(scenario.trials());
    }
}
