package fallow.modulation;

import fallow.radio.Constellation;
import fallow.radio.NoiseLaw;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.ejml.data.ZMatrixRMaj;

/** A stretch of a recording's symbols, short enough for one gain and phase, with each candidate fitted to it. */
final class Segment {
    /** The likelihood is averaged over this many phases, so that no constellation gains by having a phase to choose. */
    private static final int PHASES = 6;
    /** The price of having fitted the amplitude. */
    private static final double FITTING_NATS = 1;
    /** Samples with less than this share of their power off one line are taken to be real. */
    private static final double FLAT = 1e-6;

    private static final BlindFit CLUSTERING = Classifiers.clustering();

    final Samples symbols;
    /** In the order of {@link Modulation#ALL}. */
    final List<Fit> fits;

    private final Function<Alphabet, List<Fit>> starts;
    private final boolean impulsive;
    private final double asNoise;

    /** With fits in Gaussian noise. */
    Segment(Samples given) {
        symbols = 1 - impropriety(given) < FLAT ? withQuadratureNoise(given) : given;
        starts = CoarseStart.of(symbols, 1);
        impulsive = false;
        asNoise = -symbols.length() * (1 + StrictMath.log(Math.PI * symbols.meanPower()));
        fits = Modulation.ALL.stream().map(each -> fit(each.constellation())).toList();
    }

    private Segment(Segment gaussian) {
        symbols = gaussian.symbols;
        starts = gaussian.starts;
        impulsive = true;
        Fit silence =
                Fit.start(gaussian.fits.get(0).alphabet, new ZMatrixRMaj(1, 1), NoiseLaw.gaussian(symbols.meanPower()));
        asNoise = Math.max(gaussian.asNoise, amongImpulses(silence).logLikelihood());
        fits = Modulation.ALL.stream().map(each -> fit(each.constellation())).toList();
    }

    /** The same symbols, with fits in impulsive noise. */
    Segment impulsive() {
        return new Segment(this);
    }

    /** How much better the best candidate fits if the noise may have impulses, in nats. */
    double gainOfImpulses() {
        Fit best = best();
        return amongImpulses(best).logLikelihood() - best.logLikelihood();
    }

    Fit fit(Constellation points) {
        List<Fit> coarse = starts.apply(new Alphabet(points, 1));
        if (!impulsive) {
            return CLUSTERING.fit(symbols, coarse, Double.NEGATIVE_INFINITY);
        }
        return Ascent.likeliest(coarse, this::amongImpulses);
    }

    private Fit amongImpulses(Fit gaussian) {
        return Ascent.converge(
                Impulses.start(gaussian, 0), from -> ImpulsiveEm.step(symbols, from), Double.NEGATIVE_INFINITY);
    }

    private Fit best() {
        return Ascent.likeliest(fits, fit -> fit);
    }

    /** The best candidate's log-likelihood, over that of noise alone. */
    double bestGain() {
        return best().logLikelihood() - asNoise;
    }

    /** The log-odds of a fit against noise alone. */
    double evidence(Fit fit) {
        var em = new ConstrainedEm(symbols, fit.alphabet);
        var byPhase = new double[PHASES];
        Arrays.setAll(byPhase, phase -> {
            double radians = 2 * Math.PI * phase / (PHASES * fit.alphabet.constellation.symmetry());
            var turned = new ZMatrixRMaj(1, 1, true, new Samples(fit.channel.data, 1).turned(radians, 0).iq);
            Fit from = Fit.start(fit.alphabet, turned, fit.noise());
            return (impulsive ? ImpulsiveEm.step(symbols, from) : em.step(from)).logLikelihood();
        });
        return Exponentials.logMeanExp(byPhase) - asNoise - FITTING_NATS;
    }

    /** The log-odds of Gaussian noise that is stronger along one axis, against the circular kind. */
    double evidenceOfUnevenNoise() {
        double impropriety = impropriety(symbols);
        return -0.5 * symbols.length() * StrictMath.log(Math.max(FLAT, 1 - impropriety * impropriety))
                - StrictMath.log(PHASES)
                - FITTING_NATS;
    }

    /** |E y²| / E|y|², which is 0 for a circular signal and 1 for a real one. */
    private static double impropriety(Samples samples) {
        return Cumulants.Features.of(samples).c20() / samples.meanPower();
    }

    /** The fits take noise to be circular, so real samples get as much across their line as M₂M₄ finds along it. */
    private static Samples withQuadratureNoise(Samples flat) {
        double[] iq = flat.turned(-flat.harmonicAngle(2) / 2, 0).iq;
        double signal = Math.sqrt(Math.max(0, -Cumulants.Features.of(flat).c42() / 2));
        double[] noise = NoiseLaw.gaussian(2 * Math.max(0, flat.meanPower() - signal))
                .draw(flat.length(), 1, new SplittableRandom(1));
        for (int at = 1; at < iq.length; at += 2) {
            iq[at] = noise[at];
        }
        return new Samples(iq, 1);
    }
}
