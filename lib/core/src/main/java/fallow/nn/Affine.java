package fallow.nn;

import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * y = x·W + b, on a stretch of a network's flat weights: W or its transpose, then b. Going forward takes W and going
 * back its transpose, so the one that is not stored is made again after each change.
 */
final class Affine {
    /**
     * A recurrent layer's gates lie side by side, each padded to whole vectors.
     *
     * @param flipped whether the transpose is what is stored. Its gradient then skips the zeros of dy, and not of x.
     */
    record Shape(int inputs, int units, int gates, boolean flipped) {
        Shape(int inputs, int units, int gates) {
            this(inputs, units, gates, false);
        }

        /** The first layer's x is often bits. After it, dy has more zeros: a ReLU's, or all but the action taken. */
        Shape afterFirstLayer() {
            return new Shape(inputs, units, gates, gates == 1);
        }

        int columns() {
            return (gates - 1) * Lanes.padded(units) + units;
        }

        /** The floats of W and b with their padding. */
        long paddedSize() {
            return (long) storedRows() * Lanes.stride(storedColumns()) + Lanes.stride(columns());
        }

        /** {@link Transpose} is fastest on whole fours. */
        private int storedRows() {
            return flipped ? (units + 3) & -4 : inputs;
        }

        private int storedColumns() {
            return flipped ? inputs : columns();
        }
    }

    final Shape shape;
    private final Weights all;
    private final Matrix paddedStored;
    private final Matrix stored;
    private final Matrix bias;
    private final Matrix weightGradient;
    private final Matrix biasGradient;
    private final Matrix zeros;
    private final Matrix rowSums;
    private final Products products = new Products();
    private @Nullable Matrix mirror;
    private long mirroredEdition = -1;

    Affine(Shape shape, Weights all, float[] allGradients, int offset) {
        this.shape = shape;
        this.all = all;
        int columns = shape.columns();
        int stride = Lanes.stride(shape.storedColumns());
        int biasOffset = offset + shape.storedRows() * stride;
        paddedStored = new Matrix(all.values(), offset, shape.storedRows(), shape.storedColumns(), stride);
        stored = paddedStored.rowView(0, shape.flipped ? columns : shape.inputs);
        bias = new Matrix(all.values(), biasOffset, 1, columns, 0);
        weightGradient = new Matrix(allGradients, offset, stored.rows, stored.columns, stride);
        biasGradient = new Matrix(allGradients, biasOffset, 1, columns, 0);
        rowSums = new Matrix(1, Math.max(columns, stored.columns)).repeated(1);
        zeros = new Matrix(1, Math.max(columns, shape.inputs)).repeated(1);
    }

    /** Weights uniform within ±1/√inputs, and no bias. */
    void randomise(RandomGenerator random) {
        double limit = 1 / Math.sqrt(shape.inputs);
        float[] values = all.change();
        forEachIndex(at -> values[at] = at < bias.offset ? (float) (limit * (2 * random.nextDouble() - 1)) : 0);
    }

    /** See {@link Network#absorbScaling}. */
    void absorbScaling(float[] offsets, float[] gains) {
        float[] values = all.change();
        for (int row = 0; row < offsets.length; row++) {
            for (int column = 0; column < shape.columns(); column++) {
                values[index(row, column)] *= gains[row];
                values[bias.offset + column] -= offsets[row] * values[index(row, column)];
            }
        }
    }

    /** Visits the place in the flat array of every weight, by the rows of W, and then of every bias. */
    void forEachIndex(IntConsumer visit) {
        for (int row = 0; row <= shape.inputs; row++) {
            for (int gate = 0; gate < shape.gates; gate++) {
                for (int unit = 0; unit < shape.units; unit++) {
                    int column = gate * Lanes.padded(shape.units) + unit;
                    visit.accept(row < shape.inputs ? index(row, column) : bias.offset + column);
                }
            }
        }
    }

    private int index(int row, int column) {
        return shape.flipped ? stored.at(column) + row : stored.at(row) + column;
    }

    private Matrix weights() {
        return shape.flipped ? mirror() : stored;
    }

    private Matrix transposed() {
        return shape.flipped ? stored : mirror();
    }

    private Matrix mirror() {
        if (mirror == null) {
            mirror = new Matrix(/* rows= */ stored.columns, /* columns= */ stored.rows);
        }
        if (mirroredEdition != all.edition()) {
            Transpose.into(mirror, paddedStored);
            mirroredEdition = all.edition();
        }
        return mirror;
    }

    /** Room for the outputs of {@code rows} inputs. */
    Matrix outputs(int rows) {
        return new Matrix(rows, shape.columns());
    }

    void forward(Matrix y, Matrix x) {
        products.multiply(y, bias, x, weights());
    }

    /** y = x·W + b + d, with the bias d of a second term that {@link #addProduct} completes. */
    void forward(Matrix y, Matrix x, Affine second) {
        rowSums.copyFrom(bias);
        Elementwise.add(rowSums, second.bias);
        products.multiply(y, rowSums, x, weights());
    }

    /** y += x·W */
    void addProduct(Matrix y, Matrix x) {
        products.multiply(y, y, x, weights());
    }

    /** Sets the gradient of W and b and, where wanted, of x. */
    void backward(Matrix x, Matrix dy, @Nullable Matrix dx) {
        setBiasGradient(dy);
        if (shape.flipped && dx != null) {
            products.multiplyBothWays(dx, weightGradient, zeros, dy, stored, x);
            return;
        }
        setWeightGradient(x, dy);
        if (dx != null) {
            setInputGradient(dx, dy);
        }
    }

    void setBiasGradient(Matrix dy) {
        Elementwise.sumRows(biasGradient, dy);
    }

    void setWeightGradient(Matrix x, Matrix dy) {
        products.multiplyTransposed(weightGradient, zeros, shape.flipped ? dy : x, shape.flipped ? x : dy);
    }

    /** The sum of the squares of the gradient, column by column, so that it is the same for any width of vector. */
    double squaredGradient() {
        Elementwise.sumSquares(rowSums, weightGradient);
        double sum = 0;
        for (int column = 0; column < weightGradient.columns; column++) {
            sum += rowSums.get(0, column);
        }
        for (int column = 0; column < biasGradient.columns; column++) {
            sum += biasGradient.get(0, column) * biasGradient.get(0, column);
        }
        return sum;
    }

    void clearGradient() {
        weightGradient.clear();
        biasGradient.clear();
    }

    /** Adds to the gradient of both terms of a recurrent layer's y = x·W + b + h·U + d, this being the first. */
    void addGradient(Matrix x, Affine second, Matrix h, Matrix dy) {
        products.multiplyTransposed(weightGradient, weightGradient, x, dy);
        products.multiplyTransposed(second.weightGradient, second.weightGradient, h, dy);
        Elementwise.sumRows(rowSums, dy);
        Elementwise.add(biasGradient, rowSums);
        Elementwise.add(second.biasGradient, rowSums);
    }

    void setInputGradient(Matrix dx, Matrix dy) {
        products.multiply(dx, zeros, dy, transposed());
    }

    void addInputGradient(Matrix dx, Matrix dy) {
        products.multiply(dx, dx, dy, transposed());
    }
}
