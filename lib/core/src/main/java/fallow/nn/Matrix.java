package fallow.nn;

import java.util.Arrays;
import java.util.Objects;

/** Rows of floats that go into or come out of a network. A sequence is stored step by step: row = step·batch + item. */
public final class Matrix {
    /** Floats before the first row. They put it on a cache line where the JVM aligns objects to 64 bytes. */
    static final int LEAD = 12;

    final float[] data;
    final int columns;
    /** The columns with their padding. */
    final int width;

    final int stride;
    int capacity;
    int offset;
    int rows;

    public Matrix(int rows, int columns) {
        this(allocate(rows, columns), LEAD, rows, columns, Lanes.stride(columns));
    }

    Matrix(float[] data, int offset, int rows, int columns, int stride) {
        this.data = data;
        this.columns = columns;
        this.width = Lanes.padded(columns);
        this.stride = Objects.checkIndex(stride, Lanes.MAX_STRIDE + 1);
        moveTo(offset, rows);
    }

    public static Matrix ofRow(float[] values) {
        var row = new Matrix(1, values.length);
        row.setRow(0, values, 0);
        return row;
    }

    /** Makes a view show other rows of its array. */
    void moveTo(int newOffset, int count) {
        // The kernels may run without bounds checks, so a view is checked here, once.
        if (count != 0) {
            Objects.checkFromIndexSize(
                    newOffset, (count - 1) * stride + width, Math.min(data.length, Lanes.MAX_FLOATS));
        }
        offset = newOffset;
        rows = count;
        capacity = count;
    }

    private static float[] allocate(int rows, int columns) {
        VectorModule.require();
        return new float[Math.addExact(LEAD, Math.multiplyExact(rows, Lanes.stride(columns)))];
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    /** Works on the first {@code count} rows from now on. */
    public void useRows(int count) {
        rows = Objects.checkIndex(count, capacity + 1);
    }

    public float get(int row, int column) {
        return data[at(row) + Objects.checkIndex(column, columns)];
    }

    public void set(int row, int column, float value) {
        data[at(row) + Objects.checkIndex(column, columns)] = value;
    }

    public void clear() {
        if (stride == width) {
            Arrays.fill(data, offset, at(rows), 0);
        } else {
            for (int row = 0; row < rows; row++) {
                Arrays.fill(data, at(row), at(row) + width, 0);
            }
        }
    }

    /** The column of the row's largest value; the first of equals. */
    public int argMax(int row) {
        return Elementwise.argMax(this, Objects.checkIndex(row, capacity));
    }

    /** Fills a row with the values that start at {@code values[from]}. */
    public void setRow(int row, float[] values, int from) {
        System.arraycopy(values, from, data, at(Objects.checkIndex(row, capacity)), columns);
    }

    /** Becomes (source − offsets)·gains, where those two have one row, and works on as many rows as the source. */
    public void setScaled(Matrix source, Matrix offsets, Matrix gains) {
        if (source.columns != columns || offsets.columns != columns || gains.columns != columns) {
            throw new IllegalArgumentException("the matrices must all have " + columns + " columns");
        }
        useRows(source.rows);
        Elementwise.scale(this, source, offsets, gains);
    }

    /** A copy of a row. */
    public float[] row(int row) {
        int start = at(Objects.checkIndex(row, capacity));
        return Arrays.copyOfRange(data, start, start + columns);
    }

    /** Makes a row of zeros and ones from the bits that start at {@code bits[from]}. */
    public void setBits(int row, long[] bits, int from) {
        Elementwise.unpack(data, at(Objects.checkIndex(row, capacity)), columns, bits, from);
    }

    int at(int row) {
        return Lanes.small(offset + row * stride);
    }

    Matrix rowView(int first, int count) {
        return new Matrix(data, at(first), count, columns, stride);
    }

    Matrix columnView(int first, int count) {
        return new Matrix(data, offset + first, capacity, count, stride);
    }

    void copyFrom(Matrix source) {
        for (int row = 0; row < rows; row++) {
            System.arraycopy(source.data, source.at(row), data, at(row), width);
        }
    }

    /** This matrix's first row, seen as {@code count} equal rows. */
    Matrix repeated(int count) {
        return new Matrix(data, offset, count, columns, 0);
    }
}
