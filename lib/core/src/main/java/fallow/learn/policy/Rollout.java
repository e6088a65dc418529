package fallow.learn.policy;

/**
 * A user's decisions since its policy last changed. Each leads to the state of the next, however many slots it then
 * spent with nothing to send.
 */
final class Rollout {
    private static final int NEXT_DECISION = -1;

    final States states;

    /** By decision: its state's number, the action, and the probability with which that was drawn. */
    final int[] state;

    final int[] action;
    final float[] probability;

    /** By decision, from {@link #estimate}: how much better it turned out than expected, and its critic's goal. */
    final float[] advantage;

    final float[] goal;
    private final double[] reward;

    /** By decision, the state in which its episode or the rollout ended, or {@link #NEXT_DECISION}. */
    private final int[] lastState;

    private int size;

    Rollout(int slots, States states) {
        this.states = states;
        state = new int[slots];
        action = new int[slots];
        probability = new float[slots];
        advantage = new float[slots];
        goal = new float[slots];
        reward = new double[slots];
        lastState = new int[slots];
    }

    void add(int inState, int taken, float withProbability, double earned) {
        state[size] = inState;
        action[size] = taken;
        probability[size] = withProbability;
        reward[size] = earned;
        lastState[size++] = NEXT_DECISION;
    }

    /** Ends a run of decisions at these inputs, whose value stands for all that would have followed. */
    void cut(float[] inputs) {
        if (size > 0 && lastState[size - 1] == NEXT_DECISION) {
            lastState[size - 1] = states.numberOf(inputs);
        }
    }

    /**
     * Generalised advantage estimation (Schulman et al. 2016), after a {@link #cut}: A = δ + γλ·A', where
     * δ = (r − centre) / spread + γ·V(s') − V(s).
     */
    void estimate(float[] valueOfState, double centre, double spread, double gamma, double lambda) {
        double later = 0;
        for (int i = size - 1; i >= 0; i--) {
            boolean goesOn = lastState[i] == NEXT_DECISION;
            double ahead = goesOn ? valueOfState[state[i + 1]] + lambda * later : valueOfState[lastState[i]];
            goal[i] = (float) ((reward[i] - centre) / spread + gamma * ahead);
            advantage[i] = goal[i] - valueOfState[state[i]];
            later = advantage[i];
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
