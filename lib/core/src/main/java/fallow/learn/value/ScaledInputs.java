package fallow.learn.value;

import fallow.nn.Matrix;

/**
 * Trains a network on inputs under an {@link InputScale}. The {@link #parameters} have the scaling worked into the first
 * layer, so they are those of a plain network.
 */
public final class ScaledInputs implements QFunction {
    private final NetworkQ inner;
    private final InputScale scale;

    /** Takes over a network, whose weights from now on stand for the scaled inputs. */
    public ScaledInputs(NetworkQ inner, InputScale scale) {
        this.inner = inner;
        this.scale = scale;
    }

    @Override
    public Batch batch(int steps, int batch) {
        Batch scaled = inner.batch(steps, batch);
        var observations = new Matrix(steps * batch, scale.usual.length);
        Matrix usual = Matrix.ofRow(scale.usual);
        Matrix gains = Matrix.ofRow(scale.gains);
        return new Batch() {
            @Override
            public Matrix observations() {
                return observations;
            }

            @Override
            public Matrix values(boolean carry) {
                return withScaledInputs().values(carry);
            }

            @Override
            public Matrix someValues(int[] rowOf) {
                return withScaledInputs().someValues(rowOf);
            }

            @Override
            public void remember(boolean carry) {
                withScaledInputs().remember(carry);
            }

            private Batch withScaledInputs() {
                scaled.observations().setScaled(observations, usual, gains);
                return scaled;
            }

            @Override
            public Matrix gradient() {
                return scaled.gradient();
            }

            @Override
            public void descend(float rate) {
                scaled.descend(rate);
            }
        };
    }

    @Override
    public QFunction copy() {
        return new ScaledInputs((NetworkQ) inner.copy(), scale);
    }

    @Override
    public void copyFrom(QFunction original) {
        inner.copyFrom(((ScaledInputs) original).inner);
    }

    @Override
    public float[] parameters() {
        return scale.plain(inner.network()).parameters();
    }

    @Override
    public void setParameters(float[] values) {
        inner.setParameters(values);
        scale.adapt(inner.network());
    }
}
