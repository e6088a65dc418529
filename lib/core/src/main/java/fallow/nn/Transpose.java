package fallow.nn;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Transposes in blocks of 4 × 4, as two rounds of swaps, with the vector size that every machine has. */
final class Transpose {
    private static final VectorSpecies<Float> FOUR = FloatVector.SPECIES_128;
    private static final VectorShuffle<Float> NEIGHBOURS = VectorShuffle.fromValues(FOUR, 1, 0, 3, 2);
    private static final VectorShuffle<Float> HALVES = VectorShuffle.fromValues(FOUR, 2, 3, 0, 1);
    private static final VectorMask<Float> ODD = VectorMask.fromLong(FOUR, 0b1010);
    private static final VectorMask<Float> UPPER = VectorMask.fromLong(FOUR, 0b1100);

    private Transpose() {}

    /** Padding is taken along where the other matrix has rows for it, which spares the slow loop over the edges. */
    static void into(Matrix out, Matrix values) {
        int rows = Math.min(values.rows, out.width);
        int columns = Math.min(values.width, out.rows);
        int wholeRows = rows & -4;
        int wholeColumns = columns & -4;
        for (int row = 0; row < wholeRows; row += 4) {
            blocks(out, values, row, wholeColumns);
        }
        for (int row = wholeColumns < columns ? 0 : wholeRows; row < rows; row++) {
            for (int column = row < wholeRows ? wholeColumns : 0; column < columns; column++) {
                out.data[out.at(column) + row] = values.data[values.at(row) + column];
            }
        }
    }

    private static void blocks(Matrix out, Matrix values, int row, int columns) {
        float[] source = values.data;
        float[] target = out.data;
        int down = values.stride;
        int across = out.stride;
        int to = out.offset + row;
        for (int from = values.at(row), end = from + columns; from < end; from += 4, to += 4 * across) {
            var a = FloatVector.fromArray(FOUR, source, from);
            var b = FloatVector.fromArray(FOUR, source, from + down);
            var c = FloatVector.fromArray(FOUR, source, from + 2 * down);
            var d = FloatVector.fromArray(FOUR, source, from + 3 * down);
            var evenAb = a.blend(b.rearrange(NEIGHBOURS), ODD);
            var oddAb = a.rearrange(NEIGHBOURS).blend(b, ODD);
            var evenCd = c.blend(d.rearrange(NEIGHBOURS), ODD);
            var oddCd = c.rearrange(NEIGHBOURS).blend(d, ODD);
            evenAb.blend(evenCd.rearrange(HALVES), UPPER).intoArray(target, to);
            oddAb.blend(oddCd.rearrange(HALVES), UPPER).intoArray(target, to + across);
            evenAb.rearrange(HALVES).blend(evenCd, UPPER).intoArray(target, to + 2 * across);
            oddAb.rearrange(HALVES).blend(oddCd, UPPER).intoArray(target, to + 3 * across);
        }
    }
}
