package fallow.modulation.likelihood;

import fallow.experiment.Progress;
import fallow.math.Kernels;
import fallow.modulation.signal.Iq;
import fallow.nn.VectorModule;
import fallow.radio.NoiseLaw;
import java.util.Arrays;
import org.ejml.data.ZMatrixRMaj;

/**
 * EM and K-means in white Gaussian noise, with every centroid tied to H by μ_k = H·s_k. With γ the posterior of s_k:
 *
 * <pre>
 * H = (Σ γ·y·sᴴ)(Σ γ·s·sᴴ)⁻¹    σ² = Σ γ·|y − H·s|² / (symbols·rx)
 * </pre>
 */
final class ConstrainedEm {
    private final Iq samples;
    private final Alphabet alphabet;
    private final double energy;
    private final double leastNoise;
    /** The alphabet by I or Q of each antenna, so that loops over it are vectorised. */
    private final double[][] parts;
    /** (|y − μ_k|² − |y|²)/σ², and then the unnormalised posterior. */
    private final double[] costs;
    /** The costs as floats, whose exponentials a vector takes many of at once. */
    private final float[] exponents;

    private final double[] ones;

    ConstrainedEm(Iq samples, Alphabet alphabet) {
        VectorModule.require();
        this.samples = samples;
        this.alphabet = alphabet;
        energy = samples.meanPower() * samples.iq.length / 2;
        leastNoise = Estimate.leastNoise(samples);
        costs = new double[alphabet.size];
        exponents = new float[Kernels.inWholeVectors(alphabet.size)];
        ones = new double[alphabet.size];
        Arrays.fill(ones, 1);
        parts = new double[2 * alphabet.tx][alphabet.size];
        for (int at = 0; at < parts.length * alphabet.size; at++) {
            parts[at % parts.length][at / parts.length] = alphabet.vectors.data[at];
        }
    }

    /** An E-step and an M-step. */
    Estimate step(Estimate from) {
        return step(from, false);
    }

    /** A step of modulation-constrained K-means, in which each sample goes to its nearest centroid alone. */
    Estimate hardStep(Estimate from) {
        return step(from, true);
    }

    private Estimate step(Estimate from, boolean hard) {
        int rx = samples.antennas();
        double noise = from.noise().power();
        double[] centroidCosts = centroidCosts(from.centroids(), noise);
        var cross = new ZMatrixRMaj(rx, alphabet.tx);
        var members = new double[alphabet.size];
        var mean = new double[parts.length];
        double logLikelihood = -energy / noise
                - samples.length() * StrictMath.log(alphabet.size)
                - samples.length() * rx * StrictMath.log(Math.PI * noise);
        for (int symbol = 0; symbol < samples.length(); symbol++) {
            Progress.stopIfInterrupted();
            int nearest = setCosts(centroidCosts, from.channel, symbol, noise);
            logLikelihood -= costs[nearest];
            if (hard) {
                members[nearest]++;
                System.arraycopy(alphabet.vectors.data, nearest * mean.length, mean, 0, mean.length);
            } else {
                logLikelihood += share(costs[nearest], members, mean);
            }
            Matrices.addOuter(cross, 1, samples.iq, 2 * rx * symbol, mean, 0);
        }
        var gram = new ZMatrixRMaj(alphabet.tx, alphabet.tx);
        for (int k = 0; k < members.length; k++) {
            Matrices.addOuter(
                    gram, members[k], alphabet.vectors.data, k * mean.length, alphabet.vectors.data, k * mean.length);
        }
        ZMatrixRMaj channel = Matrices.leastSquares(cross, gram);
        double left = (energy - Matrices.inner(channel, cross)) / (samples.length() * rx);
        return new Estimate(alphabet, channel, NoiseLaw.gaussian(Math.max(left, leastNoise)), logLikelihood);
    }

    /** |μ_k|²/σ² */
    private double[] centroidCosts(Iq centroids, double noise) {
        var own = new double[alphabet.size];
        for (int k = 0, at = 0; k < own.length; k++) {
            for (int part = 0; part < 2 * centroids.antennas(); part++, at++) {
                own[k] += centroids.iq[at] * centroids.iq[at];
            }
            own[k] /= noise;
        }
        return own;
    }

    /** Sets the costs through yᴴ·H·s = (Hᴴ·y)ᴴ·s, and gives the nearest centroid. */
    private int setCosts(double[] centroidCosts, ZMatrixRMaj channel, int symbol, double noise) {
        double[] own = costs;
        System.arraycopy(centroidCosts, 0, own, 0, own.length);
        for (int from = 0; from < alphabet.tx; from++) {
            double i = 0;
            double q = 0;
            for (int to = 0, at = 2 * channel.numRows * symbol; to < channel.numRows; to++, at += 2) {
                i += channel.getReal(to, from) * samples.iq[at] + channel.getImag(to, from) * samples.iq[at + 1];
                q += channel.getReal(to, from) * samples.iq[at + 1] - channel.getImag(to, from) * samples.iq[at];
            }
            subtract(own, 2 * i / noise, parts[2 * from], 2 * q / noise, parts[2 * from + 1]);
        }
        int nearest = 0;
        double least = own[0];
        for (int k = 1; k < own.length; k++) {
            if (own[k] < least) {
                least = own[k];
                nearest = k;
            }
        }
        return nearest;
    }

    private static void subtract(double[] from, double a, double[] x, double b, double[] y) {
        for (int k = 0; k < from.length; k++) {
            from[k] -= a * x[k] + b * y[k];
        }
    }

    /** Shares a sample among the centroids, sets its posterior mean, and gives ln Σ e^(least − cost). */
    private double share(double least, double[] members, double[] mean) {
        double[] own = costs;
        for (int k = 0; k < own.length; k++) {
            exponents[k] = (float) (own[k] - least);
        }
        Kernels.decay(exponents, exponents.length, 1);
        for (int k = 0; k < own.length; k++) {
            own[k] = exponents[k];
        }
        double sum = Kernels.dot(own, 0, ones, 0, own.length);
        double scale = 1 / sum;
        for (int k = 0; k < own.length; k++) {
            members[k] += scale * own[k];
        }
        for (int part = 0; part < mean.length; part++) {
            mean[part] = scale * Kernels.dot(own, 0, parts[part], 0, own.length);
        }
        return StrictMath.log(sum);
    }
}
