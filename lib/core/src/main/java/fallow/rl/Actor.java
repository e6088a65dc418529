package fallow.rl;

import fallow.input.BadInputException;
import fallow.nn.Matrix;
import java.util.random.RandomGenerator;

/** Chooses actions by a Q-function, one observation at a time, and keeps a recurrent function's memory. */
public final class Actor {
    private final QFunction.Batch one;
    private boolean remembers;

    public Actor(QFunction function) {
        one = function.batch(1, 1);
    }

    /** One row of action values. A recurrent function must be shown every observation, once. */
    public Matrix values(long[] observation) {
        one.observations().setBits(0, observation, 0);
        Matrix values = one.values(remembers);
        remembers = true;
        return values;
    }

    /** The action of the highest value. */
    public int best(long[] observation) {
        Matrix values = values(observation);
        int best = values.argMax(0);
        requireFinite(values.get(0, best));
        return best;
    }

    /** Draws an action with probability ∝ exp(value / temperature). */
    public int softmax(long[] observation, double temperature, RandomGenerator random) {
        return softmax(values(observation), 0, temperature, random);
    }

    /** The same draw from a row of values, which it overwrites. */
    static int softmax(Matrix values, int row, double temperature, RandomGenerator random) {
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
