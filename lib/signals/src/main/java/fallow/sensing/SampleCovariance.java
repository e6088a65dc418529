package fallow.sensing;

import fallow.math.Kernels;
import fallow.nn.VectorModule;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** R = mean x·xᴴ over one block. For Gaussian signals that are white in time, it holds all that the samples tell. */
public final class SampleCovariance {
    private final ZMatrixRMaj matrix;

    public SampleCovariance(ZMatrixRMaj matrix) {
        this.matrix = matrix;
    }

    /**
     * Of samples held as [antenna][time]. Each x stacks {@code smoothing} successive samples of every antenna, and
     * starts one sample after the last.
     */
    public static SampleCovariance of(double[][] real, double[][] imaginary, int smoothing) {
        VectorModule.require();
        int size = real.length * smoothing;
        int count = real[0].length - smoothing + 1;
        var matrix = new ZMatrixRMaj(size, size);
        for (int i = 0; i < size; i++) {
            double[] xr = real[i / smoothing];
            double[] xi = imaginary[i / smoothing];
            int s = i % smoothing;
            for (int j = 0; j <= i; j++) {
                double[] yr = real[j / smoothing];
                double[] yi = imaginary[j / smoothing];
                int t = j % smoothing;
                double re;
                double im;
                if (s == 0 || t == 0) {
                    re = Kernels.dot(xr, s, yr, t, count) + Kernels.dot(xi, s, yi, t, count);
                    im = i == j ? 0 : Kernels.dot(xi, s, yr, t, count) - Kernels.dot(xr, s, yi, t, count);
                } else {
                    // The same sum as one step up the diagonal, with one product gained and one lost.
                    int a = s - 1;
                    int b = t - 1;
                    re = matrix.getReal(i - 1, j - 1) - (xr[a] * yr[b] + xi[a] * yi[b]);
                    im = matrix.getImag(i - 1, j - 1) - (xi[a] * yr[b] - xr[a] * yi[b]);
                    a += count;
                    b += count;
                    re += xr[a] * yr[b] + xi[a] * yi[b];
                    im += xi[a] * yr[b] - xr[a] * yi[b];
                }
                matrix.set(j, i, re, -im);
                matrix.set(i, j, re, im);
            }
        }
        return new SampleCovariance(matrix).over(count);
    }

    /** The number of rows and of columns: antennas × smoothing. */
    public int size() {
        return matrix.numRows;
    }

    public double real(int row, int column) {
        return matrix.getReal(row, column);
    }

    public double imaginary(int row, int column) {
        return matrix.getImag(row, column);
    }

    /** The mean of |x|², which is also the mean eigenvalue. */
    public double meanPower() {
        double trace = 0;
        for (int i = 0; i < size(); i++) {
            trace += real(i, i);
        }
        return trace / size();
    }

    /** From the largest down. */
    public double[] eigenvalues() {
        // EJML has no complex solver. The real matrix [Re −Im; Im Re] has each of R's eigenvalues twice.
        int size = size();
        var doubled = new DMatrixRMaj(2 * size, 2 * size);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                doubled.set(i, j, real(i, j));
                doubled.set(size + i, size + j, real(i, j));
                doubled.set(size + i, j, imaginary(i, j));
                doubled.set(i, size + j, -imaginary(i, j));
            }
        }
        var eigen = DecompositionFactory_DDRM.eig(2 * size, false, true);
        if (!eigen.decompose(doubled)) {
            throw new IllegalStateException("no eigenvalues for " + matrix);
        }
        double[] twice = new double[2 * size];
        Arrays.setAll(twice, i -> eigen.getEigenvalue(i).real);
        Arrays.sort(twice);
        double[] values = new double[size];
        Arrays.setAll(values, i -> Math.max(0, twice[twice.length - 1 - 2 * i]));
        return values;
    }

    public SampleCovariance over(double divisor) {
        ZMatrixRMaj scaled = matrix.copy();
        for (int i = 0; i < scaled.getDataLength(); i++) {
            scaled.data[i] /= divisor;
        }
        return new SampleCovariance(scaled);
    }
}
