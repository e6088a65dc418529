package fallow.experiment;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The world of an experiment: an immutable record, checked when made, whose components are its file's keys. */
public interface Scenario {
    /** The system that this scenario belongs to. A record of your own is its own system, and needs none. */
    default Kind<?> kind() {
        return Kind.own(getClass());
    }

    /** Metrics that hold for every method on this seed, such as the exact optimum. Computed once per seed. */
    default Map<String, Double> reference(RunContext run) {
        return Map.of();
    }

    /**
     * Asked once for each seed whose {@link #reference} has no {@code optimum}. Results show the answer after "The
     * optimum is missing: ", and each distinct answer once.
     */
    default Optional<String> whyNoOptimum(RunContext run) {
        return Optional.empty();
    }

    /** What to tell a user who asks for slots that this scenario cannot give. */
    default Optional<String> caveat(Budget budget) {
        return Optional.empty();
    }

    /** Writes the scenario file that {@link Scenarios#load} reads back equal. */
    default void save(Path file) {
        Scenarios.save(this, file);
    }
}
