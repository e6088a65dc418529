package fallow.sharing;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import fallow.input.Require;
import fallow.nn.Dense;
import fallow.nn.Gru;
import fallow.nn.Layer;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import fallow.rl.NetworkQ;
import fallow.rl.QAgent;
import fallow.rl.QFunction;
import fallow.rl.TableQ;
import java.util.List;
import java.util.random.RandomGenerator;

/** What holds a learner's action values. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = QModel.FeedForward.class, name = "dense"),
    @JsonSubTypes.Type(value = QModel.Recurrent.class, name = "recurrent"),
    @JsonSubTypes.Type(value = QModel.Table.class, name = "table")
})
public sealed interface QModel extends QFunction.Design {
    int MAX_HIDDEN = 1024;
    int MAX_SEQUENCE = 256;

    /** The length of the sequences that it learns from. */
    default int steps() {
        return 1;
    }

    /** About how many weights it has. */
    double weights(int features, int actions);

    /** About how many values it holds between its inputs and its outputs. */
    default int units() {
        return 0;
    }

    /** Three dense layers, of which two have {@code hidden} ReLUs. */
    record FeedForward(int hidden, boolean dueling, Optimizer optimizer) implements QModel {
        public FeedForward {
            Require.between("hidden", hidden, 1, MAX_HIDDEN);
        }

        @Override
        public QFunction create(int features, int actions, RandomGenerator random) {
            List<Layer> layers = NetworkQ.withHead(List.of(Dense.relu(hidden), Dense.relu(hidden)), actions, dueling);
            return new NetworkQ(Network.random(features, layers, random), optimizer);
        }

        @Override
        public double weights(int features, int actions) {
            return hidden * ((double) features + hidden + actions);
        }

        @Override
        public int units() {
            return 2 * Math.max(hidden, QAgent.PADDING);
        }
    }

    /** A GRU and two dense layers, trained by backpropagation through sequences of {@code sequenceLength} slots. */
    record Recurrent(int hidden, int sequenceLength, boolean dueling, Optimizer optimizer) implements QModel {
        public Recurrent {
            Require.between("hidden", hidden, 1, MAX_HIDDEN);
            Require.between("sequenceLength", sequenceLength, 2, MAX_SEQUENCE);
        }

        @Override
        public QFunction create(int features, int actions, RandomGenerator random) {
            List<Layer> layers = NetworkQ.withHead(List.of(new Gru(hidden), Dense.relu(hidden)), actions, dueling);
            return new NetworkQ(Network.random(features, layers, random), optimizer);
        }

        @Override
        public int steps() {
            return sequenceLength;
        }

        @Override
        public double weights(int features, int actions) {
            return hidden * (3.0 * features + 4.0 * hidden + actions);
        }

        @Override
        public int units() {
            return 6 * Math.max(hidden, QAgent.PADDING);
        }
    }

    /** A row of values for each sensed state. */
    record Table() implements QModel {
        @Override
        public QFunction create(int features, int actions, RandomGenerator random) {
            return new TableQ(features, actions);
        }

        @Override
        public double weights(int features, int actions) {
            return actions;
        }
    }

    /** Any other function, such as a Deeplearning4j network. One without memory has sequences of 1. */
    record Own(QFunction.Design design, int sequenceLength) implements QModel {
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
        public double weights(int features, int actions) {
            return 1e5;
        }
    }
}
