package fallow.sensing.fusion;

import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.math.Kernels;
import fallow.sensing.Energies;
import fallow.sensing.FusionModel;
import fallow.sensing.FusionRule;
import fallow.sensing.Reports;
import fallow.sensing.SensorNetwork;
import fallow.sensing.math.GammaSum;
import fallow.sensing.math.Roc;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.statistics.distribution.BetaDistribution;

/**
 * A hard rule: each sensor votes busy when its energy exceeds a common threshold, and k votes make the channel busy.
 * That is the k-th largest energy against the threshold.
 *
 * @param falseAlarm the fused rate to hold; without it, the threshold is the most accurate on the training reports
 */
public record Vote(Quorum quorum, Optional<Double> falseAlarm) implements FusionRule {
    /** How many votes it takes: one, all, or more than half. */
    public enum Quorum {
        OR,
        AND,
        MAJORITY
    }

    public Vote {
        falseAlarm.ifPresent(rate -> Require.between("falseAlarm", rate, 1e-12, 0.999));
    }

    public Vote falseAlarm(double rate) {
        return new Vote(quorum, Optional.of(rate));
    }

    @Override
    public String name() {
        return quorum.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public FusionModel train(SensorNetwork network, Reports training, RunContext run) {
        int sensors = training.energies().sensors();
        if (falseAlarm.isPresent()) {
            // P(k or more of n votes) is the Beta(k, n − k + 1) distribution function at one sensor's rate.
            int votes = votes(sensors);
            double perSensor =
                    BetaDistribution.of(votes, sensors - votes + 1).inverseCumulativeProbability(falseAlarm.get());
            return against(new GammaSum(network.samples(), 1).exceededWith(perSensor), sensors);
        }
        return against(
                Roc.of(decidingEnergies(training.energies()), training.labels()).bestThreshold(), sensors);
    }

    private FusionModel against(double threshold, int sensors) {
        return energies -> {
            double[] scores = decidingEnergies(energies.from(sensors));
            Arrays.setAll(scores, i -> scores[i] - threshold);
            return scores;
        };
    }

    private int votes(int sensors) {
        return switch (quorum) {
            case OR -> 1;
            case AND -> sensors;
            case MAJORITY -> sensors / 2 + 1;
        };
    }

    private double[] decidingEnergies(Energies energies) {
        if (quorum == Quorum.MAJORITY) {
            double[] deciding = new double[energies.count()];
            for (int i = 0; i < deciding.length; i++) {
                double[] report = energies.report(i);
                Arrays.sort(report);
                deciding[i] = report[report.length - votes(report.length)];
            }
            return deciding;
        }
        float[] extreme = energies.ofSensor(0).clone();
        for (int sensor = 1; sensor < energies.sensors(); sensor++) {
            float[] next = energies.ofSensor(sensor);
            for (int i = 0; i < extreme.length; i++) {
                extreme[i] = quorum == Quorum.OR ? Math.max(extreme[i], next[i]) : Math.min(extreme[i], next[i]);
            }
        }
        return Kernels.widened(extreme);
    }
}
