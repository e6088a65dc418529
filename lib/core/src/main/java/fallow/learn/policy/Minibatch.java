package fallow.learn.policy;

import fallow.nn.Matrix;
import java.util.random.RandomGenerator;

/**
 * Deals a rollout's decisions into batches. Those of a batch that were made in the same state get one row of the
 * networks between them: their gradients add up, so the update is the same for less work.
 */
final class Minibatch {
    private final Rollout rollout;
    private final int[] order;
    private final int[] rowOfState;
    private final int[] stateOfRow;
    private int first;
    private int size;
    private int rows;

    Minibatch(Rollout rollout, int mostDecisions) {
        this.rollout = rollout;
        order = new int[rollout.state.length];
        rowOfState = new int[rollout.states.capacity()];
        stateOfRow = new int[mostDecisions];
    }

    void shuffle(RandomGenerator random) {
        for (int i = 0; i < rollout.size(); i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
    }

    /** Becomes one of so many equal parts of the shuffled rollout. */
    void take(int part, int parts) {
        first = (int) ((long) rollout.size() * part / parts);
        size = (int) ((long) rollout.size() * (part + 1) / parts) - first;
        rows = 0;
        for (int i = 0; i < size; i++) {
            int state = rollout.state[decision(i)];
            if (rowOfState[state] >= rows || stateOfRow[rowOfState[state]] != state) {
                stateOfRow[rows] = state;
                rowOfState[state] = rows++;
            }
        }
    }

    /** Fills a network's input. */
    void write(Matrix input) {
        input.useRows(rows);
        for (int row = 0; row < rows; row++) {
            rollout.states.write(stateOfRow[row], input, row);
        }
    }

    /** See {@link States#close}. */
    void close(Matrix logits) {
        for (int row = 0; row < rows; row++) {
            rollout.states.close(stateOfRow[row], logits, row);
        }
    }

    int size() {
        return size;
    }

    /** Which of the rollout's decisions is this batch's {@code i}th. */
    int decision(int i) {
        return order[first + i];
    }

    /** Its row in the input. */
    int rowOf(int decision) {
        return rowOfState[rollout.state[decision]];
    }
}
