package fallow.modulation.likelihood;

import fallow.modulation.signal.Iq;
import fallow.radio.NoiseLaw;
import org.ejml.data.ZMatrixRMaj;

/** A channel and a noise law, fitted to one block under one candidate. */
public final class Estimate {
    /** The least noise that a fit may claim, as a share of the samples' power. It keeps likelihoods finite. */
    private static final double LEAST_NOISE_SHARE = 1e-9;

    final Alphabet alphabet;
    final ZMatrixRMaj channel;
    private final NoiseLaw noise;
    private final double logLikelihood;

    Estimate(Alphabet alphabet, ZMatrixRMaj channel, NoiseLaw noise, double logLikelihood) {
        this.alphabet = alphabet;
        this.channel = channel;
        this.noise = noise;
        this.logLikelihood = logLikelihood;
    }

    /** A starting point, whose likelihood is not known yet. */
    static Estimate start(Alphabet alphabet, ZMatrixRMaj channel, NoiseLaw noise) {
        return new Estimate(alphabet, channel, noise, Double.NEGATIVE_INFINITY);
    }

    static double leastNoise(Iq samples) {
        return LEAST_NOISE_SHARE * samples.meanPower() + 1e-100;
    }

    /** Every H·s. */
    public Iq centroids() {
        return alphabet.centroids(channel);
    }

    public NoiseLaw noise() {
        return noise;
    }

    /** Equation (6.18), in nats, at the last E-step. */
    public double logLikelihood() {
        return logLikelihood;
    }
}
