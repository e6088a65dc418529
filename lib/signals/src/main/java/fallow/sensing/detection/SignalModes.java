package fallow.sensing.detection;

import fallow.radio.Decibels;
import fallow.sensing.Detection;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.EigenOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The signal's covariance across antennas as U · diag(powers) · Uᵀ. */
final class SignalModes {
    private final DMatrixRMaj directions;
    private final double[] powers;

    private SignalModes(DMatrixRMaj directions, double[] powers) {
        this.directions = directions;
        this.powers = powers;
    }

    static SignalModes of(Detection scenario) {
        int size = scenario.antennas();
        var correlation = new DMatrixRMaj(size, size);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                correlation.set(i, j, Math.pow(scenario.correlation(), Math.abs(i - j)));
            }
        }
        var eigen = DecompositionFactory_DDRM.eig(size, true, true);
        if (!eigen.decompose(correlation)) {
            throw new IllegalStateException("no eigenvalues for " + scenario);
        }
        double[] powers = new double[size];
        for (int i = 0; i < size; i++) {
            powers[i] = Decibels.toLinear(scenario.snrDb()) * Math.max(0, eigen.getEigenvalue(i).real);
        }
        return new SignalModes(EigenOps_DDRM.createMatrixV(eigen), powers);
    }

    double[] powers() {
        return powers.clone();
    }

    /** U · diag(values) · Uᵀ. */
    DMatrixRMaj matrixWith(double[] values) {
        return CommonOps_DDRM.multTransB(scaled(values), directions, null);
    }

    /** A matrix A with A·Aᵀ = Rs + noise · I. */
    DMatrixRMaj rootWithNoise(double noise) {
        double[] amplitudes = new double[powers.length];
        for (int i = 0; i < amplitudes.length; i++) {
            amplitudes[i] = Math.sqrt(powers[i] + noise);
        }
        return scaled(amplitudes);
    }

    private DMatrixRMaj scaled(double[] columns) {
        DMatrixRMaj scaled = directions.copy();
        CommonOps_DDRM.multCols(scaled, columns);
        return scaled;
    }
}
