package fallow.modulation.likelihood;

import fallow.modulation.signal.Iq;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The ways to fit H and the noise to a block, knowing only the alphabet. */
public enum BlindEstimator {
    /** Section 6.4.1: constrained K-means from each coarse start, then EM from the best. */
    CLUSTERING,
    /** EM from the first coarse start. */
    EM,
    /** ECM from each coarse start for a few steps, and then from the best. */
    ECM;

    private static final int K_MEANS_STEPS = 2;
    private static final int TRIAL_STEPS = 2;
    private static final double MOST_START_CORRELATION = 0.9;

    public Estimate fit(Iq received, Alphabet alphabet) {
        return fit(received, CoarseStart.of(received, alphabet.tx).apply(alphabet), Double.NEGATIVE_INFINITY);
    }

    /** The index of the alphabet that fits best. */
    public int likeliest(Iq received, List<Alphabet> alphabets) {
        Function<Alphabet, List<Estimate>> starts = CoarseStart.of(received, alphabets.get(0).tx);
        int best = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int index = 0; index < alphabets.size(); index++) {
            double own = fit(received, starts.apply(alphabets.get(index)), most).logLikelihood();
            if (own > most) {
                most = own;
                best = index;
            }
        }
        return best;
    }

    private Estimate fit(Iq received, List<Estimate> starts, double toBeat) {
        var em = new ConstrainedEm(received, starts.get(0).alphabet);
        UnaryOperator<Estimate> step = this == ECM ? from -> EcmStep.take(received, from) : em::step;
        Estimate start = switch (this) {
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
    private static Estimate coloured(Iq received, Estimate white) {
        double a = received.lagged(1).real / white.noise().power();
        return Impulses.start(white, EcmStep.within(a, MOST_START_CORRELATION));
    }
}
