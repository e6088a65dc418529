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

    /**
     * This scenario with all that a seed draws once, such as positions, written out. Other seeds then meet the same
     * place, and differ only in what happens from slot to slot.
     */
    default SlottedScenario drawn(long seed) {
        return this;
    }

    /**
     * The settings, by name, that decide what each input and action means. Trained agents run only on scenarios whose
     * layout is that of their training. It is stored with them, so a key once released keeps its name and values.
     */
    default Map<String, Object> layout() {
        return Map.of("inputs", spaces().stateSize(), "actions", spaces().actions());
    }

    /** The entries of a state and the actions, in words, for those who run an agent outside Fallow. */
    record Meaning(String state, String actions) {}

    default Meaning meaning() {
        return new Meaning(
                spaces().stateSize() + " numbers, as the system writes them",
                "a number from 0 to " + (spaces().actions() - 1));
    }

    /** Variants that a method must also get through to keep the contract, each under words that describe it. */
    default Map<String, SlottedScenario> extremes() {
        return Map.of();
    }
}
