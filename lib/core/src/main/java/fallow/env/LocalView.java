package fallow.env;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** All that one user knows as it chooses for the coming slot. It is live: copy what you want to keep. */
public class LocalView implements Cloneable {
    private final Environment environment;
    private final int user;
    private final RandomGenerator random;
    private int trainingSlots;

    /** What takes the place of the system's state, or nothing. It is live too. */
    private float @Nullable [] shown;

    /** What a wrapper has narrowed the system's mask to, or nothing. */
    private @Nullable IntPredicate narrowed;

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

    /** Whether it has something to send in the coming slot. */
    public final boolean active() {
        return environment.active(user);
    }

    /** Whether it may take this action in the coming slot. */
    public final boolean allowed(int action) {
        return environment.allowed(user, action) && (narrowed == null || narrowed.test(action));
    }

    /** True only if no action needs asking about. */
    public final boolean allAllowed() {
        return narrowed == null && environment.allAllowed(user);
    }

    /** Whether the last slot ended the episode for good, so that nothing is earned after it. */
    public final boolean finished() {
        return environment.finished();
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
        if (shown == null) {
            environment.writeState(user, into);
        } else {
            System.arraycopy(shown, 0, into, 0, shown.length);
        }
    }

    /** The state and its own last outcome: see {@link Environment#writeObservation}. */
    public final void writeObservation(float[] into) {
        writeState(into);
        writeOutcome(
                environment,
                user,
                into,
                shown == null ? environment.spaces(user).stateSize() : shown.length);
    }

    /** A view of the same class, whose state is whatever this array holds at the time. */
    public final LocalView showing(float[] state) {
        LocalView copy = copy();
        copy.shown = state;
        return copy;
    }

    /** A view of the same class, which allows only those of this one's actions that also pass a test. */
    public final LocalView allowing(IntPredicate test) {
        LocalView copy = copy();
        copy.narrowed = narrowed == null ? test : narrowed.and(test);
        return copy;
    }

    /** A view of the same class, in which no slot is one of {@link #training}. */
    public final LocalView withoutTraining() {
        LocalView copy = copy();
        copy.trainingSlots = 0;
        return copy;
    }

    private LocalView copy() {
        try {
            return (LocalView) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Writes the part of an observation that follows a state of this size. */
    static void writeOutcome(Environment environment, int user, float[] into, int stateSize) {
        int end = stateSize + environment.spaces(user).actions();
        Arrays.fill(into, stateSize, end, 0);
        if (environment.lastAction(user) != Environment.NO_ACTION) {
            into[stateSize + environment.lastAction(user)] = 1;
        }
        into[end] = environment.gotThrough(user) ? 1 : 0;
        into[end + 1] = environment.metAnother(user) ? 1 : 0;
    }
}
