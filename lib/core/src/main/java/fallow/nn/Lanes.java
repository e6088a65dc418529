package fallow.nn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** This machine's vectors. */
final class Lanes {
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    static final int COUNT = FLOATS.length();

    /**
     * The JIT can lose track of the class of a vector that a loop has summed. If a method is then called on it, every
     * turn of the loop makes an object, which is ten times slower. So a sum is an argument within its loop, and is cast
     * to this class after it. A helper would not do, since the JIT stops inlining partway through a long kernel.
     */
    static final Class<? extends FloatVector> SUM = FLOATS.vectorType().asSubclass(FloatVector.class);

    static final Class<? extends IntVector> INT_SUM = INTS.vectorType().asSubclass(IntVector.class);

    /** The most floats in one array. */
    static final int MAX_FLOATS = 1 << 30;

    /** The most floats from one row to the next. */
    static final int MAX_STRIDE = 1 << 23;

    private Lanes() {}

    /**
     * The index itself. The mask tells the JIT that adding a constant or another such index cannot overflow, so that the
     * sum becomes part of a load's address, which halves the instructions in an inner loop.
     */
    static int small(int index) {
        return index & (MAX_FLOATS - 1);
    }

    /** Rows are padded with zeros to whole vectors, so that no kernel has a scalar tail. */
    static int padded(int columns) {
        return (columns + COUNT - 1) & -COUNT;
    }

    /** From one row to the next. Rows a multiple of 512 bytes apart would crowd into a few of the cache's sets. */
    static int stride(int columns) {
        int width = padded(columns);
        return width % 128 == 0 ? width + 16 : width;
    }
}
