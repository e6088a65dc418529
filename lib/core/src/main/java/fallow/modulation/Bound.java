package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import java.util.List;

/** The upper bound of the average likelihood-ratio test: maximum likelihood, given H and the block's noise law. */
record Bound() implements Classifier {
    /** A trellis has the square of the alphabet's size in branches. */
    static final int MOST_TRELLIS_TX = 2;

    @Override
    public String name() {
        return "bound";
    }

    @Override
    public void check(Transmission scenario, Budget budget) {
        if (scenario.noise().mayBeCorrelated() && scenario.tx() > MOST_TRELLIS_TX) {
            throw Require.refusal("tx", scenario.tx(), "at most " + MOST_TRELLIS_TX + " for bound in correlated noise");
        }
    }

    @Override
    public double estimatedSeconds(Transmission scenario, Budget budget) {
        return 1e-8 * scenario.likelihoodTerms(budget, scenario.noise().mayBeCorrelated());
    }

    @Override
    public Score score(Transmission scenario, RunContext run) {
        List<Alphabet> alphabets = Alphabet.candidates(scenario.tx());
        return Score.of(name(), scenario, run, 1, blocks -> {
            Block block = blocks.get(0);
            return List.of(Modulation.best(candidate -> {
                Samples centroids = alphabets.get(candidate.index()).centroids(block.channel);
                return new Trellis(block.received(), centroids, block.noise(), false)
                        .forward(new double[2][centroids.length()]);
            }));
        });
    }
}
