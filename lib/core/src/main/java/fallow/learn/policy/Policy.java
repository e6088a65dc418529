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

    Policy(Network actor, int actions, States states) {
        this.states = states;
        pass = actor.pass(1, 1);
        fresh = new Matrix(1, actions);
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
        for (; known <= state; known++) {
            states.write(known, pass.input(), 0);
            Softmax.forward(fresh, pass.forward(), 1);
            for (int action = 0; action < actions; action++) {
                probabilities[known * actions + action] = fresh.get(0, action);
            }
        }
        return state * actions;
    }
}
