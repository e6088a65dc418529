package fallow.experiment;

import java.util.Optional;

/**
 * Something to compare. A method is immutable, since its runs share it across threads. Where it is a record, its
 * components are the settings that {@code --set} and {@link Experiment#vary} reach.
 */
public interface Method<S extends Scenario> {
    String name();

    /** One run. All its randomness comes from {@code run}, to which it reports progress several times a second. */
    Outcome run(S scenario, RunContext run);

    /** Refuses a scenario that this method cannot run on, before any run starts. */
    default void check(S scenario, Budget budget) {}

    /** A guess at one run's time. It weights the progress bar and starts the longest runs first. */
    default double estimatedSeconds(S scenario, Budget budget) {
        return 0.01;
    }

    /** A guess at one run's memory. A run that cannot fit is refused, and no more start at once than fit together. */
    default Footprint footprint(S scenario, Budget budget) {
        return Footprint.SMALL;
    }

    /** For a method that may learn: random actions. Where it ends below them in the leading metric, results say so. */
    default Optional<Method<S>> floor() {
        return Optional.empty();
    }

    /** Tries a moment of a run, after {@link #check} and before any run starts, so that a fault shows at once. */
    default void rehearse(S scenario, long seed, Budget budget) {}

    /**
     * Whether every seed runs the same agent, trained once beforehand. Its spread over seeds then leaves out the luck
     * of training, so results give it no interval and no p-value.
     */
    default boolean trainedOnce() {
        return false;
    }

    /** The same method under another name in results and plots. */
    default Method<S> named(String name) {
        return new Renamed<>(name, this);
    }
}
