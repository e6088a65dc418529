package fallow.nn;

/** Matrix products. The two kernels add the same terms in the same order, so the choice changes only the speed. */
final class Products {
    private final Nonzeros nonzeros = new Nonzeros();

    /** out = start + a·b */
    void multiply(Matrix out, Matrix start, Matrix a, Matrix b) {
        requireShapes(out, start, a.rows, a.columns, b);
        int done = tiles(out, a) ? DenseProduct.multiply(out, start, a, a.stride, 1, b) : 0;
        if (done < out.rows) {
            nonzeros.scan(a, done);
            SparseProduct.multiply(nonzeros, out, start, b, done);
        }
    }

    /** out = start + aᵀ·b */
    void multiplyTransposed(Matrix out, Matrix start, Matrix a, Matrix b) {
        requireShapes(out, start, a.columns, a.rows, b);
        int done = tiles(out, a) ? DenseProduct.multiply(out, start, a, 1, a.stride, b) : 0;
        if (done < out.rows) {
            nonzeros.scanTransposed(a);
            SparseProduct.multiply(nonzeros, out, start, b, done);
        }
    }

    /** out = a·b and outer = aᵀ·c, which are the two gradients of a layer. One walk pays where it takes whole rows. */
    void multiplyBothWays(Matrix out, Matrix outer, Matrix zeros, Matrix a, Matrix b, Matrix c) {
        if (out.width == 4 * Lanes.COUNT && isSparse(a, out.width)) {
            requireShapes(out, zeros, a.rows, a.columns, b);
            requireShapes(outer, zeros, a.columns, a.rows, c);
            nonzeros.scan(a, 0);
            SparseProduct.multiplyBothWays(nonzeros, out, zeros, b, outer, c);
        } else {
            multiply(out, zeros, a, b);
            multiplyTransposed(outer, zeros, a, c);
        }
    }

    private static boolean tiles(Matrix out, Matrix a) {
        return out.rows >= DenseProduct.TILE_ROWS && !isSparse(a, out.width);
    }

    /** Whether skipping a's zeros pays, judged by three of its rows. The narrower the result, the less it gains. */
    private static boolean isSparse(Matrix a, int width) {
        if (a.rows == 0) {
            return true;
        }
        int nonzero = Elementwise.countNonzero(a, 0)
                + Elementwise.countNonzero(a, a.rows / 2)
                + Elementwise.countNonzero(a, a.rows - 1);
        double evenAt = width == Lanes.COUNT ? 0.1 : width < 4 * Lanes.COUNT ? 0.25 : 0.62;
        return nonzero < 3 * evenAt * a.columns;
    }

    private static void requireShapes(Matrix out, Matrix start, int rows, int terms, Matrix b) {
        boolean startFits = start.width >= out.width && (start.stride == 0 || start.rows >= rows);
        if (out.rows != rows || b.rows != terms || b.width != out.width || !startFits) {
            throw new IllegalArgumentException("the matrices' shapes do not fit");
        }
    }
}
