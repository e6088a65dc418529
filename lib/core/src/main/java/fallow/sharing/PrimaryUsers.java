package fallow.sharing;

import java.io.Serializable;
import java.util.random.RandomGenerator;

/** The primary users of one run. */
@FunctionalInterface
public interface PrimaryUsers extends Serializable {
    /** Turns {@code busy}, which holds the slot before (all idle before slot 0), into this slot's state. */
    void advance(int slot, boolean[] busy, RandomGenerator random);
}
