package fallow.learn.value;

import fallow.nn.Matrix;

/**
 * Gives the transitions of a batch that start in the same state one row between them. Their gradients add up, so the
 * update is the same for less work. It is for observations of up to 64 features.
 */
final class DistinctRows {
    private final long[] states;
    /** By a state's hash, its likely row. A clash only costs a row. */
    private final int[] likelyRows;

    private final int shift;

    DistinctRows(int batch) {
        states = new long[batch];
        likelyRows = new int[8 * Integer.highestOneBit(batch)];
        shift = Long.SIZE - Integer.numberOfTrailingZeros(likelyRows.length);
    }

    /** Fills {@code observations} with the picked entries' states, and {@code rowOf} with each pick's row. */
    void fill(Matrix observations, Replay replay, int[] picks, int[] rowOf) {
        int count = 0;
        for (int pick = 0; pick < picks.length; pick++) {
            long state = replay.key(picks[pick], Moment.BEFORE);
            int slot = (int) (Replay.scrambled(state) >>> shift);
            // The likely row if it holds this state, and else the next free one, chosen without a branch.
            states[count] = state;
            int likely = Math.min(likelyRows[slot], count);
            int row = likely + ((count - likely) & Bits.differ(states[likely], state));
            likelyRows[slot] = row;
            rowOf[pick] = row;
            count = Math.max(count, row + 1);
        }
        observations.useRows(count);
        for (int row = 0; row < count; row++) {
            observations.setBits(row, states, row);
        }
    }
}
