package fallow.sharing;

import java.util.Arrays;

/** The slope of Σ log(throughput) by each user's throughput, from a running mean, scaled to average 1. */
final class FairWeights {
    private static final double MEMORY_SLOTS = 5000;
    /** Keeps the weight of a user that cannot succeed at all from drowning out the rest. */
    private static final double FLOOR = 0.02;

    private final double[] activeRates;
    private final double[] throughputs;

    FairWeights(double[] activeRates) {
        this.activeRates = activeRates;
        throughputs = new double[activeRates.length];
        Arrays.fill(throughputs, 0.25);
    }

    void update(boolean[] succeeded, double[] weights) {
        double sum = 0;
        for (int user = 0; user < weights.length; user++) {
            double sample = succeeded[user] ? 1 / activeRates[user] : 0;
            throughputs[user] += (sample - throughputs[user]) / MEMORY_SLOTS;
            weights[user] = 1 / (throughputs[user] + FLOOR);
            sum += weights[user];
        }
        for (int user = 0; user < weights.length; user++) {
            weights[user] *= weights.length / sum;
        }
    }
}
