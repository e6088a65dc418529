package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.modulation.likelihood.UnknownPhase;

/**
 * The best possible classifier for one antenna in Gaussian noise when |h| = 1 and the phase is unknown: it averages the
 * likelihood over the phase. It is the fair yardstick for a network, which is not told the phase, nor the SNR.
 *
 * @param noiseSpreadDb it is told the noise power only to within this much either way, and averages over that too
 */
public record PhaseBound(int noiseSpreadDb) implements ModelClassifier {
    /** Beyond this the grid of phases grows large, and the answer is 1. */
    private static final double MOST_SNR_DB = 20;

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
    public void checkOn(Transmission scenario) {
        TrainedNetwork.requireOneAntenna(name(), scenario);
        if (scenario.channel() != Transmission.Propagation.PHASE
                || scenario.noise().type() != Noise.Type.GAUSSIAN
                || scenario.snrDb() > MOST_SNR_DB) {
            throw new BadInputException(name() + " needs the channel phase, gaussian noise and snrDb at most "
                    + Require.plain(MOST_SNR_DB));
        }
    }

    @Override
    public double secondsOn(Transmission scenario, Budget budget) {
        return 5e-8 * (2 * noiseSpreadDb + 1) * scenario.likelihoodTerms(budget, false);
    }

    @Override
    public Score scoreOn(Transmission scenario, RunContext run) {
        return Score.blind(
                name(),
                scenario,
                run,
                received -> Modulation.best(each -> UnknownPhase.evidence(
                        received.values, each.constellation(), scenario.noisePower(), noiseSpreadDb)));
    }
}
