package fallow.sensing.detection;

import fallow.experiment.RunContext;
import fallow.sensing.Detection;
import fallow.sensing.Detector;
import fallow.sensing.math.GammaSum;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** T = mean xᴴ Rs (Rs + σ²I)⁻¹ x, the likelihood-ratio test where the signal's covariance Rs and σ² are known. */
public record EstimatorCorrelator() implements Detector {
    @Override
    public String name() {
        return "estimator-correlator";
    }

    @Override
    public Statistic statistic(Detection scenario) {
        SignalModes modes = SignalModes.of(scenario);
        DMatrixRMaj filter = modes.matrixWith(weights(modes));
        return block -> {
            double trace = 0;
            for (int i = 0; i < filter.numRows; i++) {
                for (int j = 0; j < filter.numCols; j++) {
                    trace += filter.get(i, j) * block.real(i, j);
                }
            }
            return trace;
        };
    }

    @Override
    public double threshold(Detection scenario, RunContext run) {
        var noise = new GammaSum(scenario.samples(), weights(SignalModes.of(scenario)));
        return scenario.highestNoise() * noise.exceededWith(scenario.falseAlarm());
    }

    private static double[] weights(SignalModes modes) {
        return Arrays.stream(modes.powers()).map(power -> power / (power + 1)).toArray();
    }
}
