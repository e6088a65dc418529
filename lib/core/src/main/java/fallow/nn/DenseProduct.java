package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;

/** start + A·B in register tiles of 4 rows by 2 vectors, for an A with few zeros. */
final class DenseProduct {
    static final int TILE_ROWS = 4;

    private DenseProduct() {}

    /** A(i, k) is {@code a.data[a.offset + i·rowStep + k·termStep]}. The rows of out are a multiple of four. */
    static void multiply(Matrix out, Matrix start, Matrix a, int rowStep, int termStep, Matrix b) {
        for (int column = 0; column < out.width; column += 2 * COUNT) {
            for (int row = 0; row < out.rows; row += TILE_ROWS) {
                tile(out, start, a, rowStep, termStep, b, row, column);
            }
        }
    }

    private static void tile(
            Matrix out, Matrix start, Matrix a, int rowStep, int termStep, Matrix b, int row, int column) {
        var sum00 = FloatVector.fromArray(FLOATS, start.data, start.at(row) + column);
        var sum01 = FloatVector.fromArray(FLOATS, start.data, start.at(row) + column + COUNT);
        var sum10 = FloatVector.fromArray(FLOATS, start.data, start.at(row + 1) + column);
        var sum11 = FloatVector.fromArray(FLOATS, start.data, start.at(row + 1) + column + COUNT);
        var sum20 = FloatVector.fromArray(FLOATS, start.data, start.at(row + 2) + column);
        var sum21 = FloatVector.fromArray(FLOATS, start.data, start.at(row + 2) + column + COUNT);
        var sum30 = FloatVector.fromArray(FLOATS, start.data, start.at(row + 3) + column);
        var sum31 = FloatVector.fromArray(FLOATS, start.data, start.at(row + 3) + column + COUNT);
        float[] left = a.data;
        float[] right = b.data;
        int leftAt = a.offset + row * rowStep;
        int rightAt = b.offset + column;
        int stride = b.stride;
        for (int term = b.rows; term > 0; term--, leftAt += termStep, rightAt += stride) {
            var low = FloatVector.fromArray(FLOATS, right, rightAt);
            var high = FloatVector.fromArray(FLOATS, right, rightAt + COUNT);
            var factor = FloatVector.broadcast(FLOATS, left[leftAt]);
            sum00 = low.fma(factor, sum00);
            sum01 = high.fma(factor, sum01);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + rowStep]);
            sum10 = low.fma(factor, sum10);
            sum11 = high.fma(factor, sum11);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + 2 * rowStep]);
            sum20 = low.fma(factor, sum20);
            sum21 = high.fma(factor, sum21);
            factor = FloatVector.broadcast(FLOATS, left[leftAt + 3 * rowStep]);
            sum30 = low.fma(factor, sum30);
            sum31 = high.fma(factor, sum31);
        }
        sum00.intoArray(out.data, out.at(row) + column);
        sum01.intoArray(out.data, out.at(row) + column + COUNT);
        sum10.intoArray(out.data, out.at(row + 1) + column);
        sum11.intoArray(out.data, out.at(row + 1) + column + COUNT);
        sum20.intoArray(out.data, out.at(row + 2) + column);
        sum21.intoArray(out.data, out.at(row + 2) + column + COUNT);
        sum30.intoArray(out.data, out.at(row + 3) + column);
        sum31.intoArray(out.data, out.at(row + 3) + column + COUNT);
    }
}
