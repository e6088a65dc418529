package fallow.modulation.likelihood;

import fallow.modulation.likelihood.Matrices.Eigenpair;
import fallow.modulation.signal.Iq;
import java.util.List;
import java.util.OptionalDouble;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.CommonOps_ZDRM;

/**
 * The transmit antennas' streams, told apart blindly up to their order and phases. The samples are whitened in the
 * signal's subspace and then rotated, pair by pair, to the least sum of kurtoses: every candidate's is negative, and
 * mixing moves it towards zero. It needs at least as many receive antennas as streams.
 */
public final class Separation {
    /** With no antenna to spare for measuring the noise, it is guessed to be this share of the least eigenvalue. */
    private static final double GUESSED_NOISE_SHARE = 0.2;
    /** The signal keeps at least this share of an eigenvalue. */
    private static final double LEAST_SIGNAL_SHARE = 0.1;

    final double noisePower;
    /** H, up to the order and phases of its columns. */
    final ZMatrixRMaj mixing;
    /** A row for each stream, whose signal has unit power. */
    private final ZMatrixRMaj streams;

    public Separation(Iq samples, int tx, OptionalDouble knownNoise) {
        int rx = samples.antennas();
        List<Eigenpair> pairs = covarianceEigenpairs(samples);
        double least = Estimate.leastNoise(samples);
        double blind = pairs.stream()
                .skip(2L * tx)
                .mapToDouble(Eigenpair::value)
                .average()
                .orElse(GUESSED_NOISE_SHARE * pairs.get(2 * rx - 1).value());
        noisePower = Math.max(least, knownNoise.orElse(blind));
        mixing = new ZMatrixRMaj(rx, tx);
        var whitening = new ZMatrixRMaj(tx, rx);
        for (int stream = 0; stream < tx; stream++) {
            Eigenpair pair = pairs.get(2 * stream);
            double size = Math.sqrt(Math.max(pair.value() - noisePower, LEAST_SIGNAL_SHARE * pair.value()) + least);
            for (int antenna = 0; antenna < rx; antenna++) {
                double i = pair.vector().get(2 * antenna);
                double q = pair.vector().get(2 * antenna + 1);
                mixing.set(antenna, stream, i * size, q * size);
                whitening.set(stream, antenna, i / size, -q / size);
            }
        }
        var received = new ZMatrixRMaj(samples.length(), rx, true, samples.iq);
        streams = Matrices.times(whitening, CommonOps_ZDRM.transpose(received, null));
        // One sweep is exact for two streams; more streams take a few.
        for (int sweep = 0; sweep < 2 * tx - 3; sweep++) {
            for (int first = 0; first < tx; first++) {
                for (int second = first + 1; second < tx; second++) {
                    ZMatrixRMaj rotation = bestRotation(first, second);
                    streams.setTo(Matrices.times(rotation, streams));
                    mixing.setTo(Matrices.timesAdjoint(mixing, rotation));
                }
            }
        }
    }

    public Iq stream(int index) {
        return new Iq(streams.data, 1).slice(index * streams.numCols, (index + 1) * streams.numCols);
    }

    /** Of the covariance as a real matrix of twice the size, in which every eigenvalue appears twice. */
    private static List<Eigenpair> covarianceEigenpairs(Iq samples) {
        int rx = samples.antennas();
        var covariance = new ZMatrixRMaj(rx, rx);
        for (int at = 0; at < samples.iq.length; at += 2 * rx) {
            Matrices.addOuter(covariance, 1.0 / samples.length(), samples.iq, at, samples.iq, at);
        }
        var real = new DMatrixRMaj(2 * rx, 2 * rx);
        for (int row = 0; row < rx; row++) {
            for (int column = 0; column < rx; column++) {
                real.set(2 * row, 2 * column, covariance.getReal(row, column));
                real.set(2 * row + 1, 2 * column + 1, covariance.getReal(row, column));
                real.set(2 * row + 1, 2 * column, covariance.getImag(row, column));
                real.set(2 * row, 2 * column + 1, -covariance.getImag(row, column));
            }
        }
        return Matrices.eigenpairs(real);
    }

    /** The rotation x′ = cos θ·x + sin θ·e^(jφ)·y, y′ = cos θ·y − sin θ·e^(−jφ)·x of two streams. */
    private ZMatrixRMaj bestRotation(int first, int second) {
        DMatrixRMaj v = Matrices.eigenpairs(kurtosisForm(stream(first).iq, stream(second).iq))
                .get(2)
                .vector();
        double cos = Math.sqrt((1 + Math.abs(v.get(0))) / 2);
        double scale = Math.copySign(0.5 / cos, v.get(0));
        ZMatrixRMaj rotation = CommonOps_ZDRM.identity(streams.numRows);
        rotation.setReal(first, first, cos);
        rotation.setReal(second, second, cos);
        rotation.set(first, second, scale * v.get(1), scale * v.get(2));
        rotation.set(second, first, -scale * v.get(1), scale * v.get(2));
        return rotation;
    }

    /**
     * The Q for which the sum of the rotated pair's kurtoses is vᵀ·Q·v and a constant, where v = (cos 2θ, sin 2θ·cos φ,
     * sin 2θ·sin φ). With |x′|² − |y′|² = v·g and x′·y′ = v·p, it is E[g·gᵀ]/2 − E[g]·E[g]ᵀ + 2·Re(E[p]·E[p]ᴴ).
     */
    private static DMatrixRMaj kurtosisForm(double[] x, double[] y) {
        double share = 2.0 / x.length;
        var form = new DMatrixRMaj(3, 3);
        var meanG = new DMatrixRMaj(3, 1);
        var meanP = new DMatrixRMaj(3, 2);
        for (int at = 0; at < x.length; at += 2) {
            double a = x[at];
            double b = x[at + 1];
            double c = y[at];
            double d = y[at + 1];
            var g = DMatrixRMaj.wrap(
                    3, 1, new double[] {a * a + b * b - c * c - d * d, 2 * (a * c + b * d), 2 * (b * c - a * d)});
            var p = DMatrixRMaj.wrap(3, 2, new double[] {
                a * c - b * d,
                a * d + b * c,
                (c * c - d * d - a * a + b * b) / 2,
                c * d - a * b,
                -(c * d + a * b),
                (c * c - d * d + a * a - b * b) / 2
            });
            CommonOps_DDRM.multAddTransB(share / 2, g, g, form);
            CommonOps_DDRM.addEquals(meanG, share, g);
            CommonOps_DDRM.addEquals(meanP, share, p);
        }
        CommonOps_DDRM.multAddTransB(-1, meanG, meanG, form);
        CommonOps_DDRM.multAddTransB(2, meanP, meanP, form);
        return form;
    }
}
