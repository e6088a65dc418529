package fallow.python;

import fallow.env.Environment;
import fallow.env.Spaces;
import fallow.input.Require;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;

/** Memory that NumPy sees as arrays, with one row for each user that Python plays. A slot then needs a single call. */
public final class Exchange {
    /** Silence, where a system has it. It is allowed for every user. */
    static final int REST = 0;

    private static final int MAX_BYTES = 1_000_000_000;

    public final Spaces spaces;
    public final int rows;

    /** Python writes these. They are doubles, so that 1.5 or 2^40 is refused and not cut to an action. */
    public final DoubleBuffer actions;

    /** Python writes these too, where the {@link Spaces#amount} exists. */
    public final DoubleBuffer amounts;

    public final FloatBuffer observations;
    public final DoubleBuffer rewards;
    public final ByteBuffer active;
    public final ByteBuffer masks;
    public final ByteBuffer terminated;
    public final ByteBuffer truncated;

    private final float[] observation;

    /** Most masks are a stretch of this. */
    private final byte[] onesThenZeros;

    Exchange(Spaces spaces, int rows) {
        this.spaces = spaces;
        this.rows = rows;
        int rowBytes = Float.BYTES * spaces.observationSize();
        Require.between("the number of users in all copies", rows, 1, MAX_BYTES / rowBytes);
        actions = shared(Double.BYTES).asDoubleBuffer();
        amounts = shared(Double.BYTES).asDoubleBuffer();
        observations = shared(rowBytes).asFloatBuffer();
        rewards = shared(Double.BYTES).asDoubleBuffer();
        active = shared(1);
        masks = shared(spaces.actions());
        terminated = shared(1);
        truncated = shared(1);
        observation = new float[spaces.observationSize()];
        onesThenZeros = new byte[2 * spaces.actions()];
        Arrays.fill(onesThenZeros, 0, spaces.actions(), (byte) 1);
    }

    /** Whether every entry of an observation is from 0 to 1. */
    public boolean unitInputs() {
        return spaces.has(Spaces.Trait.UNIT_INPUTS);
    }

    private ByteBuffer shared(int rowBytes) {
        return ByteBuffer.allocateDirect(rows * rowBytes).order(ByteOrder.nativeOrder());
    }

    /** Writes what a user knows as it chooses for the coming slot. */
    void show(int row, Environment environment, int user) {
        environment.writeObservation(user, observation);
        observations.put(row * observation.length, observation);
        boolean sends = environment.active(user);
        active.put(row, flag(sends));
        int count = spaces.actions();
        int allowed = sends ? environment.spaces(user).allowedActions() : REST + 1;
        masks.put(row * count, onesThenZeros, count - allowed, count);
        if (sends && !environment.allAllowed(user)) {
            for (int action = 0; action < allowed; action++) {
                masks.put(row * count + action, flag(environment.allowed(user, action)));
            }
        }
    }

    void showOutcome(int row, double reward, boolean finished, boolean cut) {
        rewards.put(row, reward);
        terminated.put(row, flag(finished));
        truncated.put(row, flag(cut));
    }

    int action(int row) {
        return (int) actions.get(row);
    }

    double amount(int row) {
        return spaces.amount().orElseThrow().clamp(amounts.get(row));
    }

    /** Checks all rows, so that one bad action leaves every copy and every other user's agent as it was. */
    void requireValidActions(int rowsPerCopy) {
        Spaces.Range range = spaces.amount().orElse(null);
        for (int row = 0; row < rows; row++) {
            double action = actions.get(row);
            if (action != (int) action || action < 0 || action >= spaces.actions()) {
                throw Require.refusal(
                        "the action of " + user(row, rowsPerCopy),
                        Require.plain(action),
                        "a whole number from 0 to " + (spaces.actions() - 1));
            }
            // A network's 32-bit number for an end of the range may lie just beyond it.
            if (range != null && (float) amounts.get(row) != (float) amount(row)) {
                Require.between(
                        "the amount of " + user(row, rowsPerCopy), amounts.get(row), range.least(), range.most());
            }
        }
    }

    private String user(int row, int rowsPerCopy) {
        return "user " + row % rowsPerCopy + (rows > rowsPerCopy ? " in copy " + row / rowsPerCopy : "");
    }

    private static byte flag(boolean value) {
        return (byte) (value ? 1 : 0);
    }
}
