package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Turns each row of logits z into probabilities p = exp(z) / Σ exp(z). Sums over a row are plain loops, since the order
 * in which a vector's lanes are added may change when the JIT compiles it.
 */
public final class Softmax {
    /** No probability falls below 2⁻⁴⁰ of the largest, which keeps gradients clear of slow subnormal numbers. */
    private static final float MOST_HALVINGS = 40;

    private static final float LOG2_E = 1.442695f;

    /** Adding this rounds a small float to a whole number, which then stands in the sum's lowest bits. */
    private static final float ROUNDER = 0x1.8p23f;

    private static final int MANTISSA_BITS = 23;

    /** A vector of ones and one of zeros. A load across the two clears a row's padding. */
    private static final float[] ONES_THEN_ZEROS = new float[2 * COUNT];

    static {
        Arrays.fill(ONES_THEN_ZEROS, 0, COUNT, 1);
    }

    private Softmax() {}

    /** Fills {@code probabilities} for z = logits / temperature, each within 1e-5 of its own size. */
    public static void forward(Matrix probabilities, Matrix logits, float temperature) {
        requireAlike(probabilities, logits);
        probabilities.useRows(logits.rows);
        for (int row = 0; row < logits.rows; row++) {
            exponentials(probabilities, logits, row, logits.get(row, logits.argMax(row)), LOG2_E / temperature);
        }
        for (int row = 0; row < logits.rows; row++) {
            normalise(probabilities, row);
        }
    }

    /**
     * At temperature 1, turns a loss's gradient g by log p into its gradient by z, and takes each row's entropy times its
     * weight w off the loss: g − p·Σg + w·p·(z − Σ p·z).
     */
    public static void backward(Matrix gradient, Matrix logits, Matrix probabilities, float[] entropyWeights) {
        requireAlike(gradient, logits);
        requireAlike(probabilities, logits);
        gradient.useRows(logits.rows);
        probabilities.useRows(logits.rows);
        for (int row = 0; row < logits.rows; row++) {
            int start = logits.at(row);
            float total = 0;
            float meanLogit = 0;
            for (int at = start; at < start + logits.columns; at++) {
                total += gradient.data[at];
                meanLogit += probabilities.data[at] * logits.data[at];
            }
            for (int at = start; at < start + logits.columns; at += COUNT) {
                FloatVector.fromArray(FLOATS, logits.data, at)
                        .sub(meanLogit)
                        .mul(entropyWeights[row])
                        .sub(total)
                        .mul(FloatVector.fromArray(FLOATS, probabilities.data, at))
                        .add(FloatVector.fromArray(FLOATS, gradient.data, at))
                        .intoArray(gradient.data, at);
            }
        }
    }

    /** 2^((z − most)·scale) as 2ⁿ·2ᶠ, with a whole n and six terms of the series of 2ᶠ, where |f| ≤ ½. */
    private static void exponentials(Matrix out, Matrix logits, int row, float most, float scale) {
        for (int at = logits.at(row), left = logits.columns; left > 0; at += COUNT, left -= COUNT) {
            var power = FloatVector.fromArray(FLOATS, logits.data, at)
                    .sub(most)
                    .mul(scale)
                    .reinterpretAsInts()
                    .and(Integer.MAX_VALUE)
                    .min(Float.floatToRawIntBits(MOST_HALVINGS))
                    .or(Integer.MIN_VALUE)
                    .reinterpretAsFloats();
            var rounded = power.add(ROUNDER);
            var f = power.sub(rounded.sub(ROUNDER));
            var series = f.mul(1.3333558e-3f).add(9.618129e-3f).mul(f).add(5.550411e-2f);
            series = series.mul(f).add(0.2402265f).mul(f).add(0.6931472f).mul(f).add(1);
            series.reinterpretAsInts()
                    .add(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, MANTISSA_BITS))
                    .reinterpretAsFloats()
                    .mul(FloatVector.fromArray(FLOATS, ONES_THEN_ZEROS, Math.max(0, COUNT - left)))
                    .intoArray(out.data, at);
        }
    }

    private static void normalise(Matrix values, int row) {
        int start = values.at(row);
        float sum = 0;
        for (int at = start; at < start + values.columns; at++) {
            sum += values.data[at];
        }
        for (int at = start; at < start + values.columns; at += COUNT) {
            FloatVector.fromArray(FLOATS, values.data, at).div(sum).intoArray(values.data, at);
        }
    }

    private static void requireAlike(Matrix one, Matrix other) {
        if (one.columns != other.columns || one.offset != other.offset || one.stride != other.stride) {
            throw new IllegalArgumentException("the matrices' shapes do not fit");
        }
    }
}
