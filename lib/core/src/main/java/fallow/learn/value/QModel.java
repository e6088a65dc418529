package fallow.learn.value;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import fallow.input.Default;
import fallow.input.Require;
import fallow.learn.AgentCost;
import fallow.nn.Dense;
import fallow.nn.Gru;
import fallow.nn.Layer;
import fallow.nn.Lstm;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** What holds a learner's action values. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = QModel.FeedForward.class, name = "dense"),
    @JsonSubTypes.Type(value = QModel.Stacked.class, name = "stacked"),
    @JsonSubTypes.Type(value = QModel.Recurrent.class, name = "recurrent"),
    @JsonSubTypes.Type(value = QModel.Table.class, name = "table")
})
public interface QModel extends QFunction.Design {
    int MAX_HIDDEN = 1024;
    int MAX_SEQUENCE = 256;

    /** The length of the sequences that it learns from. */
    default int steps() {
        return 1;
    }

    /** A guess at what learning this task takes. */
    AgentCost cost(QTask task, QSettings settings);

    /**
     * The width of a hidden layer where none is set. To map each of n states to an action of its own, a network needs
     * about 2n units. It is a multiple of 16, which the kernels are fastest on. Saved agents rely on this rule.
     */
    static int usualWidth(int features, int actions) {
        return Math.max(32, Math.min(128, (Math.min(features, actions) + 7) / 8 * 16));
    }

    /** A {@link Network} of some hidden layers and a plain or dueling head. */
    interface Layered extends QModel {
        List<? extends Layer> hiddenLayers(int features, int actions);

        boolean dueling();

        Optimizer optimizer();

        @Override
        default QFunction create(int features, int actions, RandomGenerator random) {
            return new NetworkQ(Network.random(features, layers(features, actions), random), optimizer());
        }

        @Override
        default AgentCost cost(QTask task, QSettings settings) {
            return AgentCost.ofNetwork(
                            Network.size(task.features(), layers(task.features(), task.actions())),
                            (double) task.batch(settings) * task.steps(),
                            task.trainingSlots() + task.rowsInUpdates(settings))
                    .plus(
                            task.replayBytes(settings) + BestValues.bytes(task.features()),
                            "users, memory, hidden or batch");
        }

        private List<Layer> layers(int features, int actions) {
            return NetworkQ.withHead(hiddenLayers(features, actions), actions, dueling());
        }
    }

    /** Three dense layers, of which two have {@code hidden} ReLUs. */
    record FeedForward(Optional<Integer> hidden, boolean dueling, Optimizer optimizer) implements Layered {
        public FeedForward {
            hidden.ifPresent(units -> Require.between("hidden", units, 1, MAX_HIDDEN));
        }

        @Override
        public List<Dense> hiddenLayers(int features, int actions) {
            int units = hidden.orElse(usualWidth(features, actions));
            return List.of(Dense.relu(units), Dense.relu(units));
        }
    }

    /** Any number of dense layers, with the ReLUs of each listed in {@code hidden}. */
    record Stacked(List<Integer> hidden, boolean dueling, Optimizer optimizer) implements Layered {
        public Stacked {
            hidden = Require.entries("hidden", hidden, 16);
            hidden.forEach(units -> Require.between("hidden", units, 1, 4096));
        }

        @Override
        public List<Dense> hiddenLayers(int features, int actions) {
            return hidden.stream().map(Dense::relu).toList();
        }
    }

    /** A GRU and two dense layers, trained by backpropagation through sequences of {@code sequenceLength} slots. */
    record Recurrent(Optional<Integer> hidden, int sequenceLength, boolean dueling, Optimizer optimizer)
            implements Layered {
        public Recurrent {
            hidden.ifPresent(units -> Require.between("hidden", units, 1, MAX_HIDDEN));
            Require.between("sequenceLength", sequenceLength, 2, MAX_SEQUENCE);
        }

        @Override
        public List<Layer> hiddenLayers(int features, int actions) {
            int units = hidden.orElse(usualWidth(features, actions));
            return List.of(new Gru(units), Dense.relu(units));
        }

        @Override
        public int steps() {
            return sequenceLength;
        }
    }

    /** Hidden layers of the user's choice. */
    record OwnLayers(List<Layer> layers, int sequenceLength, boolean dueling, Optimizer optimizer) implements Layered {
        private static final int USUAL_SEQUENCE = 8;

        public OwnLayers {
            layers = Require.entries("layers", layers, 64);
            for (Layer layer : layers) {
                if (!(layer instanceof Dense || recurrent(layer))) {
                    throw Require.refusal("a hidden layer", layer, "a Dense, a Gru or an Lstm");
                }
            }
            Require.between(
                    "sequenceLength",
                    sequenceLength,
                    layers.stream().anyMatch(OwnLayers::recurrent) ? 2 : 1,
                    MAX_SEQUENCE);
        }

        /** With the other settings of the model that they replace. */
        static OwnLayers inPlaceOf(QModel old, List<Layer> layers) {
            int steps = layers.stream().noneMatch(OwnLayers::recurrent)
                    ? 1
                    : old.steps() > 1 ? old.steps() : USUAL_SEQUENCE;
            return old instanceof Layered network
                    ? new OwnLayers(layers, steps, network.dueling(), network.optimizer())
                    : new OwnLayers(layers, steps, false, Optimizer.ADAM);
        }

        private static boolean recurrent(Layer layer) {
            return layer instanceof Gru || layer instanceof Lstm;
        }

        @Override
        public List<Layer> hiddenLayers(int features, int actions) {
            return layers;
        }

        @Override
        public int steps() {
            return sequenceLength;
        }
    }

    /**
     * A row of values for each state.
     *
     * @param commonRow whether a further row is added to all, so that a state that is new starts from what the others
     *     have taught
     */
    record Table(@Default("false") boolean commonRow) implements QModel {
        @Override
        public QFunction create(int features, int actions, RandomGenerator random) {
            return new TableQ(features, actions, commonRow);
        }

        @Override
        public AgentCost cost(QTask task, QSettings settings) {
            double rows = task.rowsInUpdates(settings);
            return AgentCost.ofNetwork(
                            new Network.Size(0, task.features() + task.actions()), task.batch(settings), rows)
                    .plus(
                            task.replayBytes(settings) + TableQ.bytes(task, rows),
                            "users, channels or the training slots");
        }
    }

    /** Any other function, such as a Deeplearning4j network. One without memory has sequences of 1. */
    record Own(QFunction.Design design, int sequenceLength) implements QModel {
        /** Its true size is not known before it is made. */
        private static final Layered STAND_IN = new FeedForward(Optional.of(256), false, Optimizer.ADAM);

        public Own {
            Require.between("sequenceLength", sequenceLength, 1, MAX_SEQUENCE);
        }

        @Override
        public int steps() {
            return sequenceLength;
        }

        @Override
        public QFunction create(int features, int actions, RandomGenerator random) {
            return design.create(features, actions, random);
        }

        @Override
        public AgentCost cost(QTask task, QSettings settings) {
            return STAND_IN.cost(task, settings);
        }
    }
}
