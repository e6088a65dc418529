package fallow.nn;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** y = x·W + b, or max(0, x·W + b). */
public final class Dense extends Layer {
    private final int units;
    private final boolean rectified;

    private Dense(int units, boolean rectified) {
        this.units = units;
        this.rectified = rectified;
    }

    public static Dense relu(int units) {
        return new Dense(units, true);
    }

    public static Dense linear(int units) {
        return new Dense(units, false);
    }

    public int units() {
        return units;
    }

    public boolean rectified() {
        return rectified;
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
                if (rectified) {
                    Elementwise.relu(output);
                }
            }

            @Override
            public void backward(Matrix outputGradient, @Nullable Matrix inputGradient) {
                if (rectified) {
                    Elementwise.reluGradient(outputGradient, output);
                }
                affine.setGradient(input, outputGradient);
                if (inputGradient != null) {
                    affine.transpose();
                    affine.setInputGradient(inputGradient, outputGradient);
                }
            }
        };
    }
}
