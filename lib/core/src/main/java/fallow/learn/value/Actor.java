package fallow.learn.value;

import fallow.env.LocalView;
import fallow.input.BadInputException;
import fallow.nn.Matrix;
import java.util.random.RandomGenerator;

/**
 * Chooses actions by a Q-function, and keeps a recurrent function's memory from one observation to the next. Several
 * users may run the same function. Each then has a row and its own memory, and all are computed in one batch.
 */
public final class Actor {
    private final float[][] shown;
    private QFunction function;
    private QFunction.Batch rows;
    private Matrix values;
    private boolean upToDate;
    private boolean remembers;

    public Actor(QFunction function) {
        this(function, 1);
    }

    public Actor(QFunction function, int users) {
        this.function = function;
        shown = new float[users][];
        rows = function.batch(1, users);
        values = rows.gradient();
    }

    /** The action of the highest value, from the first entries of an observation that the function has inputs for. */
    public int best(float[] observation) {
        return best(values(observation), 0);
    }

    /** One row of action values. A recurrent function must be shown every observation, once. */
    public Matrix values(float[] observation) {
        show(0, observation);
        return values();
    }

    /** Sets one user's observation for the coming slot. The array is read only when values are asked for. */
    public void show(int row, float[] observation) {
        shown[row] = observation;
        upToDate = false;
    }

    /** A row of action values for each user. The first user to ask in a slot has them computed for all. */
    public Matrix values() {
        if (!upToDate) {
            values = filled().values(remembers);
            remembers = true;
        }
        return values;
    }

    /** The same, with −∞ in one user's row for each action that its mask closes. */
    public Matrix values(int row, LocalView seen) {
        Matrix all = values();
        for (int action = seen.allAllowed() ? -1 : all.columns() - 1; action >= 0; action--) {
            if (!seen.allowed(action)) {
                all.set(row, action, Float.NEGATIVE_INFINITY);
            }
        }
        return all;
    }

    /** What the function was last computed on. */
    public Matrix observations() {
        return rows.observations();
    }

    /** Moves a recurrent function's memory on, unless that has been done in this slot. */
    void watch() {
        if (shown.length > 1) {
            values();
        } else if (!upToDate) {
            filled().remember(remembers);
            remembers = true;
        }
    }

    /** Empties the memory, as at the start of an episode. */
    public void forget() {
        remembers = false;
    }

    /** Goes on with this function, and with an empty memory if it is another. */
    public void use(QFunction next) {
        if (!next.equals(function)) {
            function = next;
            rows = next.batch(1, shown.length);
            upToDate = false;
            forget();
        }
    }

    private QFunction.Batch filled() {
        for (int row = 0; row < shown.length; row++) {
            rows.observations().setRow(row, shown[row], 0);
        }
        upToDate = true;
        return rows;
    }

    public static int best(Matrix values, int row) {
        int best = values.argMax(row);
        requireFinite(values.get(row, best));
        return best;
    }

    /** Uniform over those of so many actions that the user's mask allows. */
    public static int anyAction(int actions, LocalView seen, RandomGenerator random) {
        int action;
        do {
            action = random.nextInt(actions);
        } while (!seen.allowed(action));
        return action;
    }

    /** Draws an action with probability ∝ exp(value / temperature) from a row of values, which it overwrites. */
    public static int softmax(Matrix values, int row, double temperature, RandomGenerator random) {
        int chosen = best(values, row);
        double most = values.get(row, chosen);
        double total = 0;
        for (int action = 0; action < values.columns(); action++) {
            double exponent = (values.get(row, action) - most) / temperature;
            // Beyond e^-20 an action is as good as never drawn, and exp is the costly part.
            values.set(row, action, exponent < -20 ? 0 : (float) StrictMath.exp(exponent));
            total += values.get(row, action);
        }
        double rest = random.nextDouble() * total;
        for (int action = 0; action < values.columns() && rest >= 0; action++) {
            rest -= values.get(row, action);
            chosen = rest < 0 ? action : chosen;
        }
        return chosen;
    }

    static void requireFinite(double value) {
        if (!(Math.abs(value) < 1e15)) {
            throw new BadInputException("training diverged (a value reached " + value + "); lower learningRate");
        }
    }
}
