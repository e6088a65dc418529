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

    /**
     * Metrics that hold for every method on this seed, such as the exact {@code optimum}, or else {@link
     * Outcome#withoutOptimum}. Computed once per seed.
     */
    default Outcome reference(RunContext run) {
        return new Outcome(Map.of());
    }

    /**
     * What trials of tuning run on, of the same type. Other seeds give other data, unless the data are a recording:
     * then the part that results are measured on must be left out.
     */
    default Scenario forTuning() {
        return this;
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
