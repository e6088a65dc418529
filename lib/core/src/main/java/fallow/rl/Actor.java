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

    /** Starts an episode. */
    public void forget() {
        remembers = false;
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
        Matrix values = values(observation);
        int chosen = values.argMax(0);
        double most = values.get(0, chosen);
        requireFinite(most);
        double total = 0;
        for (int action = 0; action < values.columns(); action++) {
            double exponent = (values.get(0, action) - most) / temperature;
            // Beyond e^-20 an action is as good as never drawn, and exp is the costly part.
            values.set(0, action, exponent < -20 ? 0 : (float) StrictMath.exp(exponent));
            total += values.get(0, action);
        }
        double rest = random.nextDouble() * total;
        for (int action = 0; action < values.columns() && rest >= 0; action++) {
            rest -= values.get(0, action);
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
