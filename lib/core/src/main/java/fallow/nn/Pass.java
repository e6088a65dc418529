package fallow.nn;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link Network} at work on inputs of one shape. It allocates nothing after its first call. */
public final class Pass {
    /** Marks a row for {@link #forwardSome}. */
    public static final int UNWANTED = -1;

    private final Matrix input;
    private final Layer.Stage[] stages;
    private final Matrix[] gradients;
    /** Whether the layers after the first treat each row alone. */
    private final boolean mayDropRows;

    Pass(Matrix input, Layer.Stage[] stages, boolean mayDropRows) {
        this.mayDropRows = mayDropRows;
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
        stages[0].forward(carry);
        return afterFirstStage(carry);
    }

    /**
     * The outputs of some rows, with any recurrent state starting from zeros. It may spoil the input and that state.
     *
     * @param rowOf for each row of the input its own number, or {@link #UNWANTED} where the output is not wanted and
     *     will get no gradient. Each wanted row's number is replaced by that of its output.
     */
    public Matrix forwardSome(int[] rowOf) {
        if (!mayDropRows) {
            return forward();
        }
        stages[0].forwardSome(rowOf);
        return afterFirstStage(false);
    }

    /** Moves the recurrent state on as {@link #forward(boolean)} does, where no output is wanted. */
    public void remember(boolean carry) {
        stages[0].forward(carry);
        if (!mayDropRows) {
            afterFirstStage(carry);
        }
    }

    private Matrix afterFirstStage(boolean carry) {
        gradients[0].useRows(stages[0].output().rows);
        for (int i = 1; i < stages.length; i++) {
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
