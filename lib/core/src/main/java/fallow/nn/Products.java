package fallow.nn;

/** Matrix products. The two kernels add the same terms in the same order, so the choice changes only the speed. */
final class Products {
    private final SparseProduct sparse = new SparseProduct();

    /** out = start + a·b */
    void multiply(Matrix out, Matrix start, Matrix a, Matrix b) {
        requireShapes(out, start, a.rows, a.columns, b);
        if (tiles(out, a)) {
            DenseProduct.multiply(out, start, a, a.stride, 1, b);
        } else {
            sparse.scan(a);
            sparse.multiply(out, start, b);
        }
    }

    /** out = start + aᵀ·b */
    void multiplyTransposed(Matrix out, Matrix start, Matrix a, Matrix b) {
        requireShapes(out, start, a.columns, a.rows, b);
        if (tiles(out, a)) {
            DenseProduct.multiply(out, start, a, 1, a.stride, b);
        } else {
            sparse.scanTransposed(a);
            sparse.multiply(out, start, b);
        }
    }

    /** Judges by one row of a. The narrower the result, the less is gained by skipping a zero. */
    private static boolean tiles(Matrix out, Matrix a) {
        if (out.rows % DenseProduct.TILE_ROWS != 0 || a.rows == 0) {
            return false;
        }
        int tenthsNeeded = out.width <= 2 * Lanes.COUNT ? 2 : out.width <= 4 * Lanes.COUNT ? 4 : 8;
        return 10 * Elementwise.countNonzero(a, a.rows - 1) > tenthsNeeded * a.columns;
    }

    private static void requireShapes(Matrix out, Matrix start, int rows, int terms, Matrix b) {
        boolean startFits = start.width >= out.width && (start.stride == 0 || start.rows >= rows);
        if (out.rows != rows || b.rows != terms || b.width != out.width || !startFits) {
            throw new IllegalArgumentException("the matrices' shapes do not fit");
        }
    }
}
