package fallow.nn;

import java.util.Arrays;

/** A {@link Network} at work on inputs of one shape. It allocates nothing after its first call. */
public final class Pass {
    private final Matrix input;
    private final Layer.Stage[] stages;
    private final Matrix[] gradients;

    Pass(Matrix input, Layer.Stage[] stages) {
        this.input = input;
        this.stages = stages;
        gradients = Arrays.stream(stages)
                .map(stage -> new Matrix(stage.output().rows, stage.output().columns))
                .toArray(Matrix[]::new);
    }

    /** To be filled before {@link #forward}. Without recurrence, {@link Matrix#useRows} may shorten it. */
    public Matrix input() {
        return input;
    }

    /** The outputs, with any recurrent state starting from zeros. */
    public Matrix forward() {
        return forward(false);
    }

    /** The outputs, with any recurrent state going on from the last call if {@code carry}. */
    public Matrix forward(boolean carry) {
        for (int i = 0; i < stages.length; i++) {
            stages[i].forward(carry);
            gradients[i].useRows(stages[i].output().rows);
        }
        return stages[stages.length - 1].output();
    }

    /** To be filled, before {@link #backward}, with the gradient of the loss by the outputs. */
    public Matrix outputGradient() {
        return gradients[stages.length - 1];
    }

    /** Sets the network's gradient, once after each {@link #forward}. */
    public void backward() {
        for (int i = stages.length - 1; i >= 0; i--) {
            stages[i].backward(gradients[i], i == 0 ? null : gradients[i - 1]);
        }
    }
}
