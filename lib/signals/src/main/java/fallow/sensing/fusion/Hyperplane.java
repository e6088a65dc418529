package fallow.sensing.fusion;

import fallow.math.Kernels;
import fallow.sensing.Energies;
import fallow.sensing.FusionModel;
import java.util.Arrays;

/** The score w·y + b. */
final class Hyperplane implements FusionModel {
    private final double[] weights;
    private final double bias;

    Hyperplane(double[] weights, double bias) {
        this.weights = weights;
        this.bias = bias;
    }

    @Override
    public double[] scores(Energies energies) {
        float[] sums = new float[energies.from(weights.length).count()];
        Arrays.fill(sums, (float) bias);
        for (int sensor = 0; sensor < weights.length; sensor++) {
            Kernels.addScaled(sums, (float) weights[sensor], energies.ofSensor(sensor));
        }
        return Kernels.widened(sums);
    }
}
