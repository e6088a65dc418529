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
import fallow.sharing.Reward;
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

    /** These had no back-off, did not see their outcome, and had settings written out that now follow the problem. */
    @Test
    void agentsOfFormatTwoActOnQueuesAsTheyDid(@TempDir Path folder) {
        Band queues = Band.markov(2).users(2).traffic(0.2, 10).reward(Reward.ack());
        var run = new RunContext(1, new Budget(Optional.of(0), Optional.of(2000), false), Progress.NONE);
        TrainedAgents.load(FORMATS.resolve("queue-dqn-2.json")).save(folder.resolve("again.json"));
        for (TrainedAgents agents : List.of(
                TrainedAgents.load(folder.resolve("again.json")),
                TrainedAgents.load(
                        FORMATS.resolve("queue-dqn-2.json"),
                        Learners.dqn().hidden(4).learningRate(0.01)))) {
            assertThat(agents.run(queues, run).metric("reward")).isEqualTo(0.8204545454545454);
        }
        Strategy own = Learners.ppo().set("hidden", 4).rewardedBy((env, user) -> env.reward(user));
        assertThat(TrainedAgents.load(FORMATS.resolve("queue-own-2.json"), own)
                        .run(queues, run)
                        .metric("reward"))
                .isEqualTo(0.8204545454545454);
    }

    @Test
    void aDqsaNetworkOfFormatOneCarriesWhatItDid() {
        TrainedDqsa stored = TrainedDqsa.load(FORMATS.resolve("dqsa-1.json"));
        var longer = new RunContext(1, new Budget(Optional.empty(), Optional.of(200_000), false), Progress.NONE);
        assertThat(stored.run(Contention.of(3, 1), longer).metric("throughput")).isCloseTo(0.829, within(0.02));
        assertThat(stored.episode(Contention.of(5, 1), 1).slots()).isEqualTo(50);
    }
}
