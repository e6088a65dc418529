package fallow.nn;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The design of one layer. It holds no weights, so networks may share it. */
public abstract class Layer {
    Layer() {}

    /** Such as "Dense.relu(32)". Stored runs and trained agents tell designs apart by it. */
    @JsonValue
    @Override
    public String toString() {
        return getClass().getSimpleName();
    }

    abstract int outputs(int inputs);

    abstract List<Affine.Shape> shapes(int inputs);

    /** Whether each row of its output comes from that row of its input alone. */
    boolean rowByRow() {
        return false;
    }

    /** The layer at work on {@code input}, which holds sequences of {@code batch} items side by side. */
    abstract Stage stage(List<Affine> weights, Matrix input, int batch);

    /** A layer's buffers for one shape of input. */
    interface Stage {
        Matrix output();

        /** A recurrent layer starts from where its last call ended if {@code carry}, and else from zeros. */
        void forward(boolean carry);

        /** See {@link Pass#forwardSome}. */
        default void forwardSome(int[] rowOf) {
            forward(false);
        }

        /** Sets the gradient of the weights and, where wanted, of the input. It may overwrite the one it is given. */
        void backward(Matrix outputGradient, @Nullable Matrix inputGradient);
    }
}
