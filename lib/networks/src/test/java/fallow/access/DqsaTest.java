package fallow.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.experiment.Experiment;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DqsaTest {
    @Test
    void competitiveUsersFillOneChannelAndTheirNetworkServesMoreUsers() {
        Contention net = Contention.of(4, 1);
        TrainedDqsa trained = Access.dqsa().train(net, 1);
        assertThat(trained.run(net, RunContext.of(1)).metric("throughput")).isGreaterThan(0.8);
        assertThat(trained.run(net.users(6), RunContext.of(1)).metric("throughput"))
                .isGreaterThan(0.7);
        assertThatThrownBy(() -> Experiment.on(net.channels(2)).run(trained))
                .hasMessageContaining("channels is 2, and was 1");
    }

    @Test
    void aCrowdOnManyChannelsLeavesAlohaFarBehind() {
        Contention net = Contention.of(24, 6);
        assertThat(Access.dqsa().run(net, RunContext.of(1)).metric("throughput"))
                .isGreaterThan(1.8 * Access.aloha().throughput(net));
    }

    @Test
    void theSumRateFillsOneChannelForElevenUsers() {
        Contention net = Contention.of(11, 1).objective(AccessObjective.SUM_RATE);
        assertThat(Access.dqsa().run(net, RunContext.of(1)).metric("throughput"))
                .isGreaterThan(0.8);
    }

    @Test
    void proportionalFairnessBeatsAlohaFairly() {
        Contention net = Contention.of(4, 2).objective(AccessObjective.PROPORTIONAL_FAIR);
        Outcome outcome = Access.dqsa().run(net, RunContext.of(1));
        assertThat(outcome.metric("throughput"))
                .isGreaterThan(1.3 * Access.aloha().throughput(net));
        assertThat(outcome.metric("fairness")).isGreaterThan(0.9);
    }

    @Test
    void aCrowdUnderProportionalFairnessDoesNotJamItself() {
        Contention net = Contention.of(11, 1).objective(AccessObjective.PROPORTIONAL_FAIR);
        assertThat(Access.dqsa().run(net, RunContext.of(1)).metric("throughput"))
                .isGreaterThan(0.9 * Access.aloha().throughput(net));
    }

    @Test
    void aSeedGivesOneResultAtAnyLengthOfTraining() {
        for (int slots : new int[] {1, 700}) {
            var experiment = Experiment.on(Contention.of(3, 2).episodeSlots(7))
                    .seeds(2)
                    .slots(slots)
                    .evalSlots(200);
            assertThat(experiment.threads(1).run(Access.dqsa()).values("dqsa", "throughput"))
                    .containsExactly(experiment
                            .threads(2)
                            .run(Access.aloha(), Access.dqsa())
                            .values("dqsa", "throughput"));
        }
    }

    @Test
    void aBackOffIsRefused() {
        assertThatThrownBy(() ->
                        Experiment.on(Contention.of(3, 2)).run(Access.dqsa().withBackOff()))
                .hasMessageContaining("no back-off");
    }

    @Test
    void aRunTooLargeForMemoryIsRefusedBeforeItStarts() {
        assertThatThrownBy(() -> Experiment.on(Contention.of(1000, 1).episodeSlots(10_000))
                        .run(Access.dqsa()))
                .hasMessageContaining("MB, and Java may use");
    }

    @Test
    void aTrainedNetworkLoadsBackAndADamagedFileIsRefused(@TempDir Path folder) throws IOException {
        Contention net = Contention.of(3, 2).episodeSlots(4);
        Path file = folder.resolve("dqsa.json");
        TrainedDqsa trained =
                Access.dqsa().hidden(5).set("finalBeta", 3).set("batch", 4).train(net, 1);
        trained.save(file);
        assertThat(TrainedDqsa.load(file).run(net, RunContext.of(2))).isEqualTo(trained.run(net, RunContext.of(2)));
        String text = Files.readString(file);
        Map.of(
                        "\"hidden\" : 5",
                        "this network has",
                        "\"version\" : 3",
                        "version is 7",
                        "\"stateSize\" : 6",
                        "this network has")
                .forEach((key, message) -> assertThatThrownBy(() -> TrainedDqsa.load(
                                Files.writeString(file, text.replace(key, key.replaceFirst("\\d$", "7")))))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContainingAll("dqsa.json", message));
    }
}
