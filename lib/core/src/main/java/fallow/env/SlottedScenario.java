package fallow.env;

import fallow.experiment.Budget;
import fallow.experiment.Scenario;
import java.util.Map;

/** A scenario in which users act slot by slot, and so one that every learner can run on. */
public interface SlottedScenario extends Scenario {
    /** A simulator at slot 0 of a seed. */
    Environment environment(long seed, Budget budget);

    /** The same for a run of standard length. */
    default Environment environment(long seed) {
        return environment(seed, Budget.standard());
    }

    Schedule schedule(Budget budget);

    int userCount();

    /** A usual user's spaces, known without drawing a seed. */
    Spaces spaces();

    /** The sizes, by name, that another scenario must have for agents trained on this one to run on it. */
    Map<String, Integer> sizes();

    /** Variants that a method must also get through to keep the contract, each under words that describe it. */
    default Map<String, SlottedScenario> extremes() {
        return Map.of();
    }
}
