package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.radio.Constellation;
import fallow.radio.Decibels;
import java.util.stream.DoubleStream;

/**
 * The best possible classifier for one antenna in Gaussian noise when |h| = 1 and the phase is unknown: it averages the
 * likelihood over the phase. It is the fair yardstick for a network, which is not told the phase, nor the SNR.
 *
 * @param noiseSpreadDb it is told the noise power only to within this much either way, and averages over that too
 */
public record PhaseBound(int noiseSpreadDb) implements Classifier {
    /** Beyond this the grid of phases grows large, and the answer is 1. */
    private static final double MOST_SNR_DB = 20;

    private static final double LEAST_DENSITY = StrictMath.exp(-Exponentials.NEGLIGIBLE);
    private static final double NEAR_UNDERFLOW = 1e-200;

    public PhaseBound {
        Require.between("noiseSpreadDb", noiseSpreadDb, 0, 20);
    }

    public PhaseBound noiseSpreadDb(int db) {
        return Settings.with(this, "noiseSpreadDb", db);
    }

    @Override
    public String name() {
        return "phase-bound";
    }

    @Override
    public void check(Transmission scenario, Budget budget) {
        TrainedNetwork.requireOneAntenna(name(), scenario);
        if (scenario.channel() != Transmission.Propagation.PHASE
                || scenario.noise().type() != Noise.Type.GAUSSIAN
                || scenario.snrDb() > MOST_SNR_DB) {
            throw new BadInputException(name() + " needs the channel phase, gaussian noise and snrDb at most "
                    + Require.plain(MOST_SNR_DB));
        }
    }

    @Override
    public double estimatedSeconds(Transmission scenario, Budget budget) {
        return 5e-8 * (2 * noiseSpreadDb + 1) * scenario.likelihoodTerms(budget, false);
    }

    @Override
    public Score score(Transmission scenario, RunContext run) {
        return Score.blind(
                name(),
                scenario,
                run,
                received -> Modulation.best(each -> evidence(received, each.constellation(), scenario.noisePower())));
    }

    /** Grid points two deviations of the best estimate apart give a bell's area to within 2%. */
    private double evidence(Samples received, Constellation points, double noise) {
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
