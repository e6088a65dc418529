package fallow.experiment;

import java.util.Arrays;

/** How evenly users share something. */
public final class Fairness {
    private Fairness() {}

    /** Jain's index (Σx)² / (n·Σx²), from 1/n to 1; NaN if all are 0. */
    public static double jain(double[] shares) {
        double sum = Arrays.stream(shares).sum();
        return sum
                * sum
                / (shares.length * Arrays.stream(shares).map(x -> x * x).sum());
    }
}
