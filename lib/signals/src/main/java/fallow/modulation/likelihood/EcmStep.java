package fallow.modulation.likelihood;

import fallow.modulation.signal.Iq;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;

/**
 * One step of expectation and conditional maximisation. The E-step is a forward-backward pass over pairs of symbols.
 * Then the mixture, the correlation a and H are each set to their best value given the others.
 */
final class EcmStep {
    private static final double MOST_CORRELATION = 0.99;

    private final Iq samples;
    private final Estimate from;
    private final Trellis trellis;
    private final int rx;
    private final int tx;
    /** Σ w·x·xᴴ for x = (y(n), y(n − 1), s(n), s(n − 1)), where w is the posterior over the innovation's power. */
    private final ZMatrixRMaj moments;
    /** Σ w for each pair of symbols, at [j·size + k]. */
    private final double[] pairWeights;

    private final Impulses impulses = new Impulses();

    private EcmStep(Iq samples, Estimate from) {
        this.samples = samples;
        this.from = from;
        trellis = new Trellis(samples, from.centroids(), from.noise(), true);
        rx = samples.antennas();
        tx = from.alphabet.tx;
        moments = new ZMatrixRMaj(2 * (rx + tx), 2 * (rx + tx));
        pairWeights = new double[trellis.size * trellis.size];
    }

    static Estimate take(Iq samples, Estimate from) {
        var step = new EcmStep(samples, from);
        return step.maximise(step.expect());
    }

    private double expect() {
        var beliefs = new double[samples.length()][trellis.size];
        double logLikelihood = trellis.forward(beliefs);
        double[] posterior = beliefs[beliefs.length - 1];
        for (int symbol = beliefs.length - 1; symbol > 0; symbol--) {
            posterior = smooth(symbol, beliefs[symbol - 1], posterior);
        }
        // The products of symbols come from each pair, and not from their means.
        var ofSymbols = new ZMatrixRMaj(2 * tx, 2 * tx);
        var pair = new double[4 * tx];
        for (int at = 0; at < pairWeights.length; at++) {
            System.arraycopy(from.alphabet.vectors.data, at % trellis.size * 2 * tx, pair, 0, 2 * tx);
            System.arraycopy(from.alphabet.vectors.data, at / trellis.size * 2 * tx, pair, 2 * tx, 2 * tx);
            Matrices.addOuter(ofSymbols, pairWeights[at], pair, 0, pair, 0);
        }
        CommonOps_ZDRM.extract(ofSymbols, 0, 2 * tx, 0, 2 * tx, moments, 2 * rx, 2 * rx);
        return logLikelihood;
    }

    /** Adds one symbol's statistics, and from its posterior given the whole block gives that of the one before. */
    private double[] smooth(int symbol, double[] before, double[] posterior) {
        int size = trellis.size;
        trellis.weigh(symbol, before);
        double[] revision = trellis.reach(symbol, before, new double[size]);
        for (int k = 0; k < size; k++) {
            revision[k] = revision[k] > 0 ? posterior[k] / revision[k] : 0;
        }
        double perBackground = 1 / from.noise().backgroundPower();
        double perImpulse = 1 / from.noise().impulsePower();
        var earlier = new double[size];
        var weightsNow = new double[size];
        var weightsBefore = new double[size];
        for (int row = 0; row < trellis.followedCount; row++) {
            int j = trellis.followed[row];
            double quiet = 0;
            double loud = 0;
            double quietEnergy = 0;
            double loudEnergy = 0;
            for (int k = 0, at = row * size; k < size; k++, at++) {
                double background = before[j] * revision[k] * trellis.asBackground[at];
                double impulse = before[j] * revision[k] * trellis.asImpulse[at];
                double weight = background * perBackground + impulse * perImpulse;
                pairWeights[j * size + k] += weight;
                weightsNow[k] += weight;
                quiet += background;
                loud += impulse;
                quietEnergy += background * trellis.energies[at];
                loudEnergy += impulse * trellis.energies[at];
            }
            earlier[j] = quiet + loud;
            weightsBefore[j] = quiet * perBackground + loud * perImpulse;
            impulses.add(quiet, quietEnergy, loud, loudEnergy);
        }
        addMoments(symbol, weightsNow, weightsBefore);
        return earlier;
    }

    private void addMoments(int symbol, double[] weightsNow, double[] weightsBefore) {
        double weight = Trellis.normalise(weightsNow);
        Trellis.normalise(weightsBefore);
        var x = new double[4 * (rx + tx)];
        System.arraycopy(samples.iq, 2 * rx * symbol, x, 0, 2 * rx);
        System.arraycopy(samples.iq, 2 * rx * (symbol - 1), x, 2 * rx, 2 * rx);
        for (int k = 0; k < trellis.size; k++) {
            for (int part = 0; part < 2 * tx; part++) {
                double value = from.alphabet.vectors.data[2 * tx * k + part];
                x[4 * rx + part] += weightsNow[k] * value;
                x[4 * rx + 2 * tx + part] += weightsBefore[k] * value;
            }
        }
        Matrices.addOuter(moments, weight, x, 0, x, 0);
    }

    private Estimate maximise(double logLikelihood) {
        ZMatrixRMaj noiseNow = noiseAt(0);
        ZMatrixRMaj noiseBefore = noiseAt(1);
        ZMatrixRMaj lagged = Matrices.times(noiseBefore, moments);
        double a = within(
                Matrices.inner(lagged, noiseNow) / (Matrices.inner(lagged, noiseBefore) + Double.MIN_NORMAL),
                MOST_CORRELATION);
        ZMatrixRMaj symbols = filtered(2 * rx, tx, a);
        ZMatrixRMaj withSymbols = Matrices.timesAdjoint(moments, symbols);
        ZMatrixRMaj channel = Matrices.leastSquares(
                Matrices.times(filtered(0, rx, a), withSymbols), Matrices.times(symbols, withSymbols));
        return new Estimate(from.alphabet, channel, impulses.likeliest(samples, a), logLikelihood);
    }

    /** The matrix that takes x to y − H·s, {@code lag} symbols ago. */
    private ZMatrixRMaj noiseAt(int lag) {
        var map = new ZMatrixRMaj(rx, moments.numCols);
        for (int to = 0; to < rx; to++) {
            map.setReal(to, lag * rx + to, 1);
            for (int stream = 0; stream < tx; stream++) {
                map.set(
                        to,
                        2 * rx + lag * tx + stream,
                        -from.channel.getReal(to, stream),
                        -from.channel.getImag(to, stream));
            }
        }
        return map;
    }

    /** The matrix that takes x to v(n) − a·v(n − 1), for the v of {@code count} entries from {@code first}. */
    private ZMatrixRMaj filtered(int first, int count, double a) {
        var map = new ZMatrixRMaj(count, moments.numCols);
        for (int row = 0; row < count; row++) {
            map.setReal(row, first + row, 1);
            map.setReal(row, first + count + row, -a);
        }
        return map;
    }

    static double within(double value, double most) {
        return Math.max(-most, Math.min(most, value));
    }
}
