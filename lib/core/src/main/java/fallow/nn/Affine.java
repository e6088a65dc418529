package fallow.nn;

import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;

/** y = x·W + b, on a stretch of a network's flat weights: the rows of W, then b. */
final class Affine {
    /** A recurrent layer's gates lie side by side, each padded to whole vectors. */
    record Shape(int inputs, int units, int gates) {
        int columns() {
            return (gates - 1) * Lanes.padded(units) + units;
        }

        int paddedSize() {
            return Math.multiplyExact(inputs + 1, Lanes.stride(columns()));
        }
    }

    final Shape shape;
    private final Matrix weights;
    private final Matrix bias;
    private final Matrix weightGradient;
    private final Matrix biasGradient;
    private final Matrix transposed;
    private final Matrix zeros;
    private final Matrix rowSums;
    private final Products products = new Products();

    Affine(Shape shape, float[] allWeights, float[] allGradients, int offset) {
        this.shape = shape;
        int columns = shape.columns();
        int stride = Lanes.stride(columns);
        int biasOffset = offset + shape.inputs * stride;
        weights = new Matrix(allWeights, offset, shape.inputs, columns, stride);
        bias = new Matrix(allWeights, biasOffset, 1, columns, 0);
        weightGradient = new Matrix(allGradients, offset, shape.inputs, columns, stride);
        biasGradient = new Matrix(allGradients, biasOffset, 1, columns, 0);
        transposed = new Matrix(columns, shape.inputs);
        rowSums = new Matrix(1, columns).repeated(1);
        zeros = new Matrix(1, Math.max(columns, shape.inputs)).repeated(1);
    }

    /** Weights uniform within ±1/√inputs, and no bias. */
    void randomise(RandomGenerator random) {
        double limit = 1 / Math.sqrt(shape.inputs);
        forEachIndex(at -> weights.data[at] = at < bias.offset ? (float) (limit * (2 * random.nextDouble() - 1)) : 0);
    }

    /** See {@link Network#absorbScaling}. */
    void absorbScaling(float[] offsets, float gain) {
        for (int row = 0; row < shape.inputs; row++) {
            for (int column = 0; column < weights.columns; column++) {
                weights.set(row, column, gain * weights.get(row, column));
                bias.set(0, column, bias.get(0, column) - offsets[row] * weights.get(row, column));
            }
        }
    }

    /** Visits the place of every weight and then every bias in the flat array, leaving out the padding. */
    void forEachIndex(IntConsumer visit) {
        for (int row = 0; row <= shape.inputs; row++) {
            for (int gate = 0; gate < shape.gates; gate++) {
                for (int unit = 0; unit < shape.units; unit++) {
                    visit.accept(weights.at(row) + gate * Lanes.padded(shape.units) + unit);
                }
            }
        }
    }

    /** Room for the outputs of {@code rows} inputs. */
    Matrix outputs(int rows) {
        return new Matrix(rows, shape.columns());
    }

    void forward(Matrix y, Matrix x) {
        products.multiply(y, bias, x, weights);
    }

    /** y = x·W + b + d, with the bias d of a second term that {@link #addProduct} completes. */
    void forward(Matrix y, Matrix x, Affine second) {
        rowSums.copyFrom(bias);
        Elementwise.add(rowSums, second.bias);
        products.multiply(y, rowSums, x, weights);
    }

    /** y += x·W */
    void addProduct(Matrix y, Matrix x) {
        products.multiply(y, y, x, weights);
    }

    /** Sets the gradient of W and b. It may spoil what {@link #transpose} made. */
    void setGradient(Matrix x, Matrix dy) {
        if (Products.cheaperTransposed(x, dy)) {
            products.multiplyTransposed(transposed, zeros, dy, x);
            Transpose.into(weightGradient, transposed);
        } else {
            products.multiplyTransposed(weightGradient, zeros, x, dy);
        }
        Elementwise.sumRows(biasGradient, dy);
    }

    /** The sum of the squares of the gradient, column by column, so that it is the same for any width of vector. */
    double squaredGradient() {
        Elementwise.sumSquares(rowSums, weightGradient);
        double sum = 0;
        for (int column = 0; column < shape.columns(); column++) {
            sum += rowSums.get(0, column) + biasGradient.get(0, column) * biasGradient.get(0, column);
        }
        return sum;
    }

    void clearGradient() {
        weightGradient.clear();
        biasGradient.clear();
    }

    /** Adds to the gradient of both terms of y = x·W + b + h·U + d, this being the first. */
    void addGradient(Matrix x, Affine second, Matrix h, Matrix dy) {
        products.multiplyTransposed(weightGradient, weightGradient, x, dy);
        products.multiplyTransposed(second.weightGradient, second.weightGradient, h, dy);
        Elementwise.sumRows(rowSums, dy);
        Elementwise.add(biasGradient, rowSums);
        Elementwise.add(second.biasGradient, rowSums);
    }

    /** Readies {@link #setInputGradient} and {@link #addInputGradient} for the current weights. */
    void transpose() {
        Transpose.into(transposed, weights);
    }

    void setInputGradient(Matrix dx, Matrix dy) {
        products.multiply(dx, zeros, dy, transposed);
    }

    void addInputGradient(Matrix dx, Matrix dy) {
        products.multiply(dx, dx, dy, transposed);
    }
}
