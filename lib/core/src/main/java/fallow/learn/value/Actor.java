package fallow.learn.value;

import fallow.input.BadInputException;
import fallow.nn.Matrix;
import java.util.random.RandomGenerator;

/** Chooses actions by a Q-function, and keeps a recurrent function's memory from one observation to the next. */
public final class Actor {
    private final QFunction.Batch rows;
    private boolean remembers;

    public Actor(QFunction function) {
        this(function, 1);
    }

    /** For several users that run the same function and are computed together. Each has a row, and its own memory. */
    public Actor(QFunction function, int users) {
        rows = function.batch(1, users);
    }

    /** The action of the highest value, from the first entries of an observation that the function has inputs for. */
    public int best(float[] observation) {
        Matrix values = values(observation);
        int best = values.argMax(0);
        requireFinite(values.get(0, best));
        return best;
    }

    /** One row of action values. A recurrent function must be shown every observation, once. */
    public Matrix values(float[] observation) {
        show(0, observation);
        return values();
    }

    /** Shows a recurrent function an observation that needs no action. */
    void watch(float[] observation) {
        show(0, observation);
        rows.remember(remembers);
        remembers = true;
    }

    /** Sets one user's observation for the next {@link #values()}. */
    public void show(int row, float[] observation) {
        rows.observations().setRow(row, observation, 0);
    }

    /** A row of action values for each user. */
    public Matrix values() {
        Matrix values = rows.values(remembers);
        remembers = true;
        return values;
    }

    /** Empties the memory, as at the start of an episode. */
    public void forget() {
        remembers = false;
    }

    /** Draws an action with probability ∝ exp(value / temperature) from a row of values, which it overwrites. */
    public static int softmax(Matrix values, int row, double temperature, RandomGenerator random) {
        int chosen = values.argMax(row);
        double most = values.get(row, chosen);
        requireFinite(most);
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
