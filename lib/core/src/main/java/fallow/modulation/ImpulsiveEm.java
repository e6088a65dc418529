package fallow.modulation;

import org.ejml.data.ZMatrixRMaj;

/** EM for one antenna in white impulsive noise. It is ECM without the filter, and so without pairs of symbols. */
final class ImpulsiveEm {
    private ImpulsiveEm() {}

    static Fit step(Samples samples, Fit from) {
        var trellis = new Trellis(samples, from.centroids(), from.noise(), false);
        var impulses = new Impulses();
        var cross = new ZMatrixRMaj(1, 1);
        var gram = new ZMatrixRMaj(1, 1);
        double[] points = from.alphabet.vectors.data;
        var densities = new double[trellis.size];
        double logLikelihood = -samples.length() * StrictMath.log(trellis.size);
        for (int symbol = 0; symbol < samples.length(); symbol++) {
            logLikelihood -= trellis.weigh(symbol, densities);
            double sum = Trellis.normalise(trellis.reach(symbol, densities, densities));
            logLikelihood += StrictMath.log(sum);
            for (int k = 0; k < trellis.size; k++) {
                double quiet = trellis.asBackground[k] / sum;
                double loud = trellis.asImpulse[k] / sum;
                impulses.add(quiet, quiet * trellis.energies[k], loud, loud * trellis.energies[k]);
                double weight = quiet / from.noise().backgroundPower()
                        + loud / from.noise().impulsePower();
                Matrices.addOuter(cross, weight, samples.iq, 2 * symbol, points, 2 * k);
                Matrices.addOuter(gram, weight, points, 2 * k, points, 2 * k);
            }
        }
        return new Fit(
                from.alphabet, Matrices.leastSquares(cross, gram), impulses.likeliest(samples, 0), logLikelihood);
    }
}
