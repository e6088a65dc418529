package fallow.nn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** This machine's vectors. */
final class Lanes {
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    static final int COUNT = FLOATS.length();

    /** The most floats in one array. */
    static final int MAX_FLOATS = 1 << 30;

    private Lanes() {}

    /**
     * The index itself. The mask tells the JIT that adding a constant cannot overflow, so that the constant becomes
     * part of a load's address, which halves the instructions in an inner loop.
     */
    static int small(int index) {
        return index & (MAX_FLOATS - 1);
    }

    /** Rows are padded with zeros to a whole number of vector pairs, so that no kernel has a scalar tail. */
    static int padded(int columns) {
        return Math.floorDiv(columns + 2 * COUNT - 1, 2 * COUNT) * 2 * COUNT;
    }
}
