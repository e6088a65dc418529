package fallow.sharing;

import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.drqn;
import static fallow.learn.Learners.duelingDqn;
import static fallow.learn.Learners.fairTeam;
import static fallow.learn.Learners.qLearning;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.input.BadInputException;
import fallow.input.Settings;
import fallow.learn.TrainedAgents;
import fallow.learn.value.QModel;
import fallow.measurement.Occupancy;
import fallow.radio.PathLoss;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavingTest {
    private static final Band BAND = Band.markov(3).users(2).powersMw(1, 10);

    @TempDir
    Path folder;

    @Test
    void bandsLoadBackEqual() {
        Path file = folder.resolve("band.json");
        Occupancy recorded = Occupancy.of(
                9, 2, (slot, channel) -> List.of(Occupancy.State.values()).get((slot + channel) % 3));
        List<Band> bands = List.of(
                BAND,
                BAND.pathLoss(PathLoss.C2_NLOS).shadowing(true).ricianFading(2).jammer(3, 2),
                BAND.sensingErrors(0.1, 0.2).sensedPerSlot(2).primary(PrimaryModel.hopping(3, 2)),
                BAND.primary(PrimaryModel.changing(
                        7, BAND.drawn(2).channels().orElseThrow().listed())),
                BAND.primary(PrimaryModel.periodic(5, 2)).activeRate(0.1, 0.9),
                Band.replay(recorded, 0.5));
        assertThat(bands).allSatisfy(band -> {
            band.save(file);
            assertThat(Band.load(file)).isEqualTo(band);
        });
        LongStream.range(0, 30).mapToObj(Bands::tiny).forEach(band -> {
            band.save(file);
            assertThat(Band.load(file)).isEqualTo(band);
        });
        assertThatThrownBy(() -> BAND.reward((busy, sinr, mw) -> 1).save(file)).hasMessageContaining("your own code");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"channels\": [{\"stayIdle\": 1.2, \"stayBusy\": 0}]} | channels[0]: stayIdle is 1.2; it must be from 0 to 1",
                "{\"channels\": [{\"stayIdel\": 1, \"stayBusy\": 0}]} | did you mean \"stayIdle\"",
                "{\"channels\": []} | the number of channels is 0",
                "{\"channels\": 2000000000} | the number of channels is 2000000000; it must be from 1 to 1024",
                "{\"channels\": 2, \"users\": 257} | the number of users is 257",
                "{\"channels\": 2, \"activeRate\": NaN} | activeRate is NaN",
                "{\"channels\": 2, \"powersMw\": []} | powersMw has 0 entries",
                "{\"channels\": 2, \"users\": [{\"tx\": [1], \"rx\": [1, 2]}]} | users[0].tx",
                "{\"channels\": 2, \"reward\": {\"type\": \"capasity\"}} | did you mean \"capacity\"",
                "{\"users\": 2} | either \"channels\" or \"trace\""
            })
    void badFilesNameTheCause(String json, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.json"), json);
        assertThatThrownBy(() -> Band.load(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("bad.json", message);
    }

    @Test
    void theLargestBandRuns() {
        Band largest = Band.markov(Band.MAX_CHANNELS).users(Band.MAX_USERS);
        assertThat(Bands.run(largest, Methods.aloha(), 0, 50).metric("throughput"))
                .isBetween(0.3, 0.85);
    }

    @Test
    void agentsLoadBackAndActAlikeOnAnotherBand() {
        Path file = folder.resolve("agents.json");
        Band other = BAND.drawn(9).activeRate(0.5);
        assertThat(List.of(dqn().hidden(17), drqn().hidden(5), duelingDqn(), qLearning(), fairTeam()))
                .allSatisfy(learner -> {
                    TrainedAgents agents = learner.train(BAND, 1, 3000);
                    agents.save(file);
                    assertThat(Bands.run(other, TrainedAgents.load(file), 0, 500))
                            .isEqualTo(Bands.run(other, agents, 0, 500));
                });
    }

    @Test
    void theWidestAgentLoadsBack() {
        Path file = folder.resolve("wide.json");
        drqn().hidden(QModel.MAX_HIDDEN).train(Band.markov(2), 1, 1).save(file);
        assertThat(TrainedAgents.load(file).parameters(0)).hasSizeGreaterThan(4 * 1024 * 1024);
    }

    @Test
    void trainingAloneGivesTheAgentsOfTheExperiment() {
        assertThat(Bands.run(BAND, dqn().train(BAND, 1, 4000), 4000, 500).metric("reward"))
                .isEqualTo(Bands.run(BAND, dqn(), 4000, 500).metric("reward"));
    }

    @Test
    void agentsRefuseAnotherShapeAndADamagedFile() throws IOException {
        Path file = folder.resolve("agents.json");
        TrainedAgents agents = dqn().hidden(32).train(BAND, 1, 100);
        assertThatThrownBy(() -> Bands.run(BAND.users(3), agents, 0, 1)).hasMessageContainingAll("2 users", "3 users");
        agents.save(file);
        String text = Files.readString(file);
        for (String[] change : new String[][] {
            {"\"hidden\" : 32", "\"hidden\" : 31"},
            {"\"hidden\" : 32", "\"hidden\" : 1000"},
            {"\"stateSize\" : 3", "\"stateSize\" : -3"},
            {"\"version\" : 3", "\"version\" : 4"},
            {"QLearning", "Band"}
        }) {
            Files.writeString(file, text.replace(change[0], change[1]));
            assertThatThrownBy(() -> TrainedAgents.load(file))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("agents.json");
        }
    }

    /** Format version 1, as a user may have it on disk. The best fixed choice earns 0.5 here, and the optimum 0.7. */
    @Test
    void agentsOfFormatOneStillOpen() {
        Path file = Path.of("src/test/resources/formats/agents-1.json");
        Band band = Bands.oneUser(new MarkovChannel(0.9, 0.9), new MarkovChannel(0.1, 0.1));
        assertThat(Bands.run(band, TrainedAgents.load(file), 0, 20_000).metric("reward"))
                .isGreaterThan(0.68);
    }

    @Test
    void settingsHaveThePathsOfTheFile() {
        Band changed = BAND.drawn(1).set("channels.stayIdle", 0.25);
        assertThat(changed.channels().orElseThrow().listed()).hasSize(3).allMatch(chain -> chain.stayIdle() == 0.25);
        assertThat(Settings.names(changed)).contains("stayIdle", "tx").doesNotContain("count", "listed");
    }
}
