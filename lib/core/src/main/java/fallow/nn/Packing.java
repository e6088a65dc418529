package fallow.nn;

import java.util.Arrays;

/**
 * Where the steps of a batch of sequences lie when only some outputs are wanted. A sequence ends at its last wanted
 * output, since later steps change nothing before them. The rows that remain keep their order, without gaps.
 */
final class Packing {
    private final int steps;
    private final int batch;
    private final int[] lengths;
    private final int[] firstRows;
    private final int[] latestRows;

    /** By row: the row that it was before packing. */
    final int[] origin;

    /** By row: its sequence's row one step later, or a row of its own past the last step where the sequence ends. */
    final int[] next;

    /** By row: the row of its output, or {@link #spareOutput} where that is not wanted. */
    final int[] output;

    private int outputs;

    Packing(int steps, int batch) {
        this.steps = steps;
        this.batch = batch;
        lengths = new int[batch];
        latestRows = new int[batch];
        firstRows = new int[steps + 1];
        origin = new int[steps * batch];
        next = new int[origin.length];
        output = new int[origin.length];
        keepAll();
    }

    void keepAll() {
        if (!whole()) {
            keep(new int[origin.length]);
        }
    }

    /** See {@link Pass#forwardSome}. */
    void keep(int[] rowOf) {
        if (whole() && allWanted(rowOf)) {
            return;
        }
        Arrays.fill(lengths, 0);
        for (int step = 0; step < steps; step++) {
            for (int item = 0; item < batch; item++) {
                lengths[item] = rowOf[step * batch + item] == Pass.UNWANTED ? lengths[item] : step + 1;
            }
        }
        int row = 0;
        outputs = 0;
        for (int step = 0; step < steps; step++) {
            for (int item = 0; item < batch; item++) {
                if (step < lengths[item]) {
                    place(row++, step, item, rowOf);
                }
            }
            firstRows[step + 1] = row;
        }
    }

    private boolean whole() {
        return outputs == origin.length;
    }

    private static boolean allWanted(int[] rowOf) {
        for (int row : rowOf) {
            if (row == Pass.UNWANTED) {
                return false;
            }
        }
        return true;
    }

    private void place(int row, int step, int item, int[] rowOf) {
        origin[row] = step * batch + item;
        if (step > 0) {
            next[latestRows[item]] = row;
        }
        latestRows[item] = row;
        next[row] = origin.length + item;
        if (rowOf[origin[row]] == Pass.UNWANTED) {
            output[row] = spareOutput();
        } else {
            output[row] = outputs;
            rowOf[origin[row]] = outputs++;
        }
    }

    int steps() {
        return steps;
    }

    /** For {@link #steps} itself, the number of rows. */
    int firstRow(int step) {
        return firstRows[step];
    }

    /** Whether this row is the last of its sequence. */
    boolean ends(int row) {
        return next[row] >= origin.length;
    }

    int outputs() {
        return outputs;
    }

    /** A row past all outputs. */
    int spareOutput() {
        return origin.length;
    }
}
