package fallow.nn;

import java.util.List;

/**
 * Temporal attention, which turns a sequence h₁ … h_T into one row:
 *
 * <pre>
 * α = softmax over t of (h_t·w + b)    y = Σ α_t·h_t
 * </pre>
 */
public final class Attention extends Layer {
    @Override
    int outputs(int inputs) {
        return inputs;
    }

    @Override
    List<Affine.Shape> shapes(int inputs) {
        return List.of(new Affine.Shape(inputs, 1, 1));
    }

    @Override
    Stage stage(List<Affine> weights, Matrix input, int batch) {
        return new AttentionStage(weights.get(0), input, batch);
    }
}
