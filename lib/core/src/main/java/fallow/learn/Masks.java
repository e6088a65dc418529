package fallow.learn;

import fallow.env.LocalView;
import fallow.nn.Matrix;
import java.util.Arrays;

/** Which actions were closed at each of many moments, as bits. It takes no memory until one has been. */
public final class Masks {
    private final int rows;
    private final int actions;
    private final int words;
    private long[] closed = {};

    public Masks(int rows, int actions) {
        this.rows = rows;
        this.actions = actions;
        words = (actions + Long.SIZE - 1) / Long.SIZE;
    }

    /** Makes a row the mask of the user's coming slot. */
    public void keep(int row, LocalView seen) {
        if (any()) {
            Arrays.fill(closed, row * words, (row + 1) * words, 0);
        }
        if (seen.allAllowed()) {
            return;
        } else if (!any()) {
            closed = new long[Math.multiplyExact(rows, words)];
        }
        for (int action = 0; action < actions; action++) {
            closed[row * words + action / Long.SIZE] |= (seen.allowed(action) ? 0L : 1L) << action;
        }
    }

    public boolean any() {
        return closed.length > 0;
    }

    /** 0 where all are open. Rows that differ have the same hash once in 2⁶⁴, and never with up to 64 actions. */
    public long hash(int row) {
        long hash = 0;
        for (int word = 0; any() && word < words; word++) {
            hash = (hash + closed[row * words + word]) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }

    /** Gives each of a row's closed actions this value, in a row of a matrix. */
    public void fill(int row, Matrix values, int valueRow, float value) {
        for (int word = 0; any() && word < words; word++) {
            for (long rest = closed[row * words + word]; rest != 0; rest &= rest - 1) {
                values.set(valueRow, word * Long.SIZE + Long.numberOfTrailingZeros(rest), value);
            }
        }
    }
}
