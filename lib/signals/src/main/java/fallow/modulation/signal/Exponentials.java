package fallow.modulation.signal;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Exponentials of likelihoods, which the classifiers spend most of their time on. */
public final class Exponentials {
    /** A term this many nats below the largest of a sum is left out. */
    public static final double NEGLIGIBLE = 20;

    private static final int STEPS_PER_NAT = 64;
    private static final double[] TABLE = IntStream.rangeClosed(0, (int) (NEGLIGIBLE * STEPS_PER_NAT))
            .mapToDouble(step -> StrictMath.exp(-(double) step / STEPS_PER_NAT))
            .toArray();

    private Exponentials() {}

    /** e^−x for x ≥ 0, within a millionth of itself, and 0 from {@link #NEGLIGIBLE} on. */
    public static double decay(double x) {
        if (!(x < NEGLIGIBLE)) {
            return 0;
        }
        int step = (int) (x * STEPS_PER_NAT);
        double rest = x - step * (1.0 / STEPS_PER_NAT);
        return TABLE[step] * (1 - rest * (1 - 0.5 * rest));
    }

    /** ln(mean of e^x) */
    public static double logMeanExp(double... exponents) {
        double most = Arrays.stream(exponents).max().orElseThrow();
        return most
                + StrictMath.log(
                        Arrays.stream(exponents).map(x -> decay(most - x)).sum() / exponents.length);
    }

    /** The index of the highest score; the first of equals. */
    public static int largest(double[] scores) {
        return IntStream.range(0, scores.length).reduce(0, (best, next) -> scores[next] > scores[best] ? next : best);
    }

    public static double[] softmax(double[] scores) {
        double most = Arrays.stream(scores).max().orElseThrow();
        double[] terms =
                Arrays.stream(scores).map(score -> StrictMath.exp(score - most)).toArray();
        double sum = Arrays.stream(terms).sum();
        return Arrays.stream(terms).map(term -> term / sum).toArray();
    }
}
