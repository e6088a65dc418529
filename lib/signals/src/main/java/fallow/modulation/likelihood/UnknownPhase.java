package fallow.modulation.likelihood;

import fallow.experiment.Progress;
import fallow.math.Kernels;
import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import fallow.nn.VectorModule;
import fallow.radio.Constellation;
import fallow.radio.Decibels;
import java.util.stream.DoubleStream;

/** The likelihood of one antenna's block in Gaussian noise, averaged over the phase and a range of noise powers. */
public final class UnknownPhase {
    private static final double LEAST_DENSITY = StrictMath.exp(-Exponentials.NEGLIGIBLE);
    private static final double NEAR_UNDERFLOW = 1e-200;

    private UnknownPhase() {}

    /** Grid points two deviations of the best estimate apart give a bell's area to within 2%. */
    public static double evidence(Iq received, Constellation points, double noise, int noiseSpreadDb) {
        VectorModule.require();
        double sector = 2 * Math.PI / points.symmetry();
        int phases = 3 + (int) (sector / Math.sqrt(2 * noise / received.length()));
        int stepsPerDb = (int) Math.ceil(Math.sqrt(received.length()) / 10);
        DoubleStream.Builder terms = DoubleStream.builder();
        for (int phase = 0; phase < phases; phase++) {
            float[][] distances = squaredDistances(received.turned(sector * phase / phases, 0), points);
            for (int step = -noiseSpreadDb * stepsPerDb; step <= noiseSpreadDb * stepsPerDb; step++) {
                terms.add(logLikelihood(
                        distances, received.length(), noise * Decibels.toLinear((double) step / stepsPerDb)));
            }
        }
        return Exponentials.logMeanExp(terms.build().toArray());
    }

    /** By point and then by sample. Every noise power takes the same ones. */
    private static float[][] squaredDistances(Iq samples, Constellation points) {
        var distances = new float[points.size()][Kernels.inWholeVectors(samples.length())];
        for (int point = 0; point < distances.length; point++) {
            for (int sample = 0; sample < samples.length(); sample++) {
                double i = samples.iq[2 * sample] - points.i(point);
                double q = samples.iq[2 * sample + 1] - points.q(point);
                distances[point][sample] = (float) (i * i + q * q);
            }
        }
        return distances;
    }

    private static double logLikelihood(float[][] distances, int samples, double noise) {
        Progress.stopIfInterrupted();
        var densities = new float[distances[0].length];
        var ofPoint = new float[densities.length];
        for (float[] fromPoint : distances) {
            System.arraycopy(fromPoint, 0, ofPoint, 0, ofPoint.length);
            Kernels.decay(ofPoint, ofPoint.length, (float) (1 / noise));
            Kernels.addScaled(densities, 1, ofPoint);
        }
        double logarithm = -samples * StrictMath.log(Math.PI * noise * distances.length);
        double product = 1;
        for (int sample = 0; sample < samples; sample++) {
            product *= LEAST_DENSITY + densities[sample];
            if (product < NEAR_UNDERFLOW || product > 1 / NEAR_UNDERFLOW) {
                logarithm += StrictMath.log(product);
                product = 1;
            }
        }
        return logarithm + StrictMath.log(product);
    }
}
