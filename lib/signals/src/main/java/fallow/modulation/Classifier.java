package fallow.modulation;

import fallow.experiment.Alone;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import java.io.Serializable;
import java.util.Map;

/** A method for a {@link BlockSource}. {@link Classifiers} makes them, also from a rule of your own. */
public interface Classifier extends Method<BlockSource> {
    /** A decision from the samples alone. Runs share it across threads. */
    @FunctionalInterface
    interface Rule extends Serializable {
        Modulation decide(Samples received);
    }

    /** Its decisions on the scenario's blocks. */
    Score score(BlockSource scenario, RunContext run);

    /** The confusion matrix and decision time behind the accuracy that an experiment gives for this seed. */
    default Score score(BlockSource scenario, long seed) {
        return Alone.run(this, scenario, seed, run -> score(scenario, run));
    }

    @Override
    default Outcome run(BlockSource scenario, RunContext run) {
        return new Outcome(Map.of(ModulationKind.ACCURACY, score(scenario, run).accuracy()));
    }
}
