package fallow.nn;

/** Matrix products. The two kernels add the same terms in the same order, so the choice changes only the speed. */
final class Products {
    /** Transposing a weight gradient takes as long as adding so many rows' terms to it. */
    private static final double ROWS_PER_TRANSPOSE = 12;

    private static final int LEAST_ROWS_TO_TRANSPOSE = 16;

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

    /** Whether xᵀ·dy is done sooner as the transpose of dyᵀ·x, which skips the zeros of dy and not those of x. */
    static boolean cheaperTransposed(Matrix x, Matrix dy) {
        if (x.rows < LEAST_ROWS_TO_TRANSPOSE) {
            return false;
        }
        double direct = x.columns * dy.width * share(x, dy.width);
        double other = dy.columns * x.width * (share(dy, x.width) + ROWS_PER_TRANSPOSE / x.rows);
        return other < direct;
    }

    private static boolean tiles(Matrix out, Matrix a) {
        return out.rows % DenseProduct.TILE_ROWS == 0 && a.rows > 0 && share(a, out.width) == 1;
    }

    /**
     * The sparse kernel's time as a share of the dense one's, at most 1, judged by three rows of a. The narrower the
     * result, the less is gained by skipping a zero.
     */
    private static double share(Matrix a, int width) {
        int nonzero = Elementwise.countNonzero(a, 0)
                + Elementwise.countNonzero(a, a.rows / 2)
                + Elementwise.countNonzero(a, a.rows - 1);
        double evenAt = width <= 2 * Lanes.COUNT ? 0.2 : 0.62;
        return Math.min(1, nonzero / (3 * evenAt * a.columns));
    }

    private static void requireShapes(Matrix out, Matrix start, int rows, int terms, Matrix b) {
        boolean startFits = start.width >= out.width && (start.stride == 0 || start.rows >= rows);
        if (out.rows != rows || b.rows != terms || b.width != out.width || !startFits) {
            throw new IllegalArgumentException("the matrices' shapes do not fit");
        }
    }
}
