package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.modulation.likelihood.Alphabet;
import fallow.modulation.likelihood.Trellis;
import fallow.modulation.signal.Iq;
import java.util.List;

/** The upper bound of the average likelihood-ratio test: maximum likelihood, given H and the block's noise law. */
record Bound() implements ModelClassifier {
    /** A trellis has the square of the alphabet's size in branches. */
    static final int MOST_TRELLIS_TX = 2;

    @Override
    public String name() {
        return "bound";
    }

    @Override
    public void checkOn(Transmission scenario) {
        if (scenario.noise().mayBeCorrelated() && scenario.tx() > MOST_TRELLIS_TX) {
            throw Require.refusal("tx", scenario.tx(), "at most " + MOST_TRELLIS_TX + " for bound in correlated noise");
        }
    }

    @Override
    public double secondsOn(Transmission scenario, Budget budget) {
        return 1e-8 * scenario.likelihoodTerms(budget, scenario.noise().mayBeCorrelated());
    }

    @Override
    public Score scoreOn(Transmission scenario, RunContext run) {
        List<Alphabet> alphabets = Modulation.alphabets(scenario.tx());
        return Score.of(name(), scenario, run, 1, blocks -> {
            Block block = blocks.get(0);
            return new int[] {
                Modulation.best(candidate -> {
                            Iq centroids = alphabets.get(candidate.index()).centroids(block.channel);
                            return Trellis.logLikelihood(block.received().values, centroids, block.noise());
                        })
                        .index()
            };
        });
    }
}
