package fallow.radio;

import java.util.random.RandomGenerator;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;

/**
 * Fast fading: a power gain |√(K/(K+1)) + √(1/(K+1))·w|² of mean 1, with w complex Gaussian.
 * K is the direct path's power over the scattered power.
 */
public enum Fading {
    NONE,
    /** K = 0. */
    RAYLEIGH,
    RICIAN;

    public double drawGain(double kFactor, RandomGenerator random) {
        if (this == NONE) {
            return 1;
        }
        double scattered = -StrictMath.log(1 - random.nextDouble());
        if (this == RAYLEIGH) {
            return scattered;
        }
        double cross = 2 * Math.sqrt(kFactor * scattered) * StrictMath.cos(2 * Math.PI * random.nextDouble());
        return Math.max(0, kFactor + scattered + cross) / (kFactor + 1);
    }

    /** The gain that is exceeded in a given share of slots. */
    public double gainExceeded(double kFactor, double share) {
        double low = 0;
        double high = 64;
        for (int halving = 0; halving < 40; halving++) {
            double middle = (low + high) / 2;
            if (shareAbove(kFactor, middle) > share) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The share of slots above a gain. (K+1)·gain is a Gamma(1 + j) variable, with j Poisson of mean K. */
    public double shareAbove(double kFactor, double gain) {
        if (this == NONE) {
            return gain < 1 ? 1 : 0;
        } else if (this == RAYLEIGH || kFactor == 0) {
            return StrictMath.exp(-gain);
        }
        var terms = PoissonDistribution.of(kFactor);
        double reach = 7 * Math.sqrt(kFactor) + 7;
        double share = 0;
        for (int j = (int) Math.max(0, kFactor - reach); j < kFactor + reach; j++) {
            share += terms.probability(j) * GammaDistribution.of(1.0 + j, 1).survivalProbability((kFactor + 1) * gain);
        }
        return share;
    }
}
