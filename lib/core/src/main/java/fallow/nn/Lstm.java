package fallow.nn;

import fallow.input.Require;
import java.util.List;

/**
 * A long short-term memory layer. With (pi, pf, po, pg) = x·W + b + h·U + d:
 *
 * <pre>
 * c′ = σ(pf)·c + σ(pi)·tanh(pg)    h′ = σ(po)·tanh(c′)
 * </pre>
 */
public final class Lstm extends Layer {
    private static final int GATES = 4;

    private final int units;

    public Lstm(int units) {
        this.units = Require.between("the units of a layer", units, 1, Integer.MAX_VALUE);
    }

    public int units() {
        return units;
    }

    @Override
    public String toString() {
        return "Lstm(" + units + ")";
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
        return new LstmStage(weights.get(0), weights.get(1), input, batch);
    }
}
