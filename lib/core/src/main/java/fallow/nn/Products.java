package fallow.nn;

/** Matrix products. The two kernels add the same terms in the same order, so the choice changes only the speed. */
final class Products {
    private static final float DENSE_ABOVE = 0.8f;

    private final SparseProduct sparse = new SparseProduct();

    /** out = start + a·b */
    void multiply(Matrix out, Matrix start, Matrix a, Matrix b) {
        requireShapes(out, start, a.rows, a.columns, b);
        if (tiles(out, a, sparse.scan(a))) {
            DenseProduct.multiply(out, start, a, a.stride, 1, b);
        } else {
            sparse.multiply(out, start, b);
        }
    }

    /** out = start + aᵀ·b */
    void multiplyTransposed(Matrix out, Matrix start, Matrix a, Matrix b) {
        requireShapes(out, start, a.columns, a.rows, b);
        if (tiles(out, a, sparse.scanTransposed(a))) {
            DenseProduct.multiply(out, start, a, 1, a.stride, b);
        } else {
            sparse.multiply(out, start, b);
        }
    }

    private static boolean tiles(Matrix out, Matrix a, int nonzero) {
        return out.rows % DenseProduct.TILE_ROWS == 0 && nonzero > DENSE_ABOVE * a.rows * a.columns;
    }

    private static void requireShapes(Matrix out, Matrix start, int rows, int terms, Matrix b) {
        boolean startFits = start.width >= out.width && (start.stride == 0 || start.rows >= rows);
        if (out.rows != rows || b.rows != terms || b.width != out.width || !startFits) {
            throw new IllegalArgumentException("the matrices' shapes do not fit");
        }
    }
}
