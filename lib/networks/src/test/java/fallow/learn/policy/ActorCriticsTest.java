package fallow.learn.policy;

import static fallow.learn.Learners.a2c;
import static fallow.learn.Learners.ddpg;
import static fallow.learn.Learners.mappo;
import static fallow.learn.Learners.ppo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.access.Contention;
import fallow.env.SlottedScenario;
import fallow.experiment.Experiment;
import fallow.experiment.Results;
import fallow.hetnet.Hetnet;
import fallow.learn.Contract;
import fallow.learn.Strategy;
import fallow.learn.TrainedAgents;
import fallow.sharing.Band;
import fallow.sharing.PrimaryModel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With default settings. EverySystemTest has what they share with the other learners. */
class ActorCriticsTest {
    private static Band file(String name) {
        return Band.load(Path.of(System.getProperty("fallow.home"), "data", "scenarios", name + ".json"));
    }

    private static double mean(SlottedScenario scenario, Strategy method, String metric) {
        return Experiment.on(scenario)
                .seeds(2)
                .run(method)
                .interval(method.name(), metric)
                .mean();
    }

    @ParameterizedTest
    @CsvSource({
        "single-user, a2c, 0.98",
        "single-user, ppo, 0.98",
        "four-users, a2c, 0.92",
        "four-users, ppo, 0.92",
        "crowded, mappo, 0.95",
        "water-filling, ddpg, 0.95"
    })
    void theyComeNearTheOptimum(String name, String method, double share) {
        Band band = file(name);
        assertThat(mean(band, (Strategy) band.kind().method(method), "reward")).isGreaterThan(share * band.optimum(1));
    }

    @Test
    void aUserThatMeetsMostlyPenaltiesDoesNotFallSilent() {
        Band hopping = Band.markov(40).primary(PrimaryModel.hopping(1, 1));
        assertThat(mean(hopping, ppo(), "throughput")).isGreaterThan(0.97);
        assertThat(mean(hopping, a2c(), "throughput")).isGreaterThan(0.97);
    }

    @Test
    void whatWasLearntOnScaledInputsRunsAndTrainsOn() {
        Band hopping = Band.markov(16).primary(PrimaryModel.hopping(1, 1));
        TrainedAgents trained = ppo().train(hopping, 1);
        Results results = Experiment.on(hopping)
                .seeds(1)
                .slots(1000)
                .evalSlots(500)
                .run(trained, trained.trainOn().named("further"));
        assertThat(results.table().numberColumn("throughput").asDoubleArray()).containsExactly(1, 1);
    }

    @Test
    void theSumOfRewardsLeadsUsersOutOfEachOthersWay() {
        assertThat(mean(Contention.of(4, 1), mappo(), "throughput")).isGreaterThan(0.95);
    }

    @Test
    void theThreeTierNetworksShortRunIsEnough() {
        Results results =
                Experiment.on(Hetnet.threeTier().users(12).channels(8)).seeds(2).run("a2c", "ppo", "mappo", "central");
        for (String method : results.methods()) {
            assertThat(results.interval(method, "utility").mean())
                    .as(method)
                    .isGreaterThan(0.85 * results.interval("central", "utility").mean());
        }
    }

    @ParameterizedTest
    @CsvSource({"1024, 512, 128, 32", "1100, 512, 128, 36", "100, 512, 128, 4", "7, 1, 128, 28", "1, 512, 128, 4"})
    void everySlotIsLearntFromAlsoInAShortLastRollout(int slots, int rolloutSlots, int batch, int updates) {
        Results results = Experiment.on(Band.markov(3))
                .seeds(1)
                .slots(slots)
                .evalSlots(1000)
                .run(ppo().set("rolloutSlots", rolloutSlots).set("batch", batch).set("epochs", 4));
        assertThat(results.values("ppo", "updates")).containsExactly(updates);
    }

    @ParameterizedTest
    @CsvSource({"1", "2", "7", "10000"})
    void episodesOfAnyLengthFitARollout(int episodeSlots) {
        Results results = Experiment.on(Contention.of(1, 40).episodeSlots(episodeSlots))
                .seeds(1)
                .slots(2000)
                .evalSlots(100)
                .run(ppo().set("rolloutSlots", 5).set("history", 3));
        assertThat(results.values("ppo", "throughput")[0]).isCloseTo(1.0 / 40, within(1e-9));
    }

    @Test
    void ddpgKeepsTheContractIsSavedAndTrainsOn(@TempDir Path folder) {
        Band band = file("water-filling").users(2).activeRate(0.7).drawn(1);
        assertThat(Contract.check(band, ddpg().set("history", 2))).contains("keeps the contract");
        TrainedAgents trained = ddpg().train(band, 1, 5000);
        trained.save(folder.resolve("agents.json"));
        TrainedAgents loaded = TrainedAgents.load(folder.resolve("agents.json"));
        var experiment = Experiment.on(band).seeds(1).slots(0).evalSlots(500);
        assertThat(experiment.run(loaded).runs().get(0).outcome())
                .isEqualTo(experiment.run(trained).runs().get(0).outcome());
        assertThat(loaded.trainOn().train(band, 2, 500).parameters(0))
                .isNotEqualTo(trained.parameters(0))
                .isNotEqualTo(ddpg().train(band, 2, 500).parameters(0));
    }
}
