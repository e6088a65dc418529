package fallow.sensing.detection;

import fallow.input.Require;
import fallow.sensing.Detection;
import fallow.sensing.SampleCovariance;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.CommonOps_ZDRM;

/**
 * Draws the sample covariance of a {@link Detection} scenario's blocks. Without smoothing it is complex Wishart, and
 * Bartlett's decomposition draws it exactly, at a cost that does not grow with the number of samples.
 */
final class BlockSimulator {
    private static final int MAX_SMOOTHED_VALUES = 1_000_000;
    private static final double HALF_POWER = Math.sqrt(0.5);

    private final int antennas;
    private final int samples;
    private final int smoothing;
    private final SignalModes signal;
    private final ContinuousSampler normal;
    private final ContinuousSampler[] diagonal;

    BlockSimulator(Detection scenario, int smoothing, SplittableRandom random) {
        antennas = scenario.antennas();
        samples = scenario.samples();
        this.smoothing = smoothing;
        if (smoothing > 1) {
            Require.between("with smoothing, antennas × samples", (double) antennas * samples, 1, MAX_SMOOTHED_VALUES);
        }
        signal = SignalModes.of(scenario);
        UniformRandomProvider source = random::nextLong;
        normal = ZigguratSampler.NormalizedGaussian.of(source);
        diagonal = new ContinuousSampler[Math.min(antennas, samples)];
        Arrays.setAll(diagonal, i -> AhrensDieterMarsagliaTsangGammaSampler.of(source, samples - i, 1));
    }

    SampleCovariance noise(double noisePower) {
        DMatrixRMaj root = CommonOps_DDRM.identity(antennas);
        CommonOps_DDRM.scale(Math.sqrt(noisePower), root);
        return draw(root);
    }

    SampleCovariance signalInNoise(double noisePower) {
        return draw(signal.rootWithNoise(noisePower));
    }

    private SampleCovariance draw(DMatrixRMaj root) {
        return smoothing == 1 ? wishart(root) : SampleCovariance.of(part(root), part(root), smoothing);
    }

    private SampleCovariance wishart(DMatrixRMaj root) {
        var factor = new ZMatrixRMaj(antennas, diagonal.length);
        for (int column = 0; column < diagonal.length; column++) {
            for (int k = column; k < antennas; k++) {
                double re = k == column ? Math.sqrt(diagonal[column].sample()) : HALF_POWER * normal.sample();
                double im = k == column ? 0 : HALF_POWER * normal.sample();
                for (int row = 0; row < antennas; row++) {
                    int at = factor.getIndex(row, column);
                    factor.data[at] += root.get(row, k) * re;
                    factor.data[at + 1] += root.get(row, k) * im;
                }
            }
        }
        var product = new ZMatrixRMaj(antennas, antennas);
        CommonOps_ZDRM.multTransB(factor, factor, product);
        return new SampleCovariance(product).over(samples);
    }

    /** The real or the imaginary parts of one block, as [antenna][time]. */
    private double[][] part(DMatrixRMaj root) {
        double[][] part = new double[antennas][samples];
        double[] white = new double[samples];
        for (int k = 0; k < antennas; k++) {
            for (int t = 0; t < samples; t++) {
                white[t] = normal.sample();
            }
            for (int row = 0; row < antennas; row++) {
                double gain = HALF_POWER * root.get(row, k);
                double[] into = part[row];
                for (int t = 0; t < samples; t++) {
                    into[t] += gain * white[t];
                }
            }
        }
        return part;
    }
}
