package fallow.learn.value;

import fallow.nn.Matrix;
import fallow.nn.Pass;
import java.io.Serializable;
import java.util.random.RandomGenerator;

/** Q(observation, ·), as a network, a table or anything else that can follow a gradient. It belongs to one thread. */
public interface QFunction {
    /** Buffers for {@code batch} sequences of {@code steps} observations, which always use the current weights. */
    Batch batch(int steps, int batch);

    /** An independent function with the same values. */
    QFunction copy();

    /** Takes the values of the function that this is a {@link #copy} of. */
    void copyFrom(QFunction original);

    /** All that it has learnt. */
    float[] parameters();

    /** Takes what {@link #parameters} gave for a function of the same design. */
    void setParameters(float[] values);

    /** The function at work on rows of observations: row = step·batch + item. */
    interface Batch {
        /** To be filled by the caller, who may use fewer rows where there is one step. */
        Matrix observations();

        /** A row of action values for each observation. Memory goes on from the last call if {@code carry}. */
        Matrix values(boolean carry);

        /** As {@link Pass#forwardSome}, which saves the work of rows that are not wanted. */
        default Matrix someValues(int[] rowOf) {
            return values(false);
        }

        /** Moves the memory on as {@link #values} does, where no value is wanted. */
        default void remember(boolean carry) {
            values(carry);
        }

        /** To be filled by the caller with the gradient of the loss by the last {@link #values}. */
        Matrix gradient();

        /** One step down that gradient. */
        void descend(float rate);
    }

    /** Makes a function with fresh weights. */
    @FunctionalInterface
    interface Design extends Serializable {
        QFunction create(int features, int actions, RandomGenerator random);
    }
}
