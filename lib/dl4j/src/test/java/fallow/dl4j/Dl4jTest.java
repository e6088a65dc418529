package fallow.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.access.Contention;
import fallow.env.SlottedScenario;
import fallow.experiment.Workers;
import fallow.hetnet.Hetnet;
import fallow.input.BadInputException;
import fallow.learn.Learners;
import fallow.learn.Strategy;
import fallow.learn.TrainedAgents;
import fallow.learn.value.Actor;
import fallow.learn.value.NetworkQ;
import fallow.learn.value.QFunction;
import fallow.learn.value.QLearner;
import fallow.learn.value.Replay;
import fallow.nn.Dense;
import fallow.nn.Gru;
import fallow.nn.Matrix;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import fallow.nn.Pass;
import fallow.sharing.Band;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.deeplearning4j.nn.conf.MultiLayerConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.graph.MergeVertex;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.RnnOutputLayer;
import org.deeplearning4j.nn.conf.layers.SelfAttentionLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.learning.config.Sgd;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

class Dl4jTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private Network network(int inputs, int hidden, int actions, boolean dueling) {
        var network = new Network(
                inputs, NetworkQ.withHead(List.of(Dense.relu(hidden), Dense.relu(hidden)), actions, dueling));
        float[] weights = network.parameters();
        for (int i = 0; i < weights.length; i++) {
            weights[i] = (float) (random.nextGaussian() / Math.sqrt(hidden));
        }
        network.setParameters(weights);
        return network;
    }

    private Matrix fill(Matrix matrix) {
        for (int at = 0; at < matrix.rows() * matrix.columns(); at++) {
            matrix.set(at / matrix.columns(), at % matrix.columns(), (float) random.nextDouble(-1, 1));
        }
        return matrix;
    }

    private static float[] flat(Matrix matrix) {
        float[] flat = new float[matrix.rows() * matrix.columns()];
        for (int at = 0; at < flat.length; at++) {
            flat[at] = matrix.get(at / matrix.columns(), at % matrix.columns());
        }
        return flat;
    }

    private static float[] flat(INDArray array) {
        return array.dup('c').data().asFloat();
    }

    private static INDArray array(Matrix matrix) {
        return Nd4j.create(flat(matrix), new long[] {matrix.rows(), matrix.columns()}, 'c');
    }

    @ParameterizedTest
    @CsvSource({"15, 64, 16, 32", "3, 5, 2, 1", "33, 17, 25, 7"})
    void denseOutputsAndGradientsMatchDeeplearning4js(int inputs, int hidden, int outputs, int batch) {
        Network ours = network(inputs, hidden, outputs, false);
        Pass pass = ours.pass(1, batch);
        INDArray input = array(fill(pass.input()));
        INDArray output = array(pass.forward());
        // Deeplearning4j's gradient of the sum of (y − label)² by y is 2·(y − label).
        INDArray labels = output.sub(array(fill(pass.outputGradient())).div(2));
        pass.backward();

        MultiLayerNetwork theirs = Dl4j.export(ours);
        assertThat(flat(theirs.output(input))).containsExactly(flat(output), within(1e-5f));
        theirs.setInput(input);
        theirs.setLabels(labels);
        theirs.computeGradientAndScore();
        var gradient = FloatBuffer.allocate(ours.gradient().length);
        for (String name : List.of("0_W", "0_b", "1_W", "1_b", "2_W", "2_b")) {
            gradient.put(flat(theirs.gradient().getGradientFor(name)));
        }
        assertThat(ours.gradient()).containsExactly(gradient.array(), within(1e-4f));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSavedNetworkGivesTheSameOutputsThere(boolean dueling, @TempDir Path folder) throws IOException {
        Network ours = network(8, 32, 25, dueling);
        Dl4j.save(new NetworkQ(ours, Optimizer.ADAM), folder.resolve("q.zip"));
        MultiLayerNetwork theirs =
                MultiLayerNetwork.load(folder.resolve("q.zip").toFile(), false);
        Pass pass = ours.pass(1, 10);
        INDArray input = array(fill(pass.input()));
        assertThat(flat(theirs.output(input))).containsExactly(flat(pass.forward()), within(1e-5f));
    }

    private static OutputLayer output(int actions) {
        return new OutputLayer.Builder(LossFunction.MSE)
                .activation(Activation.IDENTITY)
                .nOut(actions)
                .build();
    }

    private static RnnOutputLayer outputPerStep(int actions) {
        return new RnnOutputLayer.Builder(LossFunction.MSE)
                .activation(Activation.IDENTITY)
                .nOut(actions)
                .build();
    }

    private static MultiLayerConfiguration stack(InputType input, Layer... layers) {
        return new NeuralNetConfiguration.Builder()
                .updater(new Adam())
                .activation(Activation.TANH)
                .list(layers)
                .setInputType(input)
                .build();
    }

    @ParameterizedTest
    @EnumSource(Optimizer.class)
    void descendsAsTheBuiltInNetworkDoesAtAChangingRate(Optimizer optimizer) {
        QFunction theirs = Dl4j.layers((features, actions) -> new NeuralNetConfiguration.Builder()
                        .updater(optimizer == Optimizer.ADAM ? new Adam(9) : new Sgd(9))
                        .weightInit(WeightInit.ZERO)
                        .list(output(actions))
                        .setInputType(InputType.feedForward(features))
                        .build())
                .create(4, 3, random);
        QFunction ours = new NetworkQ(new Network(4, List.of(Dense.linear(3))), optimizer);
        List<QFunction.Batch> both = List.of(theirs.batch(2, 5), ours.batch(2, 5));
        for (int step = 1; step <= 5; step++) {
            Matrix observations = fill(both.get(0).observations());
            Matrix gradient = fill(both.get(0).gradient());
            for (int at = 0; at < 40; at++) {
                both.get(1).observations().set(at / 4, at % 4, observations.get(at / 4, at % 4));
                both.get(1).gradient().set(at / 4, at % 3, gradient.get(at / 4, at % 3));
            }
            assertThat(flat(both.get(0).values(false)))
                    .containsExactly(flat(both.get(1).values(false)), within(1e-4f));
            float rate = 0.1f / step;
            both.forEach(batch -> batch.descend(rate));
        }
    }

    @Test
    void runsThatShareAConfigurationKeepTheirOwnLearningRates() {
        MultiLayerConfiguration stack = stack(InputType.feedForward(2), output(2));
        var graph = new NeuralNetConfiguration.Builder()
                .updater(new Adam(0.5))
                .graphBuilder()
                .addInputs("in")
                .addLayer("out", output(2), "in")
                .setOutputs("out")
                .setInputTypes(InputType.feedForward(2))
                .build();
        for (QFunction.Design shared : List.of(Dl4j.layers((in, out) -> stack), Dl4j.graph((in, out) -> graph))) {
            List<QFunction> runs = List.of(shared.create(2, 2, random), shared.create(2, 2, random));
            for (int run = 0; run < 2; run++) {
                QFunction.Batch batch = runs.get(run).batch(1, 1);
                batch.values(false);
                batch.descend(0.25f / (1 + run));
            }
            assertThat(runs.stream()
                            .map(run -> Dl4j.graphOf(run)
                                    .getLearningRate(Dl4j.graphOf(run)
                                            .getLayer(0)
                                            .conf()
                                            .getLayer()
                                            .getLayerName())))
                    .containsExactly(0.25, 0.125);
        }
        assertThat(graph.toJson()).contains("\"learningRate\" : 0.5");
    }

    /** Trains on a task where action 1 earns 1 if the feature was set {@code delay} slots ago, and action 0 if not. */
    private static QFunction trained(QFunction.Design design, int delay, int updates, long seed) {
        var random = new SplittableRandom(seed);
        QFunction function = design.create(2, 2, random);
        var replay = new Replay(500, 2);
        int[] bits = random.ints(502, 0, 2).toArray();
        for (int slot = 1; slot <= 500; slot++) {
            int action = random.nextInt(2);
            replay.add(oneHot(bits[slot]), action, action == bits[slot - delay] ? 1 : 0, oneHot(bits[slot + 1]));
        }
        var learner = new QLearner(function, replay, new QLearner.Rule(16, 1 + 3 * delay, false, 0.1f, false), random);
        for (int update = 0; update < updates; update++) {
            learner.update(0.03f);
            learner.refreshTarget();
        }
        return function;
    }

    private static final QFunction.Design NOISY_GRAPH =
            Dl4j.graph((features, actions) -> new NeuralNetConfiguration.Builder()
                    .updater(new Adam())
                    .graphBuilder()
                    .addInputs("in")
                    .addLayer(
                            "hidden",
                            new DenseLayer.Builder()
                                    .nOut(8)
                                    .activation(Activation.RELU)
                                    .build(),
                            "in")
                    .addLayer(
                            "normal",
                            new BatchNormalization.Builder().dropOut(0.9).build(),
                            "hidden")
                    .addVertex("both", new MergeVertex(), "in", "normal")
                    .addLayer("out", output(actions), "both")
                    .setOutputs("out")
                    .setInputTypes(InputType.feedForward(features))
                    .build());

    @Test
    void aGraphWithDropoutLearnsAndDependsOnItsSeedAlone() {
        List<Workers.Task<FloatBuffer>> runs = LongStream.of(1, 2, 1)
                .mapToObj(seed -> new Workers.Task<>(1, progress -> {
                    var actor = new Actor(trained(NOISY_GRAPH, 0, 60, seed));
                    assertThat(List.of(actor.best(oneHot(0)), actor.best(oneHot(1))))
                            .containsExactly(0, 1);
                    return FloatBuffer.wrap(flat(actor.values(oneHot(0))));
                }))
                .toList();
        List<FloatBuffer> alone = Workers.run("", 1, runs);
        assertThat(alone.get(0)).isEqualTo(alone.get(2)).isNotEqualTo(alone.get(1));
        assertThat(Workers.run("", 3, runs)).isEqualTo(alone);
    }

    @Test
    void aTrainedGraphSaves(@TempDir Path folder) throws IOException {
        QFunction function = trained(NOISY_GRAPH, 0, 3, 1);
        Dl4j.save(function, folder.resolve("q.zip"));
        var loaded = ComputationGraph.load(folder.resolve("q.zip").toFile(), false);
        assertThat(flat(loaded.outputSingle(Nd4j.create(new float[][] {{0, 1}}))))
                .containsExactly(flat(new Actor(function).values(oneHot(1))));
    }

    private static final QFunction.Design LSTM_STACK = Dl4j.layers((features, actions) ->
            stack(InputType.recurrent(features), new LSTM.Builder().nOut(8).build(), outputPerStep(actions)));

    @Test
    void anLstmLearnsWhatOnlyMemoryCanAndEachActorKeepsItsOwn() {
        QFunction function = trained(LSTM_STACK, 1, 150, 1);
        List<Actor> actors = List.of(new Actor(function), new Actor(function));
        int[] bits = {0, 1, 1, 0};
        for (int slot = 0; slot < bits.length; slot++) {
            for (int flip = 0; flip < 2; flip++) {
                int action = actors.get(flip).best(oneHot(bits[slot] ^ flip));
                assertThat(action).isEqualTo(slot == 0 ? action : bits[slot - 1] ^ flip);
            }
        }
    }

    private void refuses(Dl4j.Layers layers, String message) {
        assertThatThrownBy(() -> Dl4j.layers(layers).create(4, 3, random))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesWhatCannotBeAQFunction() {
        refuses(
                (features, actions) -> stack(InputType.feedForward(features), output(7)),
                "has 7 outputs; it must have 3");
        refuses(
                (features, actions) -> stack(InputType.feedForward(9), output(actions)),
                "cannot run this network on 4 features");
        refuses(
                (features, actions) -> stack(
                        InputType.feedForward(features),
                        new DenseLayer.Builder().nOut(actions).build()),
                "must end in an OutputLayer");
        refuses(
                (features, actions) -> stack(
                        InputType.feedForward(features),
                        new OutputLayer.Builder().nOut(actions).build()),
                "it must be Activation.IDENTITY");
        refuses(
                (features, actions) -> stack(
                        InputType.recurrent(features),
                        new SelfAttentionLayer.Builder()
                                .nOut(4)
                                .nHeads(1)
                                .projectInput(true)
                                .build(),
                        outputPerStep(actions)),
                "not look across the sequence");
        assertThatThrownBy(() -> trained(LSTM_STACK, 0, 1, 1)).hasMessageContaining("use drqn");
        assertThatThrownBy(() -> Dl4j.export(new Network(2, List.of(new Gru(4), Dense.linear(2)))))
                .hasMessageContaining("has a Gru layer");
    }

    private static float[] oneHot(int feature) {
        return feature == 0 ? new float[] {1, 0} : new float[] {0, 1};
    }

    @Test
    void aNetworkOfTheUsersOwnTrainsAndIsSavedInEverySystem(@TempDir Path folder) {
        Strategy method = Learners.dqn().network(NOISY_GRAPH);
        for (SlottedScenario scenario :
                List.of(Band.markov(2), Contention.of(1, 2), Hetnet.threeTier().users(1))) {
            // Random access trains in whole episodes of 50 slots.
            TrainedAgents trained = method.train(scenario, 1, 100);
            assertThat(trained.parameters(0))
                    .isNotEqualTo(method.train(scenario, 1, 1).parameters(0));
            trained.save(folder.resolve("own.json"));
            assertThat(TrainedAgents.load(folder.resolve("own.json"), method)
                            .function(0)
                            .parameters())
                    .containsExactly(trained.parameters(0));
        }
    }
}
