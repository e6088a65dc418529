package fallow.modulation.likelihood;

import fallow.modulation.signal.Iq;
import fallow.radio.NoiseLaw;

/** An E-step's sums over the two components of impulsive noise, and the M-step that follows from them. */
final class Impulses {
    /** The limits keep a component from collapsing onto a few samples, where the likelihood has no maximum. */
    private static final double LEAST_SHARE = 1e-3;

    private static final double MOST_SHARE = 0.5;
    private static final double MOST_RATIO = 1e4;
    private static final double START_SHARE = 0.1;
    private static final double START_RATIO = 10;

    private double backgrounds;
    private double impulses;
    private double backgroundEnergy;
    private double impulseEnergy;

    /** A fit in Gaussian noise, as the start of one in impulsive noise of the same power. */
    static Estimate start(Estimate gaussian, double correlation) {
        return Estimate.start(
                gaussian.alphabet,
                gaussian.channel,
                NoiseLaw.withPower(gaussian.noise().power(), START_SHARE, START_RATIO, correlation));
    }

    /** Adds the posteriors of the background and of an impulse, and each times the innovation's energy. */
    void add(double quiet, double quietEnergy, double loud, double loudEnergy) {
        backgrounds += quiet;
        backgroundEnergy += quietEnergy;
        impulses += loud;
        impulseEnergy += loudEnergy;
    }

    NoiseLaw likeliest(Iq samples, double correlation) {
        double share = Math.max(LEAST_SHARE, Math.min(MOST_SHARE, impulses / (impulses + backgrounds)));
        double loud = impulseEnergy / (samples.antennas() * impulses + Double.MIN_NORMAL);
        double quiet = backgroundEnergy / (samples.antennas() * Math.max(1, backgrounds));
        quiet = Math.max(quiet, Math.max(loud / MOST_RATIO, Estimate.leastNoise(samples)));
        return new NoiseLaw(quiet, Math.max(loud, quiet), share, correlation);
    }
}
