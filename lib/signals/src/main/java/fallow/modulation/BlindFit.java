package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.modulation.likelihood.Alphabet;
import fallow.modulation.likelihood.BlindEstimator;
import fallow.modulation.likelihood.Estimate;
import java.util.List;
import java.util.Locale;

/** The classifiers that fit H and the noise under each candidate, knowing only {@code tx}, and pick the likeliest. */
public final class BlindFit implements ModelClassifier {
    private final BlindEstimator algorithm;

    BlindFit(BlindEstimator algorithm) {
        this.algorithm = algorithm;
    }

    @Override
    public String name() {
        return algorithm.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public void checkOn(Transmission scenario) {
        requireStreams(scenario.tx());
    }

    private void requireStreams(int tx) {
        Require.between(
                "tx for " + name(),
                tx,
                1,
                algorithm == BlindEstimator.ECM ? Bound.MOST_TRELLIS_TX : Transmission.MOST_TX);
    }

    @Override
    public double secondsOn(Transmission scenario, Budget budget) {
        return 2e-7 * scenario.likelihoodTerms(budget, algorithm == BlindEstimator.ECM);
    }

    /** The fit of one candidate to a block from {@code tx} antennas. */
    public Fit fit(Samples received, int tx, Modulation candidate) {
        requireStreams(tx);
        Require.between(
                "the number of samples", received.length(), Transmission.LEAST_SYMBOLS, Transmission.MOST_SYMBOLS);
        Estimate fit = algorithm.fit(received.values, new Alphabet(candidate.constellation(), tx));
        return new Fit(new Samples(fit.centroids()), fit.noise(), fit.logLikelihood());
    }

    @Override
    public Score scoreOn(Transmission scenario, RunContext run) {
        List<Alphabet> alphabets = Modulation.alphabets(scenario.tx());
        return Score.blind(
                name(), scenario, run, received -> Modulation.ALL.get(algorithm.likeliest(received.values, alphabets)));
    }
}
