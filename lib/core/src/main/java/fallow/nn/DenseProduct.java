package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;
import static fallow.nn.Lanes.small;
import static fallow.nn.Lanes.storeSum;

import jdk.incubator.vector.FloatVector;

/**
 * start + A·B in register tiles of 4 rows by 3 vectors, which fill AVX2's 16 registers, and by 2 for what is left.
 * Each is written out, since the JIT keeps a vector in a register only if it is a local variable.
 */
final class DenseProduct {
    static final int TILE_ROWS = 4;

    private DenseProduct() {}

    /** A(i, k) is {@code a.data[a.offset + i·rowStep + k·termStep]}. The rows of out are a multiple of four. */
    static void multiply(Matrix out, Matrix start, Matrix a, int rowStep, int termStep, Matrix b) {
        int threes = out.width - out.width % (6 * COUNT);
        for (int column = 0; column < threes; column += 3 * COUNT) {
            for (int row = 0; row < out.rows; row += TILE_ROWS) {
                tileOf3(out, start, a, rowStep, termStep, b, row, column);
            }
        }
        for (int column = threes; column < out.width; column += 2 * COUNT) {
            for (int row = 0; row < out.rows; row += TILE_ROWS) {
                tileOf2(out, start, a, rowStep, termStep, b, row, column);
            }
        }
    }

    private static void tileOf3(
            Matrix out, Matrix start, Matrix a, int rowStep, int termStep, Matrix b, int row, int column) {
        int at = small(start.at(row) + column);
        var sum00 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum01 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum02 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        at = small(start.at(row + 1) + column);
        var sum10 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum11 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum12 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        at = small(start.at(row + 2) + column);
        var sum20 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum21 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum22 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        at = small(start.at(row + 3) + column);
        var sum30 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum31 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum32 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        float[] left = a.data;
        float[] right = b.data;
        int leftAt = a.offset + row * rowStep;
        int stride = b.stride;
        at = small(b.offset + column);
        for (int term = b.rows; term > 0; term--, leftAt += termStep, at = small(at + stride)) {
            var b0 = FloatVector.fromArray(FLOATS, right, at);
            var b1 = FloatVector.fromArray(FLOATS, right, at + COUNT);
            var b2 = FloatVector.fromArray(FLOATS, right, at + 2 * COUNT);
            var factor = FloatVector.broadcast(FLOATS, left[leftAt]);
            sum00 = b0.fma(factor, sum00);
            sum01 = b1.fma(factor, sum01);
            sum02 = b2.fma(factor, sum02);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + rowStep]);
            sum10 = b0.fma(factor, sum10);
            sum11 = b1.fma(factor, sum11);
            sum12 = b2.fma(factor, sum12);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + 2 * rowStep]);
            sum20 = b0.fma(factor, sum20);
            sum21 = b1.fma(factor, sum21);
            sum22 = b2.fma(factor, sum22);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + 3 * rowStep]);
            sum30 = b0.fma(factor, sum30);
            sum31 = b1.fma(factor, sum31);
            sum32 = b2.fma(factor, sum32);
        }
        at = small(out.at(row) + column);
        storeSum(sum00, out.data, at);
        storeSum(sum01, out.data, at + COUNT);
        storeSum(sum02, out.data, at + 2 * COUNT);
        at = small(out.at(row + 1) + column);
        storeSum(sum10, out.data, at);
        storeSum(sum11, out.data, at + COUNT);
        storeSum(sum12, out.data, at + 2 * COUNT);
        at = small(out.at(row + 2) + column);
        storeSum(sum20, out.data, at);
        storeSum(sum21, out.data, at + COUNT);
        storeSum(sum22, out.data, at + 2 * COUNT);
        at = small(out.at(row + 3) + column);
        storeSum(sum30, out.data, at);
        storeSum(sum31, out.data, at + COUNT);
        storeSum(sum32, out.data, at + 2 * COUNT);
    }

    private static void tileOf2(
            Matrix out, Matrix start, Matrix a, int rowStep, int termStep, Matrix b, int row, int column) {
        int at = small(start.at(row) + column);
        var sum00 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum01 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        at = small(start.at(row + 1) + column);
        var sum10 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum11 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        at = small(start.at(row + 2) + column);
        var sum20 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum21 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        at = small(start.at(row + 3) + column);
        var sum30 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum31 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        float[] left = a.data;
        float[] right = b.data;
        int leftAt = a.offset + row * rowStep;
        int stride = b.stride;
        at = small(b.offset + column);
        for (int term = b.rows; term > 0; term--, leftAt += termStep, at = small(at + stride)) {
            var b0 = FloatVector.fromArray(FLOATS, right, at);
            var b1 = FloatVector.fromArray(FLOATS, right, at + COUNT);
            var factor = FloatVector.broadcast(FLOATS, left[leftAt]);
            sum00 = b0.fma(factor, sum00);
            sum01 = b1.fma(factor, sum01);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + rowStep]);
            sum10 = b0.fma(factor, sum10);
            sum11 = b1.fma(factor, sum11);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + 2 * rowStep]);
            sum20 = b0.fma(factor, sum20);
            sum21 = b1.fma(factor, sum21);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + 3 * rowStep]);
            sum30 = b0.fma(factor, sum30);
            sum31 = b1.fma(factor, sum31);
        }
        at = small(out.at(row) + column);
        storeSum(sum00, out.data, at);
        storeSum(sum01, out.data, at + COUNT);
        at = small(out.at(row + 1) + column);
        storeSum(sum10, out.data, at);
        storeSum(sum11, out.data, at + COUNT);
        at = small(out.at(row + 2) + column);
        storeSum(sum20, out.data, at);
        storeSum(sum21, out.data, at + COUNT);
        at = small(out.at(row + 3) + column);
        storeSum(sum30, out.data, at);
        storeSum(sum31, out.data, at + COUNT);
    }
}
