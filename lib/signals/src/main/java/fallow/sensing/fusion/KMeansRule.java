package fallow.sensing.fusion;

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
import java.util.List;

/**
 * K-means on unlabelled reports. The channel is idle when the nearest centre is the one of lowest energy.
 *
 * @param decibels whether it sees energies in dB, where every cluster has the same spread, as K-means assumes
 */
public record KMeansRule(int clusters, boolean decibels) implements FusionRule {
    public KMeansRule {
        Require.between("clusters", clusters, 2, Clusters.MAX_CLUSTERS);
    }

    public KMeansRule clusters(int count) {
        return new KMeansRule(count, decibels);
    }

    public KMeansRule decibels(boolean wanted) {
        return new KMeansRule(clusters, wanted);
    }

    @Override
    public String name() {
        return "kmeans";
    }

    @Override
    public void check(SensorNetwork network, Budget budget) {
        Clusters.check(name(), network, clusters);
    }

    @Override
    public Footprint footprint(SensorNetwork network, Budget budget) {
        return network.footprint(150, Double.BYTES);
    }

    @Override
    public FusionModel train(SensorNetwork network, Reports training, RunContext run) {
        List<double[]> centres = Clusters.centres(training.energies().inDecibelsIf(decibels), clusters, run);
        List<Hyperplane> borders = centres.stream()
                .skip(1)
                .map(busy -> between(centres.get(0), busy))
                .toList();
        return Energies.convertedFor(decibels, seen -> {
            double[] lead = borders.get(0).scores(seen);
            for (Hyperplane border : borders.subList(1, borders.size())) {
                double[] other = border.scores(seen);
                Arrays.setAll(lead, i -> Math.max(lead[i], other[i]));
            }
            return lead;
        });
    }

    /** |y − idle|² − |y − busy|². */
    private static Hyperplane between(double[] idle, double[] busy) {
        double[] weights = new double[idle.length];
        double bias = 0;
        for (int sensor = 0; sensor < weights.length; sensor++) {
            weights[sensor] = 2 * (busy[sensor] - idle[sensor]);
            bias += idle[sensor] * idle[sensor] - busy[sensor] * busy[sensor];
        }
        return new Hyperplane(weights, bias);
    }
}
