package fallow.sensing.fusion;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.sensing.Energies;
import fallow.sensing.FusionModel;
import fallow.sensing.FusionRule;
import fallow.sensing.Reports;
import fallow.sensing.SensorNetwork;
import java.util.Arrays;

/**
 * Busy when more than half of the nearest training reports, by Euclidean distance, were busy.
 *
 * @param decibels whether it sees energies in dB
 */
public record NearestNeighbours(int neighbours, boolean decibels) implements FusionRule {
    public NearestNeighbours {
        Require.between("neighbours", neighbours, 1, 1000);
    }

    public NearestNeighbours neighbours(int count) {
        return new NearestNeighbours(count, decibels);
    }

    public NearestNeighbours decibels(boolean wanted) {
        return new NearestNeighbours(neighbours, wanted);
    }

    @Override
    public String name() {
        return "knn";
    }

    @Override
    public void check(SensorNetwork network, Budget budget) {
        requireEnough(network.trainReports());
    }

    @Override
    public double estimatedSeconds(SensorNetwork network, Budget budget) {
        return 2e-9 * network.trainReports() * budget.shortened(network.testReports());
    }

    @Override
    public FusionModel train(SensorNetwork network, Reports training, RunContext run) {
        requireEnough(training.energies().count());
        return training.trivialModel().orElseGet(() -> fit(training));
    }

    private FusionModel fit(Reports training) {
        Energies seen = training.energies().inDecibelsIf(decibels);
        var points = new PointSet(seen.count(), seen.sensors(), (point, sensor) -> seen.ofSensor(sensor)[point]);
        boolean[] busy = training.labels();
        return Energies.convertedFor(decibels, queries -> {
            double[] votes = points.markedAmongNearest(queries, busy, neighbours);
            Arrays.setAll(votes, i -> votes[i] / neighbours - 0.5);
            return votes;
        });
    }

    private void requireEnough(int reports) {
        if (reports < neighbours) {
            throw Require.refusal("trainReports", reports, "at least knn's neighbours, " + neighbours);
        }
    }
}
