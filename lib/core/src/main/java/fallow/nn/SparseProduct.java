package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;
import static fallow.nn.Lanes.SUM;
import static fallow.nn.Lanes.small;

import jdk.incubator.vector.FloatVector;

/**
 * Products that skip the zeros of A: binary inputs, ReLU outputs and one-hot gradients are mostly zeros. A row of the
 * result stays in registers. The panels differ only in how many rows and vectors they take, since the JIT keeps a
 * vector in a register only if it is a local variable. The larger ones count their terms first, since the JIT polls for
 * a safepoint in each turn of a loop that it cannot count.
 */
final class SparseProduct {
    /** Tells the JIT, as {@link Lanes#small} does, that a term's row of b is not far from the first of its word. */
    private static final int WITHIN_WORD = Long.SIZE * Lanes.MAX_STRIDE - 1;

    private SparseProduct() {}

    /** out = start + A·b from a row on. It takes 64 terms at a time, so that their rows of b stay in the cache. */
    static void multiply(Nonzeros a, Matrix out, Matrix start, Matrix b, int firstRow) {
        for (int word = 0; word < a.words; word++) {
            Matrix soFar = word == 0 ? start : out;
            int column = 0;
            for (; column + 8 * COUNT <= out.width; column += 8 * COUNT) {
                panelOf8(a, out, soFar, b, word, firstRow, column);
            }
            if (column + 4 * COUNT <= out.width) {
                if (out.rows - firstRow > 1) {
                    pairsOf4(a, out, soFar, b, word, firstRow, column);
                }
                if ((out.rows - firstRow) % 2 == 1) {
                    rowOf4(a, out, soFar, b, word, out.rows - 1, column);
                }
                column += 4 * COUNT;
            }
            for (; column < out.width; column += 2 * COUNT) {
                pairsOf2(a, out, soFar, b, word, firstRow, column);
            }
        }
    }

    /**
     * out = A·b and outer = Aᵀ·c, for an A that was scanned by rows. One walk over A's entries serves both. The
     * width is four vectors, and outer lies in its array as b does.
     */
    static void multiplyBothWays(Nonzeros a, Matrix out, Matrix zeros, Matrix b, Matrix outer, Matrix c) {
        if (outer.offset != b.offset || outer.stride != b.stride) {
            throw new IllegalArgumentException("the matrices' shapes do not fit");
        }
        outer.clear();
        for (int word = 0; word < a.words; word++) {
            bothWays(a, out, word == 0 ? zeros : out, b, outer, c, word);
        }
    }

    private static void bothWays(Nonzeros a, Matrix out, Matrix start, Matrix b, Matrix outer, Matrix c, int word) {
        float[] left = a.data;
        float[] right = b.data;
        float[] sums = outer.data;
        int stride = b.stride;
        int leftAt = a.offset + word * Long.SIZE;
        int rightAt = b.at(word * Long.SIZE);
        for (int row = 0, rows = out.rows; row < rows; row++, leftAt += a.rowStep) {
            int at = c.at(row);
            var c0 = FloatVector.fromArray(FLOATS, c.data, at);
            var c1 = FloatVector.fromArray(FLOATS, c.data, at + COUNT);
            var c2 = FloatVector.fromArray(FLOATS, c.data, at + 2 * COUNT);
            var c3 = FloatVector.fromArray(FLOATS, c.data, at + 3 * COUNT);
            at = start.at(row);
            var sum0 = FloatVector.fromArray(FLOATS, start.data, at);
            var sum1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
            var sum2 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
            var sum3 = FloatVector.fromArray(FLOATS, start.data, at + 3 * COUNT);
            long rest = a.masks[word * rows + row];
            for (int count = Long.bitCount(rest); count > 0; count--, rest &= rest - 1) {
                int term = Long.numberOfTrailingZeros(rest);
                var factor = FloatVector.broadcast(FLOATS, left[leftAt + term]);
                at = rightAt + (term * stride & WITHIN_WORD);
                sum0 = factor.fma(FloatVector.fromArray(FLOATS, right, at), sum0);
                sum1 = factor.fma(FloatVector.fromArray(FLOATS, right, at + COUNT), sum1);
                sum2 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 2 * COUNT), sum2);
                sum3 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 3 * COUNT), sum3);
                factor.fma(c0, FloatVector.fromArray(FLOATS, sums, at)).intoArray(sums, at);
                factor.fma(c1, FloatVector.fromArray(FLOATS, sums, at + COUNT)).intoArray(sums, at + COUNT);
                factor.fma(c2, FloatVector.fromArray(FLOATS, sums, at + 2 * COUNT))
                        .intoArray(sums, at + 2 * COUNT);
                factor.fma(c3, FloatVector.fromArray(FLOATS, sums, at + 3 * COUNT))
                        .intoArray(sums, at + 3 * COUNT);
            }
            at = out.at(row);
            SUM.cast(sum0).intoArray(out.data, at);
            SUM.cast(sum1).intoArray(out.data, at + COUNT);
            SUM.cast(sum2).intoArray(out.data, at + 2 * COUNT);
            SUM.cast(sum3).intoArray(out.data, at + 3 * COUNT);
        }
    }

    private static void panelOf8(Nonzeros a, Matrix out, Matrix start, Matrix b, int word, int firstRow, int column) {
        float[] left = a.data;
        float[] right = b.data;
        float[] first = start.data;
        float[] result = out.data;
        long[] masks = a.masks;
        int stride = b.stride;
        int step = a.termStep;
        int leftAt = a.offset + firstRow * a.rowStep + word * Long.SIZE * step;
        int rightAt = small(b.at(word * Long.SIZE) + column);
        int from = start.at(firstRow) + column;
        int to = out.at(firstRow) + column;
        for (int mask = word * out.rows + firstRow, end = (word + 1) * out.rows;
                mask < end;
                mask++, leftAt += a.rowStep, from += start.stride, to += out.stride) {
            int at = small(from);
            var sum0 = FloatVector.fromArray(FLOATS, first, at);
            var sum1 = FloatVector.fromArray(FLOATS, first, at + COUNT);
            var sum2 = FloatVector.fromArray(FLOATS, first, at + 2 * COUNT);
            var sum3 = FloatVector.fromArray(FLOATS, first, at + 3 * COUNT);
            var sum4 = FloatVector.fromArray(FLOATS, first, at + 4 * COUNT);
            var sum5 = FloatVector.fromArray(FLOATS, first, at + 5 * COUNT);
            var sum6 = FloatVector.fromArray(FLOATS, first, at + 6 * COUNT);
            var sum7 = FloatVector.fromArray(FLOATS, first, at + 7 * COUNT);
            long rest = masks[mask];
            for (int count = Long.bitCount(rest); count > 0; count--, rest &= rest - 1) {
                int term = Long.numberOfTrailingZeros(rest);
                var factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step]);
                at = rightAt + (term * stride & WITHIN_WORD);
                sum0 = factor.fma(FloatVector.fromArray(FLOATS, right, at), sum0);
                sum1 = factor.fma(FloatVector.fromArray(FLOATS, right, at + COUNT), sum1);
                sum2 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 2 * COUNT), sum2);
                sum3 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 3 * COUNT), sum3);
                sum4 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 4 * COUNT), sum4);
                sum5 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 5 * COUNT), sum5);
                sum6 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 6 * COUNT), sum6);
                sum7 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 7 * COUNT), sum7);
            }
            at = small(to);
            SUM.cast(sum0).intoArray(result, at);
            SUM.cast(sum1).intoArray(result, at + COUNT);
            SUM.cast(sum2).intoArray(result, at + 2 * COUNT);
            SUM.cast(sum3).intoArray(result, at + 3 * COUNT);
            SUM.cast(sum4).intoArray(result, at + 4 * COUNT);
            SUM.cast(sum5).intoArray(result, at + 5 * COUNT);
            SUM.cast(sum6).intoArray(result, at + 6 * COUNT);
            SUM.cast(sum7).intoArray(result, at + 7 * COUNT);
        }
    }

    /** Two rows at once, over the terms that either has. They share each load, and hide each other's latency. */
    private static void pairsOf4(Nonzeros a, Matrix out, Matrix start, Matrix b, int word, int firstRow, int column) {
        float[] left = a.data;
        float[] right = b.data;
        int stride = b.stride;
        int step = a.termStep;
        int below = a.rowStep;
        int leftAt = a.offset + firstRow * a.rowStep + word * Long.SIZE * step;
        int rightAt = small(b.at(word * Long.SIZE) + column);
        int from = start.at(firstRow) + column;
        int to = out.at(firstRow) + column;
        for (int mask = word * out.rows + firstRow, last = (word + 1) * out.rows - 1;
                mask < last;
                mask += 2, leftAt += 2 * below, from += 2 * start.stride, to += 2 * out.stride) {
            int at = small(from);
            var upper0 = FloatVector.fromArray(FLOATS, start.data, at);
            var upper1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
            var upper2 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
            var upper3 = FloatVector.fromArray(FLOATS, start.data, at + 3 * COUNT);
            at = small(from + start.stride);
            var lower0 = FloatVector.fromArray(FLOATS, start.data, at);
            var lower1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
            var lower2 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
            var lower3 = FloatVector.fromArray(FLOATS, start.data, at + 3 * COUNT);
            long rest = a.masks[mask] | a.masks[mask + 1];
            for (int count = Long.bitCount(rest); count > 0; count--, rest &= rest - 1) {
                int term = Long.numberOfTrailingZeros(rest);
                at = rightAt + (term * stride & WITHIN_WORD);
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
            at = small(to);
            SUM.cast(upper0).intoArray(out.data, at);
            SUM.cast(upper1).intoArray(out.data, at + COUNT);
            SUM.cast(upper2).intoArray(out.data, at + 2 * COUNT);
            SUM.cast(upper3).intoArray(out.data, at + 3 * COUNT);
            at = small(to + out.stride);
            SUM.cast(lower0).intoArray(out.data, at);
            SUM.cast(lower1).intoArray(out.data, at + COUNT);
            SUM.cast(lower2).intoArray(out.data, at + 2 * COUNT);
            SUM.cast(lower3).intoArray(out.data, at + 3 * COUNT);
        }
    }

    /** The row that {@link #pairsOf4} leaves over. */
    private static void rowOf4(Nonzeros a, Matrix out, Matrix start, Matrix b, int word, int row, int column) {
        float[] left = a.data;
        float[] right = b.data;
        int stride = b.stride;
        int step = a.termStep;
        int leftAt = a.offset + row * a.rowStep + word * Long.SIZE * step;
        int rightAt = small(b.at(word * Long.SIZE) + column);
        int at = small(start.at(row) + column);
        var sum0 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum1 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum2 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        var sum3 = FloatVector.fromArray(FLOATS, start.data, at + 3 * COUNT);
        for (long rest = a.masks[word * out.rows + row]; rest != 0; rest &= rest - 1) {
            int term = Long.numberOfTrailingZeros(rest);
            var factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step]);
            at = rightAt + (term * stride & WITHIN_WORD);
            sum0 = factor.fma(FloatVector.fromArray(FLOATS, right, at), sum0);
            sum1 = factor.fma(FloatVector.fromArray(FLOATS, right, at + COUNT), sum1);
            sum2 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 2 * COUNT), sum2);
            sum3 = factor.fma(FloatVector.fromArray(FLOATS, right, at + 3 * COUNT), sum3);
        }
        at = small(out.at(row) + column);
        SUM.cast(sum0).intoArray(out.data, at);
        SUM.cast(sum1).intoArray(out.data, at + COUNT);
        SUM.cast(sum2).intoArray(out.data, at + 2 * COUNT);
        SUM.cast(sum3).intoArray(out.data, at + 3 * COUNT);
    }

    /** Two rows by two vectors. Where only one row or vector is left, it is taken twice. */
    private static void pairsOf2(Nonzeros a, Matrix out, Matrix start, Matrix b, int word, int firstRow, int column) {
        float[] left = a.data;
        float[] right = b.data;
        int stride = b.stride;
        int step = a.termStep;
        int second = Math.min(COUNT, out.width - column - COUNT);
        int leftAt = a.offset + firstRow * a.rowStep + word * Long.SIZE * step;
        int rightAt = b.at(word * Long.SIZE) + column;
        for (int row = firstRow, rows = out.rows; row < rows; row += 2, leftAt += 2 * a.rowStep) {
            int next = Math.min(row + 1, rows - 1);
            int below = (next - row) * a.rowStep;
            var upper0 = FloatVector.fromArray(FLOATS, start.data, start.at(row) + column);
            var upper1 = FloatVector.fromArray(FLOATS, start.data, start.at(row) + column + second);
            var lower0 = FloatVector.fromArray(FLOATS, start.data, start.at(next) + column);
            var lower1 = FloatVector.fromArray(FLOATS, start.data, start.at(next) + column + second);
            for (long rest = a.masks[word * rows + row] | a.masks[word * rows + next]; rest != 0; rest &= rest - 1) {
                int term = Long.numberOfTrailingZeros(rest);
                var b0 = FloatVector.fromArray(FLOATS, right, rightAt + term * stride);
                var b1 = FloatVector.fromArray(FLOATS, right, rightAt + term * stride + second);
                var factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step]);
                upper0 = b0.fma(factor, upper0);
                upper1 = b1.fma(factor, upper1);
                factor = FloatVector.broadcast(FLOATS, left[leftAt + term * step + below]);
                lower0 = b0.fma(factor, lower0);
                lower1 = b1.fma(factor, lower1);
            }
            SUM.cast(upper0).intoArray(out.data, out.at(row) + column);
            SUM.cast(upper1).intoArray(out.data, out.at(row) + column + second);
            SUM.cast(lower0).intoArray(out.data, out.at(next) + column);
            SUM.cast(lower1).intoArray(out.data, out.at(next) + column + second);
        }
    }
}
