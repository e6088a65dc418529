package fallow.sharing;

import java.io.Serializable;

/** One user's behaviour. In each slot it is either asked to {@link #act} or, with nothing to send, to {@link #watch}. */
@FunctionalInterface
public interface Policy extends Serializable {
    /** The action for the next slot: {@link Observation#send} or {@link Observation#silent}. */
    int act(Observation seen);

    /** What the last action earned, and what was sensed in its slot. It is called in training only. */
    default void learn(int action, double reward, Observation next) {}

    default void watch(Observation seen) {}

    /** The gradient steps taken, for the column {@code updates}. */
    default long updates() {
        return 0;
    }

    /** Makes a fresh policy for each user of each run. */
    @FunctionalInterface
    interface Factory extends Serializable {
        Policy create(Seat seat);
    }
}
