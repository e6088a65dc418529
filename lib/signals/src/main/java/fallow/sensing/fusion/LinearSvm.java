package fallow.sensing.fusion;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.sensing.Energies;
import fallow.sensing.FusionModel;
import fallow.sensing.FusionRule;
import fallow.sensing.Reports;
import fallow.sensing.SensorNetwork;
import java.util.Arrays;

/**
 * A linear support vector machine with squared hinge loss, fitted by LIBLINEAR on standardised energies.
 *
 * @param cost the weight C of the loss against the margin
 * @param decibels whether it sees energies in dB
 */
public record LinearSvm(double cost, boolean decibels) implements FusionRule {
    private static final double TOLERANCE = 1e-3;

    static {
        Linear.disableDebugOutput();
    }

    public LinearSvm {
        Require.positive("cost", cost, 1e6);
    }

    public LinearSvm cost(double value) {
        return new LinearSvm(value, decibels);
    }

    public LinearSvm decibels(boolean wanted) {
        return new LinearSvm(cost, wanted);
    }

    @Override
    public String name() {
        return "svm-linear";
    }

    /** LIBLINEAR wants an object for each energy. */
    @Override
    public Footprint footprint(SensorNetwork network, Budget budget) {
        return network.footprint(200, 68);
    }

    @Override
    public FusionModel train(SensorNetwork network, Reports training, RunContext run) {
        return training.trivialModel().orElseGet(() -> fit(training));
    }

    private FusionModel fit(Reports training) {
        Energies seen = training.energies().inDecibelsIf(decibels);
        int sensors = seen.sensors();
        double[] means = new double[sensors];
        double[] scales = new double[sensors];
        Arrays.setAll(means, seen::mean);
        Arrays.setAll(scales, sensor -> seen.variance(sensor) > 0 ? 1 / Math.sqrt(seen.variance(sensor)) : 0);

        var problem = new Problem();
        problem.l = seen.count();
        problem.n = sensors + 1;
        problem.bias = 1;
        problem.y = training.signs();
        problem.x = new Feature[problem.l][problem.n];
        for (int i = 0; i < problem.l; i++) {
            for (int sensor = 0; sensor < sensors; sensor++) {
                double standard = (seen.ofSensor(sensor)[i] - means[sensor]) * scales[sensor];
                problem.x[i][sensor] = new FeatureNode(sensor + 1, standard);
            }
            problem.x[i][sensors] = new FeatureNode(problem.n, problem.bias);
        }
        Model model = Linear.train(problem, new Parameter(SolverType.L2R_L2LOSS_SVC, cost, TOLERANCE));

        // The library's weights favour its first label, and apply to standardised energies.
        int sign = model.getLabels()[0];
        double[] weights = new double[sensors];
        double bias = sign * model.getFeatureWeights()[sensors];
        for (int sensor = 0; sensor < sensors; sensor++) {
            weights[sensor] = sign * model.getFeatureWeights()[sensor] * scales[sensor];
            bias -= weights[sensor] * means[sensor];
        }
        return Energies.convertedFor(decibels, new Hyperplane(weights, bias));
    }
}
