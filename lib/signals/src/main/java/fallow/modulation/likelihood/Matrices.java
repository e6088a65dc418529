package fallow.modulation.likelihood;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The small complex matrices of the estimators, on EJML. */
final class Matrices {
    /** Keeps a least-squares problem solvable when some symbols never occur. */
    private static final double RIDGE = 1e-12;

    record Eigenpair(double value, DMatrixRMaj vector) {}

    private Matrices() {}

    static ZMatrixRMaj times(ZMatrixRMaj a, ZMatrixRMaj b) {
        var product = new ZMatrixRMaj(a.numRows, b.numCols);
        CommonOps_ZDRM.mult(a, b, product);
        return product;
    }

    /** a·bᴴ */
    static ZMatrixRMaj timesAdjoint(ZMatrixRMaj a, ZMatrixRMaj b) {
        var product = new ZMatrixRMaj(a.numRows, b.numRows);
        CommonOps_ZDRM.multTransB(a, b, product);
        return product;
    }

    /** Re tr(a·bᴴ) */
    static double inner(ZMatrixRMaj a, ZMatrixRMaj b) {
        double sum = 0;
        for (int at = 0; at < a.getDataLength(); at++) {
            sum += a.data[at] * b.data[at];
        }
        return sum;
    }

    /** The H that minimises Σ w·|y − H·s|², from Σ w·y·sᴴ and Σ w·s·sᴴ. */
    static ZMatrixRMaj leastSquares(ZMatrixRMaj cross, ZMatrixRMaj gram) {
        ZMatrixRMaj inverse = gram.copy();
        for (int i = 0; i < gram.numRows; i++) {
            inverse.setReal(i, i, gram.getReal(i, i) * (1 + RIDGE) + Double.MIN_NORMAL);
        }
        CommonOps_ZDRM.invert(inverse);
        return times(cross, inverse);
    }

    /** sum += weight·a·bᴴ, for vectors of I and Q that start at {@code aAt} and {@code bAt}. */
    static void addOuter(ZMatrixRMaj sum, double weight, double[] a, int aAt, double[] b, int bAt) {
        for (int row = 0, at = 0; row < sum.numRows; row++) {
            double i = weight * a[aAt + 2 * row];
            double q = weight * a[aAt + 2 * row + 1];
            for (int column = 0; column < sum.numCols; column++, at += 2) {
                sum.data[at] += i * b[bAt + 2 * column] + q * b[bAt + 2 * column + 1];
                sum.data[at + 1] += q * b[bAt + 2 * column] - i * b[bAt + 2 * column + 1];
            }
        }
    }

    /** Of a real symmetric matrix, the largest first. */
    static List<Eigenpair> eigenpairs(DMatrixRMaj symmetric) {
        var solver = DecompositionFactory_DDRM.eig(symmetric.numRows, true, true);
        if (!solver.decompose(symmetric.copy())) {
            throw new IllegalStateException("the eigenvalues did not converge");
        }
        return IntStream.range(0, symmetric.numRows)
                .mapToObj(i -> new Eigenpair(solver.getEigenvalue(i).real, solver.getEigenVector(i)))
                .sorted(Comparator.comparingDouble(pair -> -pair.value()))
                .toList();
    }
}
