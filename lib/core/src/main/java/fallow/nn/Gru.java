package fallow.nn;

import fallow.input.Require;
import java.util.List;

/**
 * A gated recurrent unit. With (pr, pz, pn) = x·W + b and (qr, qz, qn) = h·U + c:
 *
 * <pre>
 * r = σ(pr + qr)    z = σ(pz + qz)    n = tanh(pn + r·qn)    h′ = z·h + (1 − z)·n
 * </pre>
 */
public final class Gru extends Layer {
    private static final int GATES = 3;

    private final int units;

    public Gru(int units) {
        this.units = Require.between("the units of a layer", units, 1, Integer.MAX_VALUE);
    }

    public int units() {
        return units;
    }

    @Override
    public String toString() {
        return "Gru(" + units + ")";
    }

    @Override
    int outputs(int inputs) {
        return units;
    }

    @Override
    List<Affine.Shape> shapes(int inputs) {
        return List.of(new Affine.Shape(inputs, units, GATES), new Affine.Shape(units, units, GATES));
    }

    @Override
    Stage stage(List<Affine> weights, Matrix input, int batch) {
        return new GruStage(weights.get(0), weights.get(1), input, batch);
    }
}
