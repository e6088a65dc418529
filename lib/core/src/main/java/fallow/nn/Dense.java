package fallow.nn;

import fallow.input.Require;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** y = f(x·W + b), where f is its {@link Activation}. */
public final class Dense extends Layer {
    /** The function that is applied to each sum. */
    public enum Activation {
        IDENTITY,
        RELU,
        TANH
    }

    private final int units;
    private final Activation activation;

    private Dense(int units, Activation activation) {
        this.units = Require.between("the units of a layer", units, 1, Integer.MAX_VALUE);
        this.activation = activation;
    }

    public static Dense relu(int units) {
        return new Dense(units, Activation.RELU);
    }

    public static Dense tanh(int units) {
        return new Dense(units, Activation.TANH);
    }

    public static Dense linear(int units) {
        return new Dense(units, Activation.IDENTITY);
    }

    public int units() {
        return units;
    }

    public Activation activation() {
        return activation;
    }

    @Override
    public String toString() {
        return "Dense."
                + (activation == Activation.IDENTITY
                        ? "linear"
                        : activation.name().toLowerCase(Locale.ROOT)) + "(" + units + ")";
    }

    @Override
    int outputs(int inputs) {
        return units;
    }

    @Override
    List<Affine.Shape> shapes(int inputs) {
        return List.of(new Affine.Shape(inputs, units, 1));
    }

    @Override
    boolean rowByRow() {
        return true;
    }

    @Override
    Stage stage(List<Affine> weights, Matrix input, int batch) {
        Affine affine = weights.get(0);
        Matrix output = affine.outputs(input.rows);
        return new Stage() {
            @Override
            public Matrix output() {
                return output;
            }

            @Override
            public void forward(boolean carry) {
                output.useRows(input.rows);
                affine.forward(output, input);
                if (activation == Activation.RELU) {
                    Elementwise.relu(output);
                } else if (activation == Activation.TANH) {
                    Elementwise.tanh(output);
                }
            }

            @Override
            public void backward(Matrix outputGradient, @Nullable Matrix inputGradient) {
                if (activation == Activation.RELU) {
                    Elementwise.reluGradient(outputGradient, output);
                } else if (activation == Activation.TANH) {
                    Elementwise.tanhGradient(outputGradient, output);
                }
                affine.backward(input, outputGradient, inputGradient);
            }
        };
    }
}
