package fallow.nn;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
        backward(null);
    }

    /** The same, and sets {@code inputGradient}, which has the input's shape, to the gradient by the input. */
    public void backward(@Nullable Matrix inputGradient) {
        if (inputGradient != null && (inputGradient.rows != input.rows || inputGradient.columns != input.columns)) {
            throw new IllegalArgumentException("the gradient by the input must have the input's shape");
        }
        for (int i = stages.length - 1; i >= 0; i--) {
            stages[i].backward(gradients[i], i == 0 ? inputGradient : gradients[i - 1]);
        }
    }
}
