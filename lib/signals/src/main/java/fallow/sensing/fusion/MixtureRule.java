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
import java.util.Optional;

/**
 * A Gaussian mixture fitted to unlabelled reports by expectation maximisation. The score is the log odds against the
 * component of lowest energy. It works in dB, where the owners' pattern moves a report's mean and leaves its spread
 * alone, so all components share one diagonal covariance.
 *
 * @param clusters the most components; without it, one per on/off pattern of the owners, up to 16
 */
public record MixtureRule(Optional<Integer> clusters) implements FusionRule {
    private static final int MOST_OWNERS_TOLD_APART = 4;

    public MixtureRule {
        clusters.ifPresent(count -> Require.between("clusters", count, 2, Clusters.MAX_CLUSTERS));
    }

    public MixtureRule clusters(int count) {
        return new MixtureRule(Optional.of(count));
    }

    @Override
    public String name() {
        return "gmm";
    }

    @Override
    public void check(SensorNetwork network, Budget budget) {
        Clusters.check(name(), network, clustersFor(network));
    }

    @Override
    public Footprint footprint(SensorNetwork network, Budget budget) {
        return network.footprint(150 + 3.0 * Double.BYTES * clustersFor(network), 2 * Double.BYTES);
    }

    @Override
    public FusionModel train(SensorNetwork network, Reports training, RunContext run) {
        var mixture = new MixtureFitter(training.energies().inDecibelsIf(true), network.samples(), run)
                .fit(clustersFor(network));
        return Energies.convertedFor(true, mixture::oddsAgainstLowest);
    }

    private int clustersFor(SensorNetwork network) {
        return clusters.orElse(1 << Math.min(network.owners().size(), MOST_OWNERS_TOLD_APART));
    }
}
