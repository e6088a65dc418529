package fallow.learn.value;

import java.io.Serializable;
import java.util.random.RandomGenerator;

/**
 * A part of {@link QLearning}: which transitions of the replay memory an update learns from. They are numbered from 0
 * to below the memory's capacity, and a new one takes the number of the oldest.
 */
@FunctionalInterface
public interface Sampling {
    /** One of the {@code size} transitions kept so far. For a recurrent function, a sequence starts there. */
    int draw(int size, RandomGenerator random);

    /** A new transition has been kept under this number. */
    default void added(int transition) {}

    /** The factor of a transition's share of the loss. */
    default double weight(int transition) {
        return 1;
    }

    /** An update has found this error Q(s, a) − y, in units of the rewards' spread. */
    default void learnt(int transition, double error) {}

    /** Makes a fresh one for each memory. */
    @FunctionalInterface
    interface Design extends Serializable {
        Sampling create(int capacity);
    }
}
