package fallow.sharing;

import fallow.experiment.Budget;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;

/** A way to share a band: a {@link Policy} for each user. */
public interface SharingMethod extends Method<Band> {
    /** A fresh policy for one user of one run. */
    Policy policy(Seat seat);

    @Override
    default Outcome run(Band band, RunContext run) {
        return new Simulator(new World(band, run), this::policy).run();
    }

    @Override
    default double estimatedSeconds(Band band, Budget budget) {
        double slots = (double) World.trainingSlots(budget) + World.evaluationSlots(band, budget);
        return slots * (3e-8 * band.userCount() + 2e-9 * band.channelCount());
    }
}
