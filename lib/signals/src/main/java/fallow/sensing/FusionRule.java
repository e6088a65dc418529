package fallow.sensing;

import fallow.experiment.Alone;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import java.io.Serializable;

/** A way for the fusion centre to decide. On one seed, all rules train and are scored on the same reports. */
public interface FusionRule extends Method<SensorNetwork> {
    /** A rule of the user's own, which knows the training reports and nothing else. */
    @FunctionalInterface
    interface Trainer extends Serializable {
        FusionModel train(Reports training);
    }

    FusionModel train(SensorNetwork network, Reports training, RunContext run);

    /** The model that an experiment scores on this seed. */
    default FusionModel train(SensorNetwork network, long seed) {
        return Alone.run(this, network, seed, run -> train(network, network.training(run), run));
    }

    @Override
    default Footprint footprint(SensorNetwork network, Budget budget) {
        return network.footprint(0, 0);
    }

    @Override
    default Outcome run(SensorNetwork network, RunContext run) {
        return Evaluation.of(this, network, run).outcome();
    }
}
