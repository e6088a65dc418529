package fallow.modulation.likelihood;

import fallow.experiment.Progress;
import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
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
        double sector = 2 * Math.PI / points.symmetry();
        int phases = 3 + (int) (sector / Math.sqrt(2 * noise / received.length()));
        int stepsPerDb = (int) Math.ceil(Math.sqrt(received.length()) / 10);
        DoubleStream.Builder terms = DoubleStream.builder();
        for (int phase = 0; phase < phases; phase++) {
            double[] iq = received.turned(sector * phase / phases, 0).iq;
            for (int step = -noiseSpreadDb * stepsPerDb; step <= noiseSpreadDb * stepsPerDb; step++) {
                terms.add(logLikelihood(iq, points, noise * Decibels.toLinear((double) step / stepsPerDb)));
            }
        }
        return Exponentials.logMeanExp(terms.build().toArray());
    }

    private static double logLikelihood(double[] iq, Constellation points, double noise) {
        Progress.stopIfInterrupted();
        double precision = 1 / noise;
        double logarithm = -0.5 * iq.length * StrictMath.log(Math.PI * noise);
        double product = 1;
        for (int at = 0; at < iq.length; at += 2) {
            double sum = LEAST_DENSITY;
            for (int point = 0; point < points.size(); point++) {
                double i = iq[at] - points.i(point);
                double q = iq[at + 1] - points.q(point);
                sum += Exponentials.decay((i * i + q * q) * precision);
            }
            product *= sum / points.size();
            if (product < NEAR_UNDERFLOW) {
                logarithm += StrictMath.log(product);
                product = 1;
            }
        }
        return logarithm + StrictMath.log(product);
    }
}
