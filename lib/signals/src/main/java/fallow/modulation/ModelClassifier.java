package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;

/** A classifier that rests on the model of a {@link Transmission}, and so cannot take a file's blocks. */
interface ModelClassifier extends Classifier {
    Score scoreOn(Transmission scenario, RunContext run);

    default void checkOn(Transmission scenario) {}

    default double secondsOn(Transmission scenario, Budget budget) {
        return 0.01;
    }

    @Override
    default Score score(BlockSource scenario, RunContext run) {
        return scoreOn(simulated(scenario), run);
    }

    @Override
    default void check(BlockSource scenario, Budget budget) {
        checkOn(simulated(scenario));
    }

    @Override
    default double estimatedSeconds(BlockSource scenario, Budget budget) {
        return secondsOn(simulated(scenario), budget);
    }

    private Transmission simulated(BlockSource scenario) {
        if (scenario instanceof Transmission transmission) {
            return transmission;
        }
        throw new BadInputException(name() + " cannot learn a dataset's classes; lstm, cnn and cumulants can");
    }
}
