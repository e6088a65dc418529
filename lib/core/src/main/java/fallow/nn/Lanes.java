package fallow.nn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** This machine's vectors. */
final class Lanes {
    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;
    static final int COUNT = FLOATS.length();

    private static final Class<?> FLOAT_CLASS = FLOATS.vectorType();
    private static final Class<?> INT_CLASS = INTS.vectorType();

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

    /**
     * Stores a vector that a loop has summed. The JIT can lose track of such a vector's class, and if a method is then
     * called on it, every turn of the loop makes an object, which is ten times slower. The cast tells it the class.
     * Within the loop, a sum must be an argument for the same reason.
     */
    static void storeSum(FloatVector sum, float[] array, int at) {
        ((FloatVector) FLOAT_CLASS.cast(sum)).intoArray(array, at);
    }

    static void storeSum(IntVector sum, int[] array, int at) {
        ((IntVector) INT_CLASS.cast(sum)).intoArray(array, at);
    }

    /** Rows are padded with zeros to a whole number of vector pairs, so that no kernel has a scalar tail. */
    static int padded(int columns) {
        return Math.floorDiv(columns + 2 * COUNT - 1, 2 * COUNT) * 2 * COUNT;
    }

    /** From one row to the next. Rows a multiple of 512 bytes apart would crowd into a few of the cache's sets. */
    static int stride(int columns) {
        int width = padded(columns);
        return width % 128 == 0 ? width + 16 : width;
    }
}
