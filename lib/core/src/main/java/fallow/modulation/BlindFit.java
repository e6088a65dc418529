package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The classifiers that fit H and the noise under each candidate, knowing only {@code tx}, and pick the likeliest. */
public final class BlindFit implements Classifier {
    private static final int K_MEANS_STEPS = 2;
    private static final int TRIAL_STEPS = 2;
    private static final double MOST_START_CORRELATION = 0.9;

    enum Algorithm {
        /** Section 6.4.1: constrained K-means from each coarse start, then EM from the best. */
        CLUSTERING,
        /** EM from the first coarse start. */
        EM,
        /** ECM from each coarse start for a few steps, and then from the best. */
        ECM
    }

    private final Algorithm algorithm;

    BlindFit(Algorithm algorithm) {
        this.algorithm = algorithm;
    }

    @Override
    public String name() {
        return algorithm.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public void check(Transmission scenario, Budget budget) {
        requireStreams(scenario.tx());
    }

    private void requireStreams(int tx) {
        Require.between(
                "tx for " + name(), tx, 1, algorithm == Algorithm.ECM ? Bound.MOST_TRELLIS_TX : Transmission.MOST_TX);
    }

    @Override
    public double estimatedSeconds(Transmission scenario, Budget budget) {
        return 2e-7 * scenario.likelihoodTerms(budget, algorithm == Algorithm.ECM);
    }

    /** The fit of one candidate to a block from {@code tx} antennas. */
    public Fit fit(Samples received, int tx, Modulation candidate) {
        requireStreams(tx);
        Require.between(
                "the number of samples", received.length(), Transmission.LEAST_SYMBOLS, Transmission.MOST_SYMBOLS);
        var alphabet = new Alphabet(candidate.constellation(), tx);
        return fit(received, CoarseStart.of(received, tx).apply(alphabet), Double.NEGATIVE_INFINITY);
    }

    Fit fit(Samples received, List<Fit> starts, double toBeat) {
        var em = new ConstrainedEm(received, starts.get(0).alphabet);
        UnaryOperator<Fit> step = algorithm == Algorithm.ECM ? from -> EcmStep.take(received, from) : em::step;
        Fit start = switch (algorithm) {
            case EM -> starts.get(0);
            case CLUSTERING ->
                Ascent.likeliest(
                        starts,
                        coarse -> Ascent.repeat(Ascent.repeat(coarse, em::hardStep, K_MEANS_STEPS), step, TRIAL_STEPS));
            case ECM ->
                Ascent.likeliest(
                        starts, coarse -> Ascent.repeat(coloured(received, em.step(coarse)), step, TRIAL_STEPS));
        };
        return Ascent.converge(start, step, toBeat);
    }

    /** The symbols are independent, so the correlation of neighbouring samples is all the noise's. */
    private static Fit coloured(Samples received, Fit white) {
        double a = received.lagged(1).real / white.noise().power();
        return Impulses.start(white, EcmStep.within(a, MOST_START_CORRELATION));
    }

    @Override
    public Score score(Transmission scenario, RunContext run) {
        List<Alphabet> alphabets = Alphabet.candidates(scenario.tx());
        return Score.blind(name(), scenario, run, received -> {
            Function<Alphabet, List<Fit>> starts = CoarseStart.of(received, scenario.tx());
            Modulation best = Modulation.BPSK;
            double most = Double.NEGATIVE_INFINITY;
            for (Modulation candidate : Modulation.ALL) {
                Fit fit = fit(received, starts.apply(alphabets.get(candidate.index())), most);
                if (fit.logLikelihood() > most) {
                    most = fit.logLikelihood();
                    best = candidate;
                }
            }
            return best;
        });
    }
}
