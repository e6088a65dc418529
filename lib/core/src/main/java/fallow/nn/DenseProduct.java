package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;
import static fallow.nn.Lanes.SUM;
import static fallow.nn.Lanes.small;

import jdk.incubator.vector.FloatVector;

/**
 * start + A·B in register tiles of several widths. Each is written out, since the JIT keeps a vector in a register only
 * if it is a local variable.
 */
final class DenseProduct {
    static final int TILE_ROWS = 4;

    /** The vectors across the widest tile. AVX2 has 16 registers, which three fill; the others have 32. */
    private static final int WIDE = COUNT == 8 ? 3 : 4;

    /** Where that tile's last vector starts. With three, the JIT finds that the fourth is the third, and drops it. */
    private static final int LAST = (WIDE - 1) * COUNT;

    private DenseProduct() {}

    /**
     * A(i, k) is {@code a.data[a.offset + i·rowStep + k·termStep]}.
     *
     * @return how many rows are done, which leaves up to three
     */
    static int multiply(Matrix out, Matrix start, Matrix a, int rowStep, int termStep, Matrix b) {
        int rows = out.rows - out.rows % TILE_ROWS;
        int column = 0;
        for (; column + WIDE * COUNT <= out.width; column += WIDE * COUNT) {
            if (WIDE == 3 && out.width - column == 4 * COUNT) {
                // Two and two are faster than three and one.
                break;
            }
            for (int row = 0; row < rows; row += TILE_ROWS) {
                tileOf3Or4(out, start, a, rowStep, termStep, b, row, column);
            }
        }
        for (; column + 2 * COUNT <= out.width; column += 2 * COUNT) {
            for (int row = 0; row < rows; row += TILE_ROWS) {
                tileOf2(out, start, a, rowStep, termStep, b, row, column);
            }
        }
        for (int row = 0; column < out.width && row < rows; row += 2 * TILE_ROWS) {
            tileOf1(out, start, a, rowStep, termStep, b, row, Math.min(row + TILE_ROWS, rows - TILE_ROWS), column);
        }
        return rows;
    }

    private static void tileOf3Or4(
            Matrix out, Matrix start, Matrix a, int rowStep, int termStep, Matrix b, int row, int column) {
        int at = small(start.at(row) + column);
        var sum00 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum01 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum02 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        var sum03 = FloatVector.fromArray(FLOATS, start.data, at + LAST);
        at = small(start.at(row + 1) + column);
        var sum10 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum11 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum12 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        var sum13 = FloatVector.fromArray(FLOATS, start.data, at + LAST);
        at = small(start.at(row + 2) + column);
        var sum20 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum21 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum22 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        var sum23 = FloatVector.fromArray(FLOATS, start.data, at + LAST);
        at = small(start.at(row + 3) + column);
        var sum30 = FloatVector.fromArray(FLOATS, start.data, at);
        var sum31 = FloatVector.fromArray(FLOATS, start.data, at + COUNT);
        var sum32 = FloatVector.fromArray(FLOATS, start.data, at + 2 * COUNT);
        var sum33 = FloatVector.fromArray(FLOATS, start.data, at + LAST);
        float[] left = a.data;
        float[] right = b.data;
        int leftAt = a.offset + row * rowStep;
        int stride = b.stride;
        at = small(b.offset + column);
        for (int term = b.rows; term > 0; term--, leftAt += termStep, at = small(at + stride)) {
            var b0 = FloatVector.fromArray(FLOATS, right, at);
            var b1 = FloatVector.fromArray(FLOATS, right, at + COUNT);
            var b2 = FloatVector.fromArray(FLOATS, right, at + 2 * COUNT);
            var b3 = FloatVector.fromArray(FLOATS, right, at + LAST);
            var factor = FloatVector.broadcast(FLOATS, left[leftAt]);
            sum00 = b0.fma(factor, sum00);
            sum01 = b1.fma(factor, sum01);
            sum02 = b2.fma(factor, sum02);
            sum03 = WIDE == 4 ? b3.fma(factor, sum03) : sum02;
            factor = FloatVector.broadcast(FLOATS, left[leftAt + rowStep]);
            sum10 = b0.fma(factor, sum10);
            sum11 = b1.fma(factor, sum11);
            sum12 = b2.fma(factor, sum12);
            sum13 = WIDE == 4 ? b3.fma(factor, sum13) : sum12;
            factor = FloatVector.broadcast(FLOATS, left[leftAt + 2 * rowStep]);
            sum20 = b0.fma(factor, sum20);
            sum21 = b1.fma(factor, sum21);
            sum22 = b2.fma(factor, sum22);
            sum23 = WIDE == 4 ? b3.fma(factor, sum23) : sum22;
            factor = FloatVector.broadcast(FLOATS, left[leftAt + 3 * rowStep]);
            sum30 = b0.fma(factor, sum30);
            sum31 = b1.fma(factor, sum31);
            sum32 = b2.fma(factor, sum32);
            sum33 = WIDE == 4 ? b3.fma(factor, sum33) : sum32;
        }
        at = out.offset + row * out.stride + column;
        SUM.cast(sum00).intoArray(out.data, at);
        SUM.cast(sum01).intoArray(out.data, at + COUNT);
        SUM.cast(sum02).intoArray(out.data, at + 2 * COUNT);
        SUM.cast(sum03).intoArray(out.data, at + LAST);
        at += out.stride;
        SUM.cast(sum10).intoArray(out.data, at);
        SUM.cast(sum11).intoArray(out.data, at + COUNT);
        SUM.cast(sum12).intoArray(out.data, at + 2 * COUNT);
        SUM.cast(sum13).intoArray(out.data, at + LAST);
        at += out.stride;
        SUM.cast(sum20).intoArray(out.data, at);
        SUM.cast(sum21).intoArray(out.data, at + COUNT);
        SUM.cast(sum22).intoArray(out.data, at + 2 * COUNT);
        SUM.cast(sum23).intoArray(out.data, at + LAST);
        at += out.stride;
        SUM.cast(sum30).intoArray(out.data, at);
        SUM.cast(sum31).intoArray(out.data, at + COUNT);
        SUM.cast(sum32).intoArray(out.data, at + 2 * COUNT);
        SUM.cast(sum33).intoArray(out.data, at + LAST);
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
        at = out.offset + row * out.stride + column;
        SUM.cast(sum00).intoArray(out.data, at);
        SUM.cast(sum01).intoArray(out.data, at + COUNT);
        at += out.stride;
        SUM.cast(sum10).intoArray(out.data, at);
        SUM.cast(sum11).intoArray(out.data, at + COUNT);
        at += out.stride;
        SUM.cast(sum20).intoArray(out.data, at);
        SUM.cast(sum21).intoArray(out.data, at + COUNT);
        at += out.stride;
        SUM.cast(sum30).intoArray(out.data, at);
        SUM.cast(sum31).intoArray(out.data, at + COUNT);
    }

    /** Four rows from {@code upper} on and four from {@code lower}, which at the end may be the same four. */
    private static void tileOf1(
            Matrix out, Matrix start, Matrix a, int rowStep, int termStep, Matrix b, int upper, int lower, int column) {
        var sum0 = FloatVector.fromArray(FLOATS, start.data, start.at(upper) + column);
        var sum1 = FloatVector.fromArray(FLOATS, start.data, start.at(upper + 1) + column);
        var sum2 = FloatVector.fromArray(FLOATS, start.data, start.at(upper + 2) + column);
        var sum3 = FloatVector.fromArray(FLOATS, start.data, start.at(upper + 3) + column);
        var sum4 = FloatVector.fromArray(FLOATS, start.data, start.at(lower) + column);
        var sum5 = FloatVector.fromArray(FLOATS, start.data, start.at(lower + 1) + column);
        var sum6 = FloatVector.fromArray(FLOATS, start.data, start.at(lower + 2) + column);
        var sum7 = FloatVector.fromArray(FLOATS, start.data, start.at(lower + 3) + column);
        float[] left = a.data;
        float[] right = b.data;
        int leftAt = a.offset + upper * rowStep;
        int toLower = (lower - upper - 3) * rowStep;
        int stride = b.stride;
        for (int at = b.offset + column, end = b.at(b.rows); at < end; at += stride, leftAt += termStep) {
            var b0 = FloatVector.fromArray(FLOATS, right, at);
            int factorAt = leftAt;
            sum0 = b0.fma(FloatVector.broadcast(FLOATS, left[factorAt]), sum0);
            factorAt += rowStep;
            sum1 = b0.fma(FloatVector.broadcast(FLOATS, left[factorAt]), sum1);
            factorAt += rowStep;
            sum2 = b0.fma(FloatVector.broadcast(FLOATS, left[factorAt]), sum2);
            factorAt += rowStep;
            sum3 = b0.fma(FloatVector.broadcast(FLOATS, left[factorAt]), sum3);
            factorAt += toLower;
            sum4 = b0.fma(FloatVector.broadcast(FLOATS, left[factorAt]), sum4);
            factorAt += rowStep;
            sum5 = b0.fma(FloatVector.broadcast(FLOATS, left[factorAt]), sum5);
            factorAt += rowStep;
            sum6 = b0.fma(FloatVector.broadcast(FLOATS, left[factorAt]), sum6);
            factorAt += rowStep;
            sum7 = b0.fma(FloatVector.broadcast(FLOATS, left[factorAt]), sum7);
        }
        SUM.cast(sum0).intoArray(out.data, out.at(upper) + column);
        SUM.cast(sum1).intoArray(out.data, out.at(upper + 1) + column);
        SUM.cast(sum2).intoArray(out.data, out.at(upper + 2) + column);
        SUM.cast(sum3).intoArray(out.data, out.at(upper + 3) + column);
        SUM.cast(sum4).intoArray(out.data, out.at(lower) + column);
        SUM.cast(sum5).intoArray(out.data, out.at(lower + 1) + column);
        SUM.cast(sum6).intoArray(out.data, out.at(lower + 2) + column);
        SUM.cast(sum7).intoArray(out.data, out.at(lower + 3) + column);
    }
}
