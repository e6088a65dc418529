package fallow.sensing.fusion;

import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.sensing.Energies;
import fallow.sensing.FusionModel;
import fallow.sensing.FusionRule;
import fallow.sensing.Reports;
import fallow.sensing.SensorNetwork;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import libsvm.svm_model;
import libsvm.svm_node;
import libsvm.svm_parameter;
import libsvm.svm_problem;

/**
 * A support vector machine with the kernel exp(−γ·|y − y′|²), fitted by LIBSVM and scored in bulk.
 *
 * @param cost the weight C of the hinge loss against the margin
 * @param gamma γ; without it, 1 / (the sum of the sensors' variances)
 * @param decibels whether it sees energies in dB, where one loud sensor cannot drown the others
 */
public record RbfSvm(double cost, Optional<Double> gamma, boolean decibels) implements FusionRule {
    private static final int MAX_REPORTS = 100_000;

    public RbfSvm {
        Require.positive("cost", cost, 1e6);
        gamma.ifPresent(value -> Require.positive("gamma", value, 1e12));
    }

    public RbfSvm cost(double value) {
        return new RbfSvm(value, gamma, decibels);
    }

    public RbfSvm gamma(double value) {
        return new RbfSvm(cost, Optional.of(value), decibels);
    }

    public RbfSvm decibels(boolean wanted) {
        return new RbfSvm(cost, gamma, wanted);
    }

    @Override
    public String name() {
        return "svm-rbf";
    }

    @Override
    public void check(SensorNetwork network, Budget budget) {
        Require.between("for svm-rbf, trainReports", network.trainReports(), 1, MAX_REPORTS);
    }

    @Override
    public double estimatedSeconds(SensorNetwork network, Budget budget) {
        return 1e-9
                * network.trainReports()
                * (budget.shortened(network.testReports()) + 20.0 * network.trainReports());
    }

    /** LIBSVM wants an object for each energy. */
    @Override
    public Footprint footprint(SensorNetwork network, Budget budget) {
        return network.footprint(200, 68);
    }

    @Override
    public FusionModel train(SensorNetwork network, Reports training, RunContext run) {
        return training.trivialModel().orElseGet(() -> inBulk(fit(training, run.progress())));
    }

    svm_model fit(Reports training, Progress progress) {
        Energies seen = training.energies().inDecibelsIf(decibels);
        var problem = new svm_problem();
        problem.l = seen.count();
        problem.y = training.signs();
        problem.x = new svm_node[problem.l][];
        Arrays.setAll(problem.x, i -> nodes(seen.report(i)));
        var settings = new svm_parameter();
        settings.svm_type = svm_parameter.C_SVC;
        settings.kernel_type = svm_parameter.RBF;
        settings.C = cost;
        double variance =
                IntStream.range(0, seen.sensors()).mapToDouble(seen::variance).sum();
        settings.gamma = gamma.orElse(1 / Math.max(variance, Float.MIN_NORMAL));
        settings.eps = 1e-3;
        settings.shrinking = 1;
        settings.cache_size = 100;
        return WatchedSvm.train(problem, settings, progress);
    }

    static svm_node[] nodes(double[] report) {
        var nodes = new svm_node[report.length];
        for (int sensor = 0; sensor < nodes.length; sensor++) {
            nodes[sensor] = new svm_node();
            nodes[sensor].index = sensor + 1;
            nodes[sensor].value = report[sensor];
        }
        return nodes;
    }

    private FusionModel inBulk(svm_model model) {
        var supportVectors =
                new PointSet(model.l, model.SV[0].length, (point, sensor) -> model.SV[point][sensor].value);
        // The library's decision value favours its first label.
        int sign = model.label[0];
        double rho = model.rho[0];
        double[] weights = model.sv_coef[0];
        float width = (float) model.param.gamma;
        return Energies.convertedFor(decibels, seen -> {
            double[] sums = supportVectors.gaussianSums(seen, weights, width);
            Arrays.setAll(sums, i -> sign * (sums[i] - rho));
            return sums;
        });
    }
}
