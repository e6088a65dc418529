package fallow.learn.value;

import fallow.input.BadInputException;
import fallow.nn.Matrix;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Tabular Q-learning: a row of values, zero at first, for each observation that has been learnt from, up to a limit.
 * With many channels nearly every state is new. So a common row, which learns from all states, may be added to each.
 *
 * <p>An input from 0 to 1, such as the length of a queue, is rounded to a quarter. Any other must be a whole number.
 */
final class TableQ implements QFunction {
    private static final int MAX_VALUES = 20_000_000;

    /** The common row sees far more transitions than any other, and can average over more. */
    private static final float COMMON_RATE_SHARE = 0.25f;

    private final int features;
    private final int actions;
    private final Map<BitSet, float[]> table = new HashMap<>();
    private final float[] unvisited;
    private boolean takesFractions = true;
    /** Empty where there is none. */
    private final float[] common;
    /** The rows changed since the copy last took them, so that a refresh costs no more than the learning did. */
    private final List<BitSet> changed = new ArrayList<>();

    TableQ(int features, int actions, boolean commonRow) {
        this.features = features;
        this.actions = actions;
        unvisited = new float[actions];
        common = new float[commonRow ? actions : 0];
    }

    /** For inputs whose size is not known, of which quarters may tell nothing. */
    void refuseFractions() {
        takesFractions = false;
    }

    /** A key has a bit for each input of 1, then two for each one's quarters, and then 32 for each whole number. */
    private void setInput(BitSet key, int feature, float value) {
        if (value == 0 || value == 1) {
            key.set(feature, value == 1);
            return;
        } else if (value == (int) value) {
            for (int rest = (int) value; rest != 0; rest &= rest - 1) {
                key.set(wholeNumberAt(feature) + Integer.numberOfTrailingZeros(rest));
            }
            return;
        } else if (!takesFractions || !(value > 0 && value < 1)) {
            throw new BadInputException(
                    "a Q-table needs inputs that are whole numbers, and one is " + value + "; use dqn");
        }
        int quarters = Math.round(4 * value);
        key.set(feature, quarters == 4);
        key.set(features + 2 * feature, quarters % 2 == 1);
        key.set(features + 2 * feature + 1, quarters % 4 >= 2);
    }

    private float input(BitSet key, int feature) {
        long[] whole =
                key.get(wholeNumberAt(feature), wholeNumberAt(feature + 1)).toLongArray();
        return (whole.length == 0 ? 0 : (int) whole[0])
                + (key.get(feature) ? 1 : 0)
                + (key.get(features + 2 * feature) ? 0.25f : 0)
                + (key.get(features + 2 * feature + 1) ? 0.5f : 0);
    }

    private int wholeNumberAt(int feature) {
        return 3 * features + Integer.SIZE * feature;
    }

    /** The most memory that a table and its target take after so many updates. */
    static double bytes(QTask task, double updates) {
        int features = task.features();
        int actions = task.actions();
        double states = task.anySize() ? updates : Math.min(Math.pow(2, features), updates);
        double rows = Math.min(states, (double) MAX_VALUES / actions);
        // A row's key, and its map entry and values in each of the two. No object takes less than 64 bytes.
        return rows * (370 + features * (task.anySize() ? 35 : 1) / 8.0 + 2.0 * Float.BYTES * actions);
    }

    /** Any common row. Then, for each row that has been learnt from, its rounded observation and its values. */
    @Override
    public float[] parameters() {
        FloatBuffer rows = FloatBuffer.allocate(common.length + table.size() * (features + actions))
                .put(common);
        table.forEach((state, values) -> {
            IntStream.range(0, features).forEach(feature -> rows.put(input(state, feature)));
            rows.put(values);
        });
        return rows.array();
    }

    @Override
    public void setParameters(float[] rows) {
        if (rows.length < common.length || (rows.length - common.length) % (features + actions) != 0) {
            throw new BadInputException(rows.length + " values make no whole rows of this table");
        }
        changed.addAll(table.keySet());
        table.clear();
        System.arraycopy(rows, 0, common, 0, common.length);
        for (int at = common.length; at < rows.length; at += features + actions) {
            var state = new BitSet();
            for (int feature = 0; feature < features; feature++) {
                setInput(state, feature, rows[at + feature]);
            }
            table.put(state, Arrays.copyOfRange(rows, at + features, at + features + actions));
            changed.add(state);
        }
    }

    @Override
    public Batch batch(int steps, int batch) {
        return new Lookup(steps * batch);
    }

    @Override
    public QFunction copy() {
        var copy = new TableQ(features, actions, common.length > 0);
        System.arraycopy(common, 0, copy.common, 0, common.length);
        table.forEach((state, values) -> copy.table.put(state, values.clone()));
        return copy;
    }

    @Override
    public void copyFrom(QFunction original) {
        var source = (TableQ) original;
        System.arraycopy(source.common, 0, common, 0, common.length);
        source.changed.forEach(state ->
                table.put(state, source.table.getOrDefault(state, unvisited).clone()));
        source.changed.clear();
    }

    private final class Lookup implements Batch {
        private final Matrix observations;
        private final Matrix values;
        private final Matrix gradient;
        private final BitSet key = new BitSet(features);

        Lookup(int rows) {
            observations = new Matrix(rows, features);
            values = new Matrix(rows, actions);
            gradient = new Matrix(rows, actions);
        }

        @Override
        public Matrix observations() {
            return observations;
        }

        @Override
        public Matrix values(boolean carry) {
            for (int row = 0; row < observations.rows(); row++) {
                float[] known = table.getOrDefault(keyOf(row), unvisited);
                for (int action = 0; action < actions; action++) {
                    values.set(row, action, common.length > 0 ? known[action] + common[action] : known[action]);
                }
            }
            return values;
        }

        @Override
        public Matrix gradient() {
            return gradient;
        }

        @Override
        public void descend(float rate) {
            for (int row = 0; row < observations.rows(); row++) {
                descend(common, row, COMMON_RATE_SHARE * rate);
                var state = (BitSet) keyOf(row).clone();
                if (table.containsKey(state) || roomForRow()) {
                    descend(table.computeIfAbsent(state, unused -> new float[actions]), row, rate);
                    changed.add(state);
                }
            }
        }

        private void descend(float[] known, int row, float rate) {
            for (int action = 0; action < known.length; action++) {
                known[action] -= rate * gradient.get(row, action);
            }
        }

        /** Once the table is full, further states have the common row alone. */
        private boolean roomForRow() {
            boolean room = (table.size() + 1L) * actions <= MAX_VALUES;
            if (!room && common.length == 0) {
                throw new BadInputException("the Q-table has passed its limit of " + MAX_VALUES
                        + " values; this scenario has too many states for a table");
            }
            return room;
        }

        private BitSet keyOf(int row) {
            key.clear();
            for (int feature = 0; feature < features; feature++) {
                setInput(key, feature, observations.get(row, feature));
            }
            return key;
        }
    }
}
