package fallow.sharing;

import fallow.env.AgentContext;
import fallow.sharing.simulation.BandEnvironment;
import java.util.SplittableRandom;

/** What a {@link Policy} knows before a run starts. */
public final class Seat {
    private final AgentContext context;

    Seat(AgentContext context) {
        this.context = context;
    }

    /** Which user this is, from 0. */
    public int user() {
        return context.user();
    }

    public BandSize shape() {
        return context.simulator(BandEnvironment.class).drawn().size;
    }

    public int trainingSlots() {
        return context.trainingSlots();
    }

    /** A stream that depends on the seed, this user and the purpose alone. */
    public SplittableRandom random(String purpose) {
        return context.random(purpose);
    }
}
