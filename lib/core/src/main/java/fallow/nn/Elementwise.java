package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;
import static fallow.nn.Lanes.INTS;
import static fallow.nn.Lanes.SUM;
import static fallow.nn.Lanes.small;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** Kernels that treat every entry alike. Their matrices have one shape. */
final class Elementwise {
    /** Where the rational function below reaches 1. */
    private static final float TANH_LIMIT = 6.297f;

    private static final IntVector LANE_BITS = IntVector.fromArray(
            INTS, IntStream.range(0, COUNT).map(lane -> 1 << lane).toArray(), 0);

    private static final IntVector LANE_NUMBERS =
            IntVector.fromArray(INTS, IntStream.range(0, COUNT).toArray(), 0);

    private Elementwise() {}

    /** For a matrix that is no column view. */
    static void relu(Matrix values) {
        float[] data = values.data;
        for (int at = values.offset, end = values.at(values.rows); at < end; at += COUNT) {
            var value = FloatVector.fromArray(FLOATS, data, at);
            value.blend(0, value.compare(VectorOperators.LT, 0)).intoArray(data, at);
        }
    }

    /** Zeroes the gradient where the ReLU gave zero. For matrices that are no views. */
    static void reluGradient(Matrix gradient, Matrix output) {
        float[] data = gradient.data;
        for (int at = gradient.offset, end = gradient.at(gradient.rows); at < end; at += COUNT) {
            var off = FloatVector.fromArray(FLOATS, output.data, at).compare(VectorOperators.LE, 0);
            FloatVector.fromArray(FLOATS, data, at).blend(0, off).intoArray(data, at);
        }
    }

    /** Multiplies the gradient by tanh's slope, 1 − output². For matrices that are no views. */
    static void tanhGradient(Matrix gradient, Matrix output) {
        float[] data = gradient.data;
        for (int at = gradient.offset, end = gradient.at(gradient.rows); at < end; at += COUNT) {
            var y = FloatVector.fromArray(FLOATS, output.data, at);
            var g = FloatVector.fromArray(FLOATS, data, at);
            g.sub(g.mul(y).mul(y)).intoArray(data, at);
        }
    }

    static void tanh(Matrix values) {
        tanh(values, values);
    }

    static void tanh(Matrix out, Matrix values) {
        squash(out, values, 1, 0);
    }

    static void sigmoid(Matrix values) {
        squash(values, values, 0.5f, 0.5f);
    }

    /**
     * s·tanh(s·x) + shift, by nine terms of Lambert's continued fraction: within 1e-5. The scale s is folded into the
     * coefficients, and x is clamped as an integer, because the multipliers are the bottleneck.
     */
    private static void squash(Matrix out, Matrix values, float scale, float shift) {
        float[] data = values.data;
        int limit = Float.floatToRawIntBits(TANH_LIMIT / scale);
        float k = 1 / (scale * scale);
        var n0 = FloatVector.broadcast(FLOATS, 765765f * k * k * k);
        var n1 = FloatVector.broadcast(FLOATS, 105105f * k * k);
        var n2 = FloatVector.broadcast(FLOATS, 3003f * k);
        var n3 = FloatVector.broadcast(FLOATS, 22f);
        var n4 = FloatVector.broadcast(FLOATS, 1 / (45f * k));
        var d0 = FloatVector.broadcast(FLOATS, 765765f * k * k * k * k);
        var d1 = FloatVector.broadcast(FLOATS, 360360f * k * k * k);
        var d2 = FloatVector.broadcast(FLOATS, 21021f * k * k);
        var d3 = FloatVector.broadcast(FLOATS, 308f * k);
        for (int row = 0; row < values.rows; row++) {
            int from = values.at(row);
            int to = out.at(row);
            for (int column = 0, end = small(values.width); column < end; column += COUNT) {
                var bits = FloatVector.fromArray(FLOATS, data, from + column).reinterpretAsInts();
                var x = bits.and(Integer.MAX_VALUE)
                        .min(limit)
                        .or(bits.and(Integer.MIN_VALUE))
                        .reinterpretAsFloats();
                var square = x.mul(x);
                var top = square.fma(n4, n3).fma(square, n2).fma(square, n1).fma(square, n0);
                var bottom = square.add(d3).fma(square, d2).fma(square, d1).fma(square, d0);
                top.mul(x).div(bottom).add(shift).intoArray(out.data, to + column);
            }
        }
    }

    /** sum += term */
    static void add(Matrix sum, Matrix term) {
        for (int row = 0; row < sum.rows; row++) {
            int to = sum.at(row);
            int from = term.at(row);
            for (int column = 0, end = small(sum.width); column < end; column += COUNT) {
                FloatVector.fromArray(FLOATS, sum.data, to + column)
                        .add(FloatVector.fromArray(FLOATS, term.data, from + column))
                        .intoArray(sum.data, to + column);
            }
        }
    }

    /** out = (values − offsets)·gains, where those two have one row. */
    static void scale(Matrix out, Matrix values, Matrix offsets, Matrix gains) {
        for (int row = 0; row < values.rows; row++) {
            int to = out.at(row);
            int from = values.at(row);
            for (int column = 0, end = small(values.width); column < end; column += COUNT) {
                FloatVector.fromArray(FLOATS, values.data, from + column)
                        .sub(FloatVector.fromArray(FLOATS, offsets.data, offsets.offset + column))
                        .mul(FloatVector.fromArray(FLOATS, gains.data, gains.offset + column))
                        .intoArray(out.data, to + column);
            }
        }
    }

    /** The one row of {@code sums} becomes the sum of the rows of {@code values}. */
    static void sumRows(Matrix sums, Matrix values) {
        float[] data = values.data;
        int last = values.width - COUNT;
        for (int column = 0; column <= last; column += 4 * COUNT) {
            // Four sums hide each other's latency. Where fewer vectors are left, the last is taken again.
            int first = small(column);
            int second = small(Math.min(column + COUNT, last));
            int third = small(Math.min(column + 2 * COUNT, last));
            int fourth = small(Math.min(column + 3 * COUNT, last));
            var sum0 = FloatVector.zero(FLOATS);
            var sum1 = FloatVector.zero(FLOATS);
            var sum2 = FloatVector.zero(FLOATS);
            var sum3 = FloatVector.zero(FLOATS);
            for (int row = values.rows, at = values.at(0); row > 0; row--, at = small(at + values.stride)) {
                sum0 = FloatVector.fromArray(FLOATS, data, at + first).add(sum0);
                sum1 = FloatVector.fromArray(FLOATS, data, at + second).add(sum1);
                sum2 = FloatVector.fromArray(FLOATS, data, at + third).add(sum2);
                sum3 = FloatVector.fromArray(FLOATS, data, at + fourth).add(sum3);
            }
            SUM.cast(sum0).intoArray(sums.data, sums.offset + first);
            SUM.cast(sum1).intoArray(sums.data, sums.offset + second);
            SUM.cast(sum2).intoArray(sums.data, sums.offset + third);
            SUM.cast(sum3).intoArray(sums.data, sums.offset + fourth);
        }
    }

    /** As {@link #sumRows}, of the squares. */
    static void sumSquares(Matrix sums, Matrix values) {
        float[] data = values.data;
        for (int column = 0; column < values.width; column += 2 * COUNT) {
            int second = Math.min(column + COUNT, values.width - COUNT);
            var low = FloatVector.zero(FLOATS);
            var high = FloatVector.zero(FLOATS);
            for (int row = 0; row < values.rows; row++) {
                var left = FloatVector.fromArray(FLOATS, data, values.at(row) + column);
                var right = FloatVector.fromArray(FLOATS, data, values.at(row) + second);
                low = left.fma(left, low);
                high = right.fma(right, high);
            }
            SUM.cast(low).intoArray(sums.data, sums.offset + column);
            SUM.cast(high).intoArray(sums.data, sums.offset + second);
        }
    }

    /** The column of a row's largest value; the first of equals. */
    static int argMax(Matrix values, int row) {
        // Each vector's best becomes one number with its column below, since branches would be mispredicted.
        long best = Long.MIN_VALUE;
        for (int column = 0, start = values.at(row); column < values.columns; column += COUNT) {
            var bits =
                    FloatVector.fromArray(FLOATS, values.data, start + column).reinterpretAsInts();
            var ordered = bits.lanewise(VectorOperators.ASHR, 31)
                    .lanewise(VectorOperators.LSHR, 1)
                    .lanewise(VectorOperators.XOR, bits)
                    .blend(Integer.MIN_VALUE, LANE_NUMBERS.compare(VectorOperators.GE, values.columns - column));
            int most = ordered.reduceLanes(VectorOperators.MAX);
            int first = column
                    + Long.numberOfTrailingZeros(
                            ordered.compare(VectorOperators.EQ, most).toLong());
            best = Math.max(best, ((long) most << 32) | (Integer.MAX_VALUE - first));
        }
        return Integer.MAX_VALUE - (int) best;
    }

    /** Writes 0 or 1 for each bit, in whole vectors; the bits past {@code count} must be 0. */
    static void unpack(float[] data, int at, int count, long[] bits, int from) {
        var one = FloatVector.broadcast(FLOATS, 1f).reinterpretAsInts();
        for (int column = 0; column < count; column += COUNT) {
            IntVector.broadcast(INTS, (int) (bits[from + (column >>> 6)] >>> column))
                    .and(LANE_BITS)
                    .min(1)
                    .neg()
                    .and(one)
                    .reinterpretAsFloats()
                    .intoArray(data, at + column);
        }
    }

    static int countNonzero(Matrix values, int row) {
        int count = 0;
        for (int at = values.at(row), end = at + values.width; at < end; at += COUNT) {
            count += FloatVector.fromArray(FLOATS, values.data, at)
                    .compare(VectorOperators.NE, 0)
                    .trueCount();
        }
        return count;
    }
}
