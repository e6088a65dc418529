package fallow.env;

import java.util.random.RandomGenerator;

/** All that one user knows as it chooses for the coming slot. It is live: copy what you want to keep. */
public class LocalView {
    private final Environment environment;
    private final int user;
    private final RandomGenerator random;
    private final int trainingSlots;

    public LocalView(Environment environment, int user, RandomGenerator random) {
        this.environment = environment;
        this.user = user;
        this.random = random;
        trainingSlots = environment.schedule().trainingSlots();
    }

    /** Which user this is, from 0. */
    public final int user() {
        return user;
    }

    /** The slots played so far. */
    public final int slot() {
        return environment.slot();
    }

    /** Whether the coming slot is one of training. In the evaluation, exploring should stop. */
    public final boolean training() {
        return slot() < trainingSlots;
    }

    /** This user's own random stream, which the seed decides. */
    public final RandomGenerator random() {
        return random;
    }

    /** Its action in the last slot, or {@link Environment#NO_ACTION}. */
    public final int lastAction() {
        return environment.lastAction(user);
    }

    /** Whether its transmission in the last slot got through. */
    public final boolean gotThrough() {
        return environment.gotThrough(user);
    }

    /** Whether another user was on the channel that it used in the last slot. */
    public final boolean metAnother() {
        return environment.metAnother(user);
    }

    /** A network's inputs: see {@link Environment#writeState}. */
    public final void writeState(float[] into) {
        environment.writeState(user, into);
    }

    /** The state and its own last outcome: see {@link Environment#writeObservation}. */
    public final void writeObservation(float[] into) {
        environment.writeObservation(user, into);
    }
}
