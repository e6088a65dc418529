package fallow.dl4j;

import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.learn.value.NetworkQ;
import fallow.learn.value.QFunction;
import fallow.nn.Network;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.StringUtils;
import org.deeplearning4j.nn.api.Model;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.util.ModelSerializer;

/** Deeplearning4j's networks as Q-functions, and Fallow's dense networks as Deeplearning4j's. */
public final class Dl4j {
    /** A stack of layers for observations of {@code features} numbers, with an output for each action. */
    @FunctionalInterface
    public interface Layers extends Serializable {
        MultiLayerConfiguration of(int features, int actions);
    }

    /** As {@link Layers}, for a graph with one input and one output. */
    @FunctionalInterface
    public interface Graph extends Serializable {
        ComputationGraphConfiguration of(int features, int actions);
    }

    private Dl4j() {}

    /** The learner sets the seed, the learning rate and the loss. All else is the configuration's. */
    public static QFunction.Design layers(Layers layers) {
        return new FromLayers(layers);
    }

    /** As {@link #layers}. */
    public static QFunction.Design graph(Graph graph) {
        return new FromGraph(graph);
    }

    /** A copy of a dense network, with or without a dueling head, that gives the same outputs. */
    public static MultiLayerNetwork export(Network network) {
        return DenseExport.of(network);
    }

    /** The {@link #export(Network)} of a Q-function that {@code dqn} or another dense learner trained. */
    public static MultiLayerNetwork export(QFunction function) {
        if (function instanceof NetworkQ own) {
            return export(own.network());
        }
        throw new BadInputException("only Fallow's own dense networks are exported; for one of yours, use graphOf");
    }

    /** A copy of the trained network in a Q-function from {@link #layers} or {@link #graph}. */
    public static ComputationGraph graphOf(QFunction function) {
        if (function instanceof GraphQ theirs) {
            return theirs.network();
        }
        throw new BadInputException("this Q-function is no Deeplearning4j network; for a dense one, use export");
    }

    /** Writes {@link #export} or {@link #graphOf} as a file that its class's {@code load} reads. */
    public static void save(QFunction function, Path file) {
        Model network = function instanceof GraphQ ? graphOf(function) : export(function);
        FileAccess.writeAtomically(file, out -> ModelSerializer.writeModel(network, out, false));
    }

    private record FromLayers(Layers layers) implements QFunction.Design {
        @Override
        public QFunction create(int features, int actions, RandomGenerator random) {
            return checked(features, actions, random, () -> {
                var network = new MultiLayerNetwork(layers.of(features, actions).clone());
                network.init();
                return network.toComputationGraph().getConfiguration();
            });
        }
    }

    private record FromGraph(Graph graph) implements QFunction.Design {
        @Override
        public QFunction create(int features, int actions, RandomGenerator random) {
            return checked(features, actions, random, () -> graph.of(features, actions));
        }
    }

    private static QFunction checked(
            int features, int actions, RandomGenerator random, Supplier<ComputationGraphConfiguration> design) {
        Nd4jThreads.useOne();
        try {
            var function = new GraphQ(design.get(), features, actions, random.nextLong());
            function.check();
            return function;
        } catch (BadInputException refusal) {
            throw refusal;
        } catch (RuntimeException fault) {
            throw new BadInputException(
                    "Deeplearning4j cannot run this network on " + features + " features: "
                            + StringUtils.abbreviate(StringUtils.normalizeSpace(fault.getMessage()), 300),
                    fault);
        }
    }
}
