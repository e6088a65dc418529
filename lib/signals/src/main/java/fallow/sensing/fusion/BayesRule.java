package fallow.sensing.fusion;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.math.Kernels;
import fallow.sensing.FusionModel;
import fallow.sensing.FusionRule;
import fallow.sensing.Reports;
import fallow.sensing.SensorNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The exact log odds of a busy channel, from the scenario itself: no rule has a better accuracy or ROC. Against an idle
 * channel, an on/off pattern with mean energies μ has log-likelihood ratio samples · Σ (y·(1 − 1/μ) − ln μ).
 */
public record BayesRule() implements FusionRule {
    private static final int MAX_OWNERS = 12;

    @Override
    public String name() {
        return "bayes";
    }

    @Override
    public void check(SensorNetwork network, Budget budget) {
        if (network.owners().size() > MAX_OWNERS) {
            throw Require.refusal(
                    "the number of owners",
                    network.owners().size(),
                    "at most " + MAX_OWNERS + " for bayes, which sums over every on/off pattern");
        }
    }

    @Override
    public FusionModel train(SensorNetwork network, Reports training, RunContext run) {
        double active = network.activeProbability();
        if (active == 0 || active == 1) {
            return FusionModel.perReport(report -> active == 1 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
        }
        double[][] snrs = network.snrs();
        List<Hyperplane> patterns = new ArrayList<>();
        for (int pattern = 1; pattern < 1 << snrs.length; pattern++) {
            double[] weights = new double[network.sensors().size()];
            double bias = Integer.bitCount(pattern) * Math.log(active / (1 - active));
            for (int sensor = 0; sensor < weights.length; sensor++) {
                double snr = 0;
                for (int owner = 0; owner < snrs.length; owner++) {
                    snr += (pattern >> owner & 1) * snrs[owner][sensor];
                }
                weights[sensor] = network.samples() * snr / (1 + snr);
                bias -= network.samples() * Math.log1p(snr);
            }
            patterns.add(new Hyperplane(weights, bias));
        }
        return energies -> {
            double[] odds = patterns.get(0).scores(energies);
            for (Hyperplane pattern : patterns.subList(1, patterns.size())) {
                double[] more = pattern.scores(energies);
                Arrays.setAll(odds, i -> Kernels.logOfSum(odds[i], more[i]));
            }
            return odds;
        };
    }
}
