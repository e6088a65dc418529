package fallow.learn.policy;

import fallow.nn.Matrix;
import fallow.nn.Network;
import fallow.nn.Pass;
import fallow.nn.Softmax;
import java.util.random.RandomGenerator;

/** The actor at work. It stays the same for a whole rollout, so it is run once for each of that rollout's states. */
final class Policy {
    private final States states;
    private final Pass pass;
    private final Matrix fresh;

    /** By state and then action, for the first {@link #known} states. */
    private final float[] probabilities;

    private final int actions;
    private int known;

    private final int rows;

    /** @param rows how many states it works on at once: one for each user */
    Policy(Network actor, int actions, States states, int rows) {
        this.rows = rows;
        this.states = states;
        pass = actor.pass(1, rows);
        fresh = new Matrix(rows, actions);
        this.actions = actions;
        probabilities = new float[Math.multiplyExact(states.capacity(), actions)];
    }

    int draw(int state, RandomGenerator random) {
        int first = workedOut(state);
        float rest = (float) random.nextDouble();
        for (int action = 0; action < actions; action++) {
            rest -= probabilities[first + action];
            if (rest < 0) {
                return action;
            }
        }
        // Rounding left the sum a little short of 1.
        return likeliest(state);
    }

    int likeliest(int state) {
        int first = workedOut(state);
        int best = first;
        for (int at = first + 1; at < first + actions; at++) {
            best = probabilities[at] > probabilities[best] ? at : best;
        }
        return best - first;
    }

    float probability(int state, int action) {
        return probabilities[workedOut(state) + action];
    }

    /** To be called when the states are numbered anew or the actor has changed. */
    void forget() {
        known = 0;
    }

    /** Where the state's probabilities start. */
    private int workedOut(int state) {
        while (known <= state) {
            int count = Math.min(rows, states.count() - known);
            pass.input().useRows(count);
            for (int row = 0; row < count; row++) {
                states.write(known + row, pass.input(), row);
            }
            Matrix logits = pass.forward();
            for (int row = 0; row < count; row++) {
                states.close(known + row, logits, row);
            }
            Softmax.forward(fresh, logits, 1);
            for (int row = 0; row < count; row++, known++) {
                states.masks.fill(known, fresh, row, 0);
                for (int action = 0; action < actions; action++) {
                    probabilities[known * actions + action] = fresh.get(row, action);
                }
            }
        }
        return state * actions;
    }
}
