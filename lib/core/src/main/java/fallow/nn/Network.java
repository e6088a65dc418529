package fallow.nn;

import fallow.input.BadInputException;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** Layers in a row, with their weights and gradient in one flat array each. It belongs to one thread. */
public final class Network {
    private final int inputs;
    private final List<Layer> layers;
    private final List<List<Affine>> affines = new ArrayList<>();
    private final int parameterCount;
    final Weights weights;
    final float[] gradient;

    /** A network whose weights are all zero. */
    public Network(int inputs, List<? extends Layer> layers) {
        this(inputs, layers, Weights::new);
    }

    private Network(int inputs, List<? extends Layer> layers, IntFunction<Weights> weightsOfLength) {
        VectorModule.require();
        this.inputs = inputs;
        this.layers = List.copyOf(layers);
        List<List<Affine.Shape>> shapes = shapes(inputs, layers);
        List<Affine.Shape> all = shapes.stream().flatMap(List::stream).toList();
        int length = Math.toIntExact(
                Matrix.LEAD + all.stream().mapToLong(Affine.Shape::paddedSize).sum());
        weights = weightsOfLength.apply(length);
        gradient = new float[length];
        parameterCount = all.stream()
                .mapToInt(shape -> (shape.inputs() + 1) * shape.units() * shape.gates())
                .sum();
        int offset = Matrix.LEAD;
        for (List<Affine.Shape> ofLayer : shapes) {
            List<Affine> own = new ArrayList<>();
            for (Affine.Shape shape : ofLayer) {
                own.add(new Affine(shape, weights, gradient, offset));
                offset += (int) shape.paddedSize();
            }
            affines.add(own);
        }
    }

    /** A network with weights uniform within ±1/√(a layer's inputs). */
    public static Network random(int inputs, List<? extends Layer> layers, RandomGenerator random) {
        var network = new Network(inputs, layers);
        network.affines.forEach(own -> own.forEach(affine -> affine.randomise(random)));
        return network;
    }

    /**
     * How large a network is in memory, padding included.
     *
     * @param floatsPerRow the inputs, and all sums that are worked out from them
     */
    public record Size(double weights, double floatsPerRow) {}

    /** The size of a network, without making it. */
    public static Size size(int inputs, List<? extends Layer> layers) {
        VectorModule.require();
        double weights = 0;
        double floatsPerRow = Lanes.stride(inputs);
        for (List<Affine.Shape> ofLayer : shapes(inputs, layers)) {
            for (Affine.Shape shape : ofLayer) {
                weights += (double) shape.paddedSize();
                floatsPerRow += Lanes.stride(shape.columns());
            }
        }
        return new Size(weights, floatsPerRow);
    }

    private static List<List<Affine.Shape>> shapes(int inputs, List<? extends Layer> layers) {
        List<List<Affine.Shape>> shapes = new ArrayList<>();
        int width = inputs;
        for (Layer layer : layers) {
            List<Affine.Shape> own = layer.shapes(width);
            shapes.add(
                    shapes.isEmpty()
                            ? own
                            : own.stream().map(Affine.Shape::afterFirstLayer).toList());
            width = layer.outputs(width);
        }
        return shapes;
    }

    public int inputs() {
        return inputs;
    }

    public List<Layer> layers() {
        return layers;
    }

    /** Buffers for running this network on {@code batch} sequences of {@code steps}; 1 step without recurrence. */
    public Pass pass(int steps, int batch) {
        var input = new Matrix(Math.multiplyExact(steps, batch), inputs);
        var stages = new Layer.Stage[layers.size()];
        for (int i = 0; i < stages.length; i++) {
            stages[i] = layers.get(i).stage(affines.get(i), i == 0 ? input : stages[i - 1].output(), batch);
        }
        return new Pass(input, stages, layers.stream().skip(1).allMatch(Layer::rowByRow));
    }

    public Network copy() {
        var copy = new Network(inputs, layers);
        copy.copyFrom(this);
        return copy;
    }

    /** A network with these very weights but a gradient of its own, so that another thread can take part of a batch. */
    public Network sharingWeights() {
        return new Network(inputs, layers, length -> weights);
    }

    public void clearGradient() {
        Arrays.fill(gradient, 0);
    }

    /** The Euclidean length of the whole gradient. */
    public double gradientNorm() {
        double sum = 0;
        for (int layer = 0; layer < affines.size(); layer++) {
            for (int i = 0; i < affines.get(layer).size(); i++) {
                sum += affines.get(layer).get(i).squaredGradient();
            }
        }
        return Math.sqrt(sum);
    }

    public void scaleGradient(float factor) {
        for (int at = 0; at < gradient.length; at++) {
            gradient[at] *= factor;
        }
    }

    /** Shortens the whole gradient to a length of at most {@code mostNorm}, and keeps its direction. */
    public void clipGradient(double mostNorm) {
        double norm = gradientNorm();
        if (norm > mostNorm) {
            scaleGradient((float) (mostNorm / norm));
        }
    }

    /** Adds the gradient of a network of the same design to this one's. */
    public void addGradient(Network other) {
        for (int at = 0; at < gradient.length; at++) {
            gradient[at] += other.gradient[at];
        }
    }

    /** Changes the first layer, so that the network gives for x what it gave for (x − offsets)·gains. Further inputs stay. */
    public void absorbScaling(float[] offsets, float[] gains) {
        affines.get(0).get(0).absorbScaling(offsets, gains);
    }

    /** Takes the weights of a network of the same design. */
    public void copyFrom(Network source) {
        System.arraycopy(source.weights.values(), 0, weights.change(), 0, gradient.length);
    }

    /** All weights, alike on every machine: for each x·W + b in turn, the rows of W and then b. */
    public float[] parameters() {
        return unpadded(weights.values());
    }

    /** The gradient of the last {@link Pass#backward}, in the order of {@link #parameters}. */
    public float[] gradient() {
        return unpadded(gradient);
    }

    public void setParameters(float[] parameters) {
        if (parameters.length != parameterCount) {
            throw new BadInputException("this network has " + parameterCount + " weights, not " + parameters.length);
        }
        FloatBuffer source = FloatBuffer.wrap(parameters);
        float[] values = weights.change();
        forEachIndex(at -> values[at] = source.get());
    }

    private float[] unpadded(float[] padded) {
        FloatBuffer values = FloatBuffer.allocate(parameterCount);
        forEachIndex(at -> values.put(padded[at]));
        return values.array();
    }

    private void forEachIndex(IntConsumer visit) {
        affines.forEach(own -> own.forEach(affine -> affine.forEachIndex(visit)));
    }
}
