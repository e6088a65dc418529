package fallow.sensing.math;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.rootfinder.BrentSolver;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The law of Σ wᵢ·Gᵢ, for independent Gamma variables Gᵢ of one shape and mean 1. Equal weights give a Gamma law.
 * Otherwise tails come from the saddlepoint formula r* = r + ln(u/r)/r, whose relative error falls as 1/shape.
 */
public final class GammaSum {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
    private static final BrentSolver SOLVER = new BrentSolver(1e-15, 1e-15, 0);
    private static final double LEAST_TILT = -1e9;
    private static final double MOST_TILT = 1 - 1e-9;

    private final double shape;
    private final double largest;
    private final double[] ratios;

    public GammaSum(double shape, double... weights) {
        this.shape = shape;
        largest = Arrays.stream(weights).max().orElseThrow();
        ratios = Arrays.stream(weights)
                .map(weight -> weight / largest)
                .filter(ratio -> ratio > 1e-12)
                .toArray();
    }

    /** The probability of exceeding a level. */
    public double tail(double level) {
        return isGamma()
                ? gamma().survivalProbability(level)
                : NORMAL.survivalProbability(normalScore(tiltWhere(this::level, level)));
    }

    /** The level that is exceeded with a probability. */
    public double exceededWith(double probability) {
        return isGamma()
                ? gamma().inverseSurvivalProbability(probability)
                : level(tiltWhere(this::normalScore, NORMAL.inverseSurvivalProbability(probability)));
    }

    private boolean isGamma() {
        return Arrays.stream(ratios).allMatch(ratio -> ratio > 1 - 1e-12);
    }

    private GammaDistribution gamma() {
        return GammaDistribution.of(shape * ratios.length, largest / shape);
    }

    private static double tiltWhere(DoubleUnaryOperator rising, double value) {
        if (value <= rising.applyAsDouble(LEAST_TILT)) {
            return LEAST_TILT;
        } else if (value >= rising.applyAsDouble(MOST_TILT)) {
            return MOST_TILT;
        }
        return SOLVER.findRoot(tilt -> rising.applyAsDouble(tilt) - value, LEAST_TILT, 0, MOST_TILT);
    }

    /** The level whose saddlepoint is tilt · shape / largest. */
    private double level(double tilt) {
        return largest * sum(ratio -> ratio / (1 - tilt * ratio));
    }

    private double normalScore(double tilt) {
        double spread = sum(ratio -> Math.pow(ratio / (1 - tilt * ratio), 2));
        double u = tilt * Math.sqrt(shape * spread);
        if (Math.abs(tilt) < 1e-6) {
            // Near the mean ln(u/r)/r cancels badly; these are the first terms of its series.
            double skew = sum(ratio -> ratio * ratio * ratio) / spread;
            return u * (1 - tilt * skew / 3) + skew / (3 * Math.sqrt(shape * spread));
        }
        double divergence = sum(ratio -> tilt * ratio / (1 - tilt * ratio) + Math.log1p(-tilt * ratio));
        double r = Math.copySign(Math.sqrt(2 * shape * divergence), tilt);
        return r + Math.log(u / r) / r;
    }

    private double sum(DoubleUnaryOperator term) {
        return Arrays.stream(ratios).map(term).sum();
    }
}
