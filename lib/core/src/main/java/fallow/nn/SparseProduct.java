package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;
import static fallow.nn.Lanes.INTS;
import static fallow.nn.Lanes.small;
import static fallow.nn.Lanes.storeSum;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * start + A·B that skips the zeros of A: binary inputs, ReLU outputs and one-hot gradients are mostly zeros. A bit
 * mask lists each row's terms, and a row of the result stays in registers. The panels differ only in how many
 * rows and vectors they take, since the JIT keeps a vector in a register only if it is a local variable.
 */
final class SparseProduct {
    private long[] masks = new long[0];
    private int[] columnBits = new int[0];
    private float[] a = new float[0];
    private int offset;
    private int rowStep;
    private int termStep;
    private int words;

    /** Takes A = {@code matrix}. */
    void scan(Matrix matrix) {
        prepare(matrix, matrix.rows, matrix.columns, matrix.stride, 1);
        for (int word = 0; word < words; word++) {
            int first = word * Long.SIZE;
            int span = Math.min(Long.SIZE, matrix.columns - first);
            for (int row = 0; row < matrix.rows; row++) {
                int at = matrix.at(row) + first;
                long mask = 0;
                for (int bit = 0; bit < span; bit += COUNT) {
                    var entries = FloatVector.fromArray(FLOATS, a, at + bit);
                    mask |= entries.compare(VectorOperators.NE, 0).toLong() << bit;
                }
                masks[word * matrix.rows + row] = mask & (-1L >>> (Long.SIZE - span));
            }
        }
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
                var entries = FloatVector.fromArray(FLOATS, a, matrix.at(row) + column)
                        .reinterpretAsInts();
                // 1 for any bits but those of ±0
                bits = entries.and(Integer.MAX_VALUE).min(1).add(bits).add(bits);
            }
            storeSum(bits, columnBits, column);
        }
    }

    private void prepare(Matrix matrix, int rows, int terms, int nextRow, int nextTerm) {
        a = matrix.data;
        offset = matrix.offset;
        rowStep = nextRow;
        termStep = nextTerm;
        words = Math.max(1, (terms + Long.SIZE - 1) / Long.SIZE);
        if (masks.length < rows * words) {
            masks = new long[rows * words];
        }
    }

    /** out = start + A·b for the A last scanned, 64 terms at a time, so that their rows of b stay in the cache. */
    void multiply(Matrix out, Matrix start, Matrix b) {
        for (int word = 0; word < words; word++) {
            Matrix soFar = word == 0 ? start : out;
            int column = 0;
            for (; column + 8 * COUNT <= out.width; column += 8 * COUNT) {
                panelOf8(out, soFar, b, word, column);
            }
            if (column + 4 * COUNT <= out.width) {
                if (out.rows % 2 == 0) {
                    pairsOf4(out, soFar, b, word, column);
                } else {
                    panelOf4(out, soFar, b, word, column);
                }
                column += 4 * COUNT;
            }
            if (column < out.width) {
                panelOf2(out, soFar, b, word, column);
            }
        }
    }

    private void panelOf8(Matrix out, Matrix start, Matrix b, int word, int column) {
        float[] left = a;
        float[] right = b.data;
        int stride = b.stride;
        int step = termStep;
        int leftAt = offset + word * Long.SIZE * step;
        int rightAt = b.at(word * Long.SIZE) + column;
        for (int row = 0, rows = out.rows; row < rows; row++, leftAt += rowStep) {
            int at = small(start.at(row) + column);
            var sum0 = FloatVector.fromArray(FLOATS, start.data, at);
            var sum1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
            var sum2 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
            var sum3 = FloatVector.fromArray(FLOATS, start.data, at + 3 * COUNT);
            var sum4 = FloatVector.fromArray(FLOATS, start.data, at + 4 * COUNT);
            var sum5 = FloatVector.fromArray(FLOATS, start.data, at + 5 * COUNT);
            var sum6 = FloatVector.fromArray(FLOATS, start.data, at + 6 * COUNT);
            var sum7 = FloatVector.fromArray(FLOATS, start.data, at + 7 * COUNT);
            for (long rest = masks[word * rows + row]; rest != 0; rest &= rest - 1) {
                int term = Long.numberOfTrailingZeros(rest);
                var factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step]);
                at = small(rightAt + term * stride);
                sum0 = factor.fma(FloatVector.fromArray(FLOATS, right, at), sum0);
                sum1 = factor.fma(FloatVector.fromArray(FLOATS, right, at + COUNT), sum1);
                sum2 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 2 * COUNT), sum2);
                sum3 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 3 * COUNT), sum3);
                sum4 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 4 * COUNT), sum4);
                sum5 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 5 * COUNT), sum5);
                sum6 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 6 * COUNT), sum6);
                sum7 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 7 * COUNT), sum7);
            }
            at = small(out.at(row) + column);
            storeSum(sum0, out.data, at);
            storeSum(sum1, out.data, at + COUNT);
            storeSum(sum2, out.data, at + 2 * COUNT);
            storeSum(sum3, out.data, at + 3 * COUNT);
            storeSum(sum4, out.data, at + 4 * COUNT);
            storeSum(sum5, out.data, at + 5 * COUNT);
            storeSum(sum6, out.data, at + 6 * COUNT);
            storeSum(sum7, out.data, at + 7 * COUNT);
        }
    }

    /** Two rows at once, over the terms that either has. They share each load, and hide each other's latency. */
    private void pairsOf4(Matrix out, Matrix start, Matrix b, int word, int column) {
        float[] left = a;
        float[] right = b.data;
        int stride = b.stride;
        int step = termStep;
        int below = rowStep;
        int leftAt = offset + word * Long.SIZE * step;
        int rightAt = b.at(word * Long.SIZE) + column;
        for (int row = 0, rows = out.rows; row < rows; row += 2, leftAt += 2 * below) {
            int at = small(start.at(row) + column);
            var upper0 = FloatVector.fromArray(FLOATS, start.data, at);
            var upper1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
            var upper2 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
            var upper3 = FloatVector.fromArray(FLOATS, start.data, at + 3 * COUNT);
            at = small(start.at(row + 1) + column);
            var lower0 = FloatVector.fromArray(FLOATS, start.data, at);
            var lower1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
            var lower2 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
            var lower3 = FloatVector.fromArray(FLOATS, start.data, at + 3 * COUNT);
            for (long rest = masks[word * rows + row] | masks[word * rows + row + 1]; rest != 0; rest &= rest - 1) {
                int term = Long.numberOfTrailingZeros(rest);
                at = small(rightAt + term * stride);
                var b0 = FloatVector.fromArray(FLOATS, right, at);
                var b1 = FloatVector.fromArray(FLOATS, right, at + COUNT);
                var b2 = FloatVector.fromArray(FLOATS, right, at + 2 * COUNT);
                var b3 = FloatVector.fromArray(FLOATS, right, at + 3 * COUNT);
                var factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step]);
                upper0 = b0.fma(factor, upper0);
                upper1 = b1.fma(factor, upper1);
                upper2 = b2.fma(factor, upper2);
                upper3 = b3.fma(factor, upper3);
                factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step + below]);
                lower0 = b0.fma(factor, lower0);
                lower1 = b1.fma(factor, lower1);
                lower2 = b2.fma(factor, lower2);
                lower3 = b3.fma(factor, lower3);
            }
            at = small(out.at(row) + column);
            storeSum(upper0, out.data, at);
            storeSum(upper1, out.data, at + COUNT);
            storeSum(upper2, out.data, at + 2 * COUNT);
            storeSum(upper3, out.data, at + 3 * COUNT);
            at = small(out.at(row + 1) + column);
            storeSum(lower0, out.data, at);
            storeSum(lower1, out.data, at + COUNT);
            storeSum(lower2, out.data, at + 2 * COUNT);
            storeSum(lower3, out.data, at + 3 * COUNT);
        }
    }

    private void panelOf4(Matrix out, Matrix start, Matrix b, int word, int column) {
        float[] left = a;
        float[] right = b.data;
        int stride = b.stride;
        int step = termStep;
        int leftAt = offset + word * Long.SIZE * step;
        int rightAt = b.at(word * Long.SIZE) + column;
        for (int row = 0, rows = out.rows; row < rows; row++, leftAt += rowStep) {
            int at = small(start.at(row) + column);
            var sum0 = FloatVector.fromArray(FLOATS, start.data, at);
            var sum1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
            var sum2 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
            var sum3 = FloatVector.fromArray(FLOATS, start.data, at + 3 * COUNT);
            for (long rest = masks[word * rows + row]; rest != 0; rest &= rest - 1) {
                int term = Long.numberOfTrailingZeros(rest);
                var factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step]);
                at = small(rightAt + term * stride);
                sum0 = factor.fma(FloatVector.fromArray(FLOATS, right, at), sum0);
                sum1 = factor.fma(FloatVector.fromArray(FLOATS, right, at + COUNT), sum1);
                sum2 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 2 * COUNT), sum2);
                sum3 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 3 * COUNT), sum3);
            }
            at = small(out.at(row) + column);
            storeSum(sum0, out.data, at);
            storeSum(sum1, out.data, at + COUNT);
            storeSum(sum2, out.data, at + 2 * COUNT);
            storeSum(sum3, out.data, at + 3 * COUNT);
        }
    }

    private void panelOf2(Matrix out, Matrix start, Matrix b, int word, int column) {
        float[] left = a;
        float[] right = b.data;
        int stride = b.stride;
        int step = termStep;
        int leftAt = offset + word * Long.SIZE * step;
        int rightAt = b.at(word * Long.SIZE) + column;
        for (int row = 0, rows = out.rows; row < rows; row++, leftAt += rowStep) {
            int at = small(start.at(row) + column);
            var sum0 = FloatVector.fromArray(FLOATS, start.data, at);
            var sum1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
            for (long rest = masks[word * rows + row]; rest != 0; rest &= rest - 1) {
                int term = Long.numberOfTrailingZeros(rest);
                var factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step]);
                at = small(rightAt + term * stride);
                sum0 = factor.fma(FloatVector.fromArray(FLOATS, right, at), sum0);
                sum1 = factor.fma(FloatVector.fromArray(FLOATS, right, at + COUNT), sum1);
            }
            at = small(out.at(row) + column);
            storeSum(sum0, out.data, at);
            storeSum(sum1, out.data, at + COUNT);
        }
    }
}
