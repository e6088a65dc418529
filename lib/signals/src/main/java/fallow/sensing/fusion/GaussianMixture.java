package fallow.sensing.fusion;

import fallow.math.Kernels;
import fallow.sensing.Energies;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Gaussians that share one diagonal covariance, with the component of lowest total energy first. */
final class GaussianMixture {
    /** A Gaussian's weight in the mixture, and its mean at each sensor. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or handed out
    record Component(double share, double[] mean) {}

    private final List<Component> components;
    private final double[] variances;

    GaussianMixture(List<Component> components, double[] variances) {
        this.components = components.stream()
                .sorted(Comparator.comparingDouble(component -> Clusters.total(component.mean())))
                .toList();
        this.variances = variances;
    }

    int size() {
        return components.size();
    }

    Component lowest() {
        return components.get(0);
    }

    /** ln P(any other component | report) − ln P(the lowest | report). */
    double[] oddsAgainstLowest(Energies energies) {
        double[][] densities = logDensities(energies.from(variances.length));
        double[] odds = new double[energies.count()];
        Arrays.fill(odds, Double.NEGATIVE_INFINITY);
        for (int c = 1; c < densities.length; c++) {
            double[] other = densities[c];
            Arrays.setAll(odds, i -> Kernels.logOfSum(odds[i], other[i] - densities[0][i]));
        }
        return odds;
    }

    /** ln (share × density), up to a constant, as [component][report]. */
    double[][] logDensities(Energies energies) {
        double height = -Arrays.stream(variances).map(Math::log).sum() / 2;
        double[][] densities = new double[size()][energies.count()];
        for (int c = 0; c < densities.length; c++) {
            float[] distances = distances(energies, components.get(c).mean());
            double peak = height + Math.log(components.get(c).share());
            for (int i = 0; i < distances.length; i++) {
                densities[c][i] = peak - distances[i] / 2.0;
            }
        }
        return densities;
    }

    /** The index of the component that is nearest the lowest. */
    int nearestToLowest() {
        double[] lowest = components.get(0).mean();
        int nearest = 1;
        double least = Double.POSITIVE_INFINITY;
        for (int c = 1; c < size(); c++) {
            double distance = 0;
            for (int sensor = 0; sensor < lowest.length; sensor++) {
                distance += Math.pow(components.get(c).mean()[sensor] - lowest[sensor], 2) / variances[sensor];
            }
            nearest = distance < least ? c : nearest;
            least = Math.min(least, distance);
        }
        return nearest;
    }

    /** Squared Mahalanobis distances. */
    private float[] distances(Energies energies, double[] mean) {
        float[] distances = new float[energies.count()];
        for (int sensor = 0; sensor < mean.length; sensor++) {
            float[] values = energies.ofSensor(sensor);
            float centre = (float) mean[sensor];
            float precision = (float) (1 / variances[sensor]);
            for (int i = 0; i < distances.length; i++) {
                distances[i] += (values[i] - centre) * (values[i] - centre) * precision;
            }
        }
        return distances;
    }
}
