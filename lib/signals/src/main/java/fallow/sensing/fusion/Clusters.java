package fallow.sensing.fusion;

import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.sensing.Energies;
import fallow.sensing.SensorNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.math3.ml.clustering.DoublePoint;
import org.apache.commons.math3.ml.clustering.KMeansPlusPlusClusterer;
import org.apache.commons.math3.ml.distance.DistanceMeasure;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.random.JDKRandomGenerator;

/** What the unsupervised rules share. They are given energies, and never a label. */
final class Clusters {
    static final int MAX_CLUSTERS = 256;
    private static final int MAX_STEPS = 100;

    private Clusters() {}

    static void check(String method, SensorNetwork network, int clusters) {
        double active = network.activeProbability();
        if (active == 0 || active == 1) {
            throw Require.refusal(
                    "activeProbability",
                    Require.plain(active),
                    "above 0 and below 1 for " + method + ", which takes one cluster for idle and the rest for busy");
        } else if (network.trainReports() < clusters) {
            throw Require.refusal(
                    "trainReports", network.trainReports(), "at least " + method + "'s " + clusters + " clusters");
        }
    }

    /** K-means centres from a k-means++ start, with the lowest total energy first. */
    static List<double[]> centres(Energies energies, int clusters, RunContext run) {
        List<DoublePoint> points = new ArrayList<>();
        for (int i = 0; i < energies.count(); i++) {
            points.add(new DoublePoint(energies.report(i)));
        }
        long distinct = points.stream().distinct().limit(clusters).count();
        if (distinct < clusters) {
            throw new BadInputException("the training reports hold only " + distinct + " different ones, too few for "
                    + clusters + " clusters");
        }
        var euclidean = new EuclideanDistance();
        double mostDistances = (MAX_STEPS + 2.0) * points.size() * clusters;
        long[] measured = {0};
        // The distance is the only place to see progress and to notice an interrupt.
        DistanceMeasure distance = (from, to) -> {
            if (++measured[0] % 4096 == 0) {
                run.progress().report(measured[0] / mostDistances);
            }
            return euclidean.compute(from, to);
        };
        var clusterer = new KMeansPlusPlusClusterer<DoublePoint>(
                clusters,
                MAX_STEPS,
                distance,
                new JDKRandomGenerator(run.random("clusters").nextInt()));
        return clusterer.cluster(points).stream()
                .map(cluster -> cluster.getCenter().getPoint())
                .sorted(Comparator.comparingDouble(Clusters::total))
                .toList();
    }

    static double total(double[] energies) {
        return Arrays.stream(energies).sum();
    }
}
