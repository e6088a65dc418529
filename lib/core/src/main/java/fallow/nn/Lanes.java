package fallow.nn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** This machine's vectors. */
final class Lanes {
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    static final int COUNT = FLOATS.length();

    private Lanes() {}

    /** Rows are padded with zeros to a whole number of vector pairs, so that no kernel has a scalar tail. */
    static int padded(int columns) {
        return Math.floorDiv(columns + 2 * COUNT - 1, 2 * COUNT) * 2 * COUNT;
    }
}
