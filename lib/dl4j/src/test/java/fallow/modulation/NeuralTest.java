package fallow.modulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.modulation.neural.BlockNetwork;
import fallow.modulation.neural.LstmDesign;
import fallow.modulation.neural.Training;
import fallow.modulation.signal.Iq;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeuralTest {
    private static final Transmission LINK =
            Transmission.singleAntenna().symbols(24).snrDb(15).blocks(200);

    @TempDir
    Path folder;

    @Test
    void trainingLearnsAndIsRepeatedByRunsAndFiles() {
        for (Neural shipped : List.of(Classifiers.lstm(), Classifiers.cnn())) {
            Neural small = shipped.hidden(16).batch(24).learningRate(0.01).trainingBlocks(3600);
            TrainedNetwork trained = small.train(LINK, 1);
            Score score = trained.score(LINK, 1);
            assertThat(score.accuracy()).as(shipped.name()).isGreaterThan(0.4);
            assertThat(small.score(LINK, 1)).hasToString(score.toString());
            trained.save(folder.resolve("own.json"));
            assertThat(shipped.weights(folder.resolve("own.json")).score(LINK, 1))
                    .hasToString(score.toString());
        }
    }

    @Test
    void theShippedWeightsWereTrainedWithTheDefaults() {
        for (Neural network : List.of(Classifiers.lstm(), Classifiers.cnn())) {
            for (Noise noise : List.of(Noise.gaussian(), Noise.uncertain())) {
                Weights weights = Weights.shipped(network.name(), noise.type());
                assertThat(weights.training()).isEqualTo(network.training());
                assertThat(weights.trainedOn().orElseThrow().blocks(1))
                        .isEqualTo(Transmission.singleAntenna().noise(noise).blocks(1));
                assertThat(network.score(
                                        weights.trainedOn()
                                                .orElseThrow()
                                                .snrDb(10)
                                                .blocks(160),
                                        1)
                                .accuracy())
                        .isGreaterThan(0.9);
            }
        }
    }

    @Test
    void aSettingGivenAtItsDefaultStillTrains() {
        Neural given = Classifiers.lstm().hidden(Classifiers.lstm().training().hidden());
        assertThatThrownBy(() -> given.load(Noise.gaussian())).hasMessageContaining("call train");
        // The shipped weights would refuse this channel.
        given.check(Transmission.mimo(1, 1), Budget.standard());
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 16, 40, 150})
    void theWeightsDoNotDependOnTheCores(int batch) {
        var training = new Training(5, 4 * batch, batch, 0.01, true, -4, 12);
        assertThat(training.run(
                        new LstmDesign(),
                        4,
                        Examples.of(LINK, training, block -> {}),
                        RunContext.of(1),
                        BlockNetwork.Cores.ALL))
                .isEqualTo(training.run(
                        new LstmDesign(),
                        4,
                        Examples.of(LINK, training, block -> {}),
                        RunContext.of(1),
                        BlockNetwork.Cores.ONE));
    }

    @Test
    void aTrainingThatCannotFitIsRefused() {
        assertThatThrownBy(() -> Classifiers.lstm().hidden(512).batch(1024).train(LINK.symbols(16_384), 1))
                .hasMessageContaining("lower batch, symbols or hidden");
    }

    @Test
    void noTestBlockIsTrainedOn() {
        // Blocks from one stream would have the same symbols and phase, whatever their SNRs.
        Transmission link = LINK.snrDb(80);
        var spy = new Spy();
        var training = new Training(1, 400, 4, 0.1, false, 20, 25);
        training.run(spy, 4, Examples.of(link, training, block -> {}), RunContext.of(1), BlockNetwork.Cores.ONE);
        assertThat(spy.seen).hasSize(400);
        for (int index = 0; index < 400; index++) {
            Iq test = link.block(1, index).received().values;
            assertThat(spy.seen).noneMatch(trained -> alike(test, trained));
        }
    }

    private static boolean alike(Iq a, Iq b) {
        double product = 0;
        for (int at = 0; at < a.iq.length; at++) {
            product += a.iq[at] * b.iq[at] / a.length();
        }
        return product > 0.97 * Math.sqrt(a.meanPower() * b.meanPower());
    }

    @Test
    void attentionAndProbabilitiesAddUpToOneWhateverThePhase() {
        TrainedNetwork lstm = Classifiers.lstm().load(Noise.uncertain());
        Samples received = Transmission.singleAntenna().snrDb(12).block(1, 3).received();
        assertThat(Arrays.stream(lstm.attention(received)).sum()).isCloseTo(1, within(1e-9));
        assertThat(lstm.attention(received)).hasSize(100);
        for (double radians = 0; radians < 6; radians++) {
            assertThat(lstm.probabilities(new Samples(received.values.turned(radians, 0))))
                    .containsExactly(new double[] {0, 0, 0, 1}, within(0.05));
        }
    }

    @Test
    void weightsAreRefusedWhereTheyWouldMislead() throws IOException {
        assertThatThrownBy(() -> Classifiers.lstm().score(Transmission.mimo(2, 4), 1))
                .hasMessage("tx × rx is 2 × 4; it must be 1 × 1 for lstm");
        assertThatThrownBy(() -> Classifiers.lstm().score(Transmission.mimo(1, 1), 1))
                .hasMessageContaining("trained on phase");
        Path file = folder.resolve("weights.json");
        Classifiers.lstm().load(Noise.uncertain()).save(file);
        assertThatThrownBy(() -> Classifiers.cnn().weights(file).load(Noise.uncertain()))
                .hasMessageContaining("it must be cnn");
        assertThatThrownBy(() -> Classifiers.lstm().weights(file).hidden(8)).hasMessageContaining("one or the other");
        String good = Files.readString(file);
        String[][] faults = {
            {good.replace("\"version\" : 1", "\"version\" : 4"), "a later Fallow"},
            {good.replace("\"hidden\" : 32", "\"hidden\" : 31"), "this network has"},
            {good.replace("\"parameters\" : \"", "\"parameters\" : \"?"), "not Base64"},
            {good.substring(0, 5000), "ends in the middle"},
            {"{}", "no weights file"}
        };
        for (String[] fault : faults) {
            Files.writeString(file, fault[0]);
            assertThatThrownBy(() -> Classifiers.lstm().weights(file).load(Noise.uncertain()))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("weights.json", fault[1]);
        }
    }

    /** Keeps what it is trained on. */
    private static final class Spy implements BlockNetwork, BlockNetwork.Design {
        final Set<Iq> seen = new HashSet<>();

        @Override
        public String name() {
            return "spy";
        }

        @Override
        public BlockNetwork create(int hidden, int classes, RandomGenerator random) {
            return this;
        }

        @Override
        public Training training() {
            throw new UnsupportedOperationException();
        }

        @Override
        public double secondsPerSymbol(int hidden) {
            return 0;
        }

        @Override
        public double[][] scores(List<Iq> blocks) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void learn(List<Iq> blocks, List<Integer> labels, double rate, Cores cores) {
            seen.addAll(blocks);
        }

        @Override
        public float[] parameters() {
            return new float[0];
        }

        @Override
        public void setParameters(float[] parameters) {}
    }
}
