package fallow.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.access.Contention;
import fallow.access.TrainedDqsa;
import fallow.experiment.Budget;
import fallow.experiment.Experiment;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.sharing.Band;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as users have them on disk, and what the release that wrote them measured with them. */
class StoredAgentsTest {
    private static final Path FORMATS =
            Path.of(System.getProperty("fallow.home"), "lib/core/src/test/resources/formats");
    private static final Band BAND =
            Band.markov(2).users(2).powersMw(1, 10).sensedPerSlot(1).drawn(1);

    @ParameterizedTest
    @CsvSource({"q-learning-1, 0.9999922601403151", "fair-team-1, 0.9972782940303908", "fair-team-2, 0.9972782940303908"
    })
    void agentsActAsTheyDid(String name, double fairness, @TempDir Path folder) {
        TrainedAgents stored = TrainedAgents.load(FORMATS.resolve(name + ".json"));
        stored.save(folder.resolve("again.json"));
        for (TrainedAgents agents : List.of(stored, TrainedAgents.load(folder.resolve("again.json")))) {
            Outcome outcome = Experiment.on(BAND)
                    .seeds(1)
                    .slots(0)
                    .evalSlots(2000)
                    .run(agents)
                    .runs()
                    .get(0)
                    .outcome();
            assertThat(outcome.metric("reward")).isCloseTo(16.79464065326, within(1e-9));
            assertThat(outcome.metric("fairness")).isEqualTo(fairness);
        }
    }

    @Test
    void aDqsaNetworkOfFormatOneCarriesWhatItDid() {
        TrainedDqsa stored = TrainedDqsa.load(FORMATS.resolve("dqsa-1.json"));
        var longer = new RunContext(1, new Budget(Optional.empty(), Optional.of(200_000), false), Progress.NONE);
        assertThat(stored.run(Contention.of(3, 1), longer).metric("throughput")).isCloseTo(0.829, within(0.02));
        assertThat(stored.episode(Contention.of(5, 1), 1).slots()).isEqualTo(50);
    }
}
