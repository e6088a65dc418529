package fallow.export;

import fallow.export.Graph.Row;
import fallow.input.BadInputException;
import fallow.nn.Dense;
import fallow.nn.Dueling;
import fallow.nn.Gru;
import fallow.nn.Layer;
import fallow.nn.Lstm;
import fallow.nn.Network;
import java.nio.FloatBuffer;
import java.util.List;

/** One step of a {@link Network} in a {@link Graph}. Each layer's equation is in its own class. */
final class Layers {
    private final Graph graph;

    /** Read from the front, layer by layer. */
    private final FloatBuffer parameters;

    private Layers(Graph graph, Network network) {
        this.graph = graph;
        parameters = FloatBuffer.wrap(network.parameters());
    }

    static Row apply(Graph graph, Network network, Row input) {
        var layers = new Layers(graph, network);
        Row row = input;
        for (Layer layer : network.layers()) {
            row = layers.apply(layer, row);
        }
        return row;
    }

    private Row apply(Layer layer, Row x) {
        if (layer instanceof Dense dense) {
            Row sums = affine(x, dense.units());
            return switch (dense.activation()) {
                case IDENTITY -> sums;
                case RELU -> sums.apply("Relu");
                case TANH -> sums.apply("Tanh");
            };
        } else if (layer instanceof Dueling) {
            // The value and the mean shift all outputs alike, which changes no choice.
            return x.columns(0, x.width - 1);
        } else if (layer instanceof Gru gru) {
            return graph.remembered(gru.units(), h -> gru(x, h));
        } else if (layer instanceof Lstm lstm) {
            int units = lstm.units();
            return graph.remembered(2 * units, both -> lstm(x, both.columns(0, units), both.columns(units, units)))
                    .columns(0, units);
        }
        throw new BadInputException(
                "its network has a layer of type " + layer.getClass().getSimpleName());
    }

    private Row gru(Row x, Row h) {
        int units = h.width;
        Row p = affine(x, 3 * units);
        Row q = affine(h, 3 * units);
        Row gates = p.plus(q).apply("Sigmoid");
        Row r = gates.columns(0, units);
        Row z = gates.columns(units, units);
        Row n = p.columns(2 * units, units)
                .plus(r.times(q.columns(2 * units, units)))
                .apply("Tanh");
        return n.plus(z.times(h.minus(n)));
    }

    /** Gives h′ and then c′. */
    private Row lstm(Row x, Row h, Row c) {
        int units = h.width;
        Row p = affine(x, 4 * units).plus(affine(h, 4 * units));
        Row gates = p.columns(0, 3 * units).apply("Sigmoid");
        Row added = gates.columns(0, units).times(p.columns(3 * units, units).apply("Tanh"));
        Row cell = gates.columns(units, units).times(c).plus(added);
        return graph.joined(List.of(gates.columns(2 * units, units).times(cell.apply("Tanh")), cell));
    }

    private Row affine(Row x, int outputs) {
        var weights = new float[x.width * outputs];
        var bias = new float[outputs];
        parameters.get(weights).get(bias);
        return x.affine(weights, bias);
    }
}
