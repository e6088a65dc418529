package fallow.learn.policy;

import fallow.env.LocalView;
import java.util.Arrays;

/**
 * The decisions since a policy last changed, of all users who share it. Each leads to the state of its user's next,
 * however many slots that then spent with nothing to send.
 */
final class Rollout {
    /** See {@link #estimate}. */
    record Discount(double gamma, double lambda) {}

    private static final int NONE = -1;

    final States states;

    /** By decision: its state's number, the action, and the probability with which that was drawn. */
    final int[] state;

    final int[] action;
    final float[] probability;

    /** By decision, from {@link #estimate}: how much better it turned out than expected, and its critic's goal. */
    final float[] advantage;

    final float[] goal;

    private final double[] reward;

    /** By decision, its user's next one, or else the state in which it was cut off. It has neither if it finished. */
    private final int[] nextDecision;

    private final int[] lastState;

    /** By user, its latest decision, while that leads nowhere yet. */
    private final int[] open;

    private int size;

    Rollout(int slots, int users, States states) {
        this.states = states;
        int decisions = Math.multiplyExact(slots, users);
        state = new int[decisions];
        action = new int[decisions];
        probability = new float[decisions];
        advantage = new float[decisions];
        goal = new float[decisions];
        reward = new double[decisions];
        nextDecision = new int[decisions];
        lastState = new int[decisions];
        open = new int[users];
        Arrays.fill(open, NONE);
    }

    void add(int user, int inState, int taken, float withProbability, double earned) {
        if (open[user] != NONE) {
            nextDecision[open[user]] = size;
        }
        state[size] = inState;
        action[size] = taken;
        probability[size] = withProbability;
        reward[size] = earned;
        nextDecision[size] = NONE;
        lastState[size] = NONE;
        open[user] = size++;
    }

    /** Ends a user's run of decisions at these inputs, whose value stands for all that would have followed. */
    void cut(int user, float[] inputs, LocalView seen) {
        if (open[user] != NONE) {
            lastState[open[user]] = states.numberOf(inputs, seen);
            open[user] = NONE;
        }
    }

    /** Ends a user's run of decisions where nothing more is earned. */
    void finish(int user) {
        open[user] = NONE;
    }

    /**
     * Generalised advantage estimation (Schulman et al. 2016), after each user's {@link #cut}: A = δ + γλ·A', where
     * δ = (r − centre) / spread + γ·V(s') − V(s).
     */
    void estimate(float[] valueOfState, double centre, double spread, Discount discount) {
        double gamma = discount.gamma;
        // Nothing is earned after a finish, and nothing lies this far from the centre in each slot.
        double afterFinish = -centre / spread / (1 - gamma);
        for (int i = size - 1; i >= 0; i--) {
            int next = nextDecision[i];
            double ahead = next != NONE
                    ? valueOfState[state[next]] + discount.lambda * advantage[next]
                    : lastState[i] != NONE ? valueOfState[lastState[i]] : afterFinish;
            goal[i] = (float) ((reward[i] - centre) / spread + gamma * ahead);
            advantage[i] = goal[i] - valueOfState[state[i]];
        }
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
        states.clear();
    }
}
