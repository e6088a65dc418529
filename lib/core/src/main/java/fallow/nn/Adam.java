package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;

import jdk.incubator.vector.FloatVector;

/** {@link Optimizer#ADAM} in one sweep over the flat weights. */
final class Adam implements Optimizer.Descent {
    private static final float MEAN_DECAY = 0.9f;
    private static final float SQUARE_DECAY = 0.999f;
    private static final float EPSILON = 1e-8f;
    /** Keeps the moments of an unused weight from decaying into subnormal numbers, which are slow. */
    private static final float FLOOR = 1e-25f;

    private final Weights trained;
    private final float[] gradient;
    private final float[] mean;
    private final float[] square;
    private double meanDecayed = 1;
    private double squareDecayed = 1;

    Adam(Weights trained, float[] gradient) {
        this.trained = trained;
        this.gradient = gradient;
        mean = new float[gradient.length];
        square = new float[gradient.length];
    }

    @Override
    public void step(float rate) {
        meanDecayed = meanDecayed < FLOOR ? 0 : meanDecayed * MEAN_DECAY;
        squareDecayed = squareDecayed < FLOOR ? 0 : squareDecayed * SQUARE_DECAY;
        double root = Math.sqrt(1 - squareDecayed);
        sweep(trained.change(), (float) (-rate * root / (1 - meanDecayed)), (float) (EPSILON * root));
    }

    private void sweep(float[] weights, float step, float epsilon) {
        var steps = FloatVector.broadcast(FLOATS, step);
        var meanShare = FloatVector.broadcast(FLOATS, 1 - MEAN_DECAY);
        var squareShare = FloatVector.broadcast(FLOATS, 1 - SQUARE_DECAY);
        var floor = FloatVector.broadcast(FLOATS, FLOOR);
        for (int at = Matrix.LEAD; at < weights.length; at += COUNT) {
            var g = FloatVector.fromArray(FLOATS, gradient, at);
            var m = FloatVector.fromArray(FLOATS, mean, at);
            var v = FloatVector.fromArray(FLOATS, square, at);
            m = g.sub(m).fma(meanShare, m).add(floor).sub(floor);
            v = g.fma(g, floor).sub(v).fma(squareShare, v);
            m.intoArray(mean, at);
            v.intoArray(square, at);
            m.div(v.sqrt().add(epsilon))
                    .fma(steps, FloatVector.fromArray(FLOATS, weights, at))
                    .intoArray(weights, at);
        }
    }
}
