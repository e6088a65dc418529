package fallow.sharing.bandit;

/**
 * One channel's kl-UCB index: the largest q whose Kullback–Leibler divergence from the mean is within a bound, by
 * Newton's method. While the channel is not tried its bound barely moves, so one tangent serves for many slots.
 */
final class KlUcb {
    private static final double PRECISION = 1e-3;

    private double mean = Double.NaN;

    /** Where the tangent touches the divergence, and how far from there it is trusted. */
    private double q;

    private double reach;
    private double divergence;
    private double inverseSlope;

    double index(double newMean, double bound) {
        if (newMean == 0 || newMean == 1 || bound == 0) {
            return 1 - (1 - newMean) * StrictMath.exp(-bound);
        }
        if (newMean != mean) {
            mean = newMean;
            touch(q > mean ? q : (mean + 1) / 2);
        }
        while (true) {
            double next = Math.min((q + 1) / 2, q - (divergence - bound) * inverseSlope);
            if (!(Math.abs(next - q) > reach && next < 1)) {
                return next;
            }
            touch(next);
        }
    }

    private void touch(double at) {
        q = at;
        reach = PRECISION * Math.min(q - mean, 1 - q);
        divergence = mean * StrictMath.log(mean / q) + (1 - mean) * StrictMath.log((1 - mean) / (1 - q));
        inverseSlope = q * (1 - q) / (q - mean);
    }
}
