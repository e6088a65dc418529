package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;
import static fallow.nn.Lanes.INTS;
import static fallow.nn.Lanes.INT_SUM;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** The matrix A of a {@link SparseProduct}, with the places of its entries that are not zero. */
final class Nonzeros {
    /** At {@code word·rows + i}, a bit for each of 64 terms k where A(i, k) is not zero. */
    long[] masks = new long[0];

    int words;

    /** A(i, k) is {@code data[offset + i·rowStep + k·termStep]}. */
    float[] data = new float[0];

    int offset;
    int rowStep;
    int termStep;
    private int[] columnBits = new int[0];

    /** Takes A = {@code matrix}, from a row on. */
    void scan(Matrix matrix, int firstRow) {
        prepare(matrix, matrix.rows, matrix.columns, matrix.stride, 1);
        int stride = matrix.stride;
        for (int word = 0; word < words; word++) {
            int span = Math.min(Long.SIZE, matrix.columns - word * Long.SIZE);
            int at = matrix.at(firstRow) + word * Long.SIZE;
            int mask = word * matrix.rows + firstRow;
            int end = (word + 1) * matrix.rows;
            if (span == Long.SIZE) {
                // The JIT unrolls a loop of known length whole, which makes it twice as fast.
                for (; mask < end; mask++, at += stride) {
                    masks[mask] = maskOf(at, Long.SIZE);
                }
            } else {
                for (; mask < end; mask++, at += stride) {
                    masks[mask] = maskOf(at, span) & ((1L << span) - 1);
                }
            }
        }
    }

    private long maskOf(int at, int span) {
        long mask = 0;
        for (int bit = 0; bit < span; bit += COUNT) {
            var entries = FloatVector.fromArray(FLOATS, data, Lanes.small(at) + bit);
            mask |= entries.compare(VectorOperators.NE, 0).toLong() << bit;
        }
        return mask;
    }

    /** Takes A = the transpose of {@code matrix}. */
    void scanTransposed(Matrix matrix) {
        prepare(matrix, matrix.columns, matrix.rows, 1, matrix.stride);
        if (columnBits.length < matrix.width) {
            columnBits = new int[matrix.width];
        }
        Arrays.fill(masks, 0, matrix.columns * words, 0);
        for (int first = 0; first < matrix.rows; first += Integer.SIZE) {
            markColumns(matrix, first, Math.min(matrix.rows, first + Integer.SIZE));
            for (int column = 0; column < matrix.columns; column++) {
                long bits = Integer.toUnsignedLong(columnBits[column]);
                masks[first / Long.SIZE * matrix.columns + column] |= bits << (first % Long.SIZE);
            }
        }
    }

    private void markColumns(Matrix matrix, int first, int end) {
        for (int column = 0; column < matrix.columns; column += COUNT) {
            var bits = IntVector.zero(INTS);
            for (int row = end - 1; row >= first; row--) {
                var entries = FloatVector.fromArray(FLOATS, data, matrix.at(row) + column)
                        .reinterpretAsInts();
                // 1 for any bits but those of ±0
                bits = entries.and(Integer.MAX_VALUE).min(1).add(bits).add(bits);
            }
            INT_SUM.cast(bits).intoArray(columnBits, column);
        }
    }

    private void prepare(Matrix matrix, int rows, int terms, int nextRow, int nextTerm) {
        data = matrix.data;
        offset = matrix.offset;
        rowStep = nextRow;
        termStep = nextTerm;
        words = Math.max(1, (terms + Long.SIZE - 1) / Long.SIZE);
        if (masks.length < rows * words) {
            masks = new long[rows * words];
        }
    }
}
