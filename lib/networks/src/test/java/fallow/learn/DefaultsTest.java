package fallow.learn;

import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.drqn;
import static fallow.learn.Learners.ppo;
import static fallow.learn.Learners.qLearning;
import static fallow.learn.Learners.random;
import static fallow.learn.Learners.team;
import static org.assertj.core.api.Assertions.assertThat;

import fallow.access.Access;
import fallow.access.Contention;
import fallow.env.SlottedScenario;
import fallow.experiment.Experiment;
import fallow.experiment.RunContext;
import fallow.sharing.Band;
import fallow.sharing.PrimaryModel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Learners with no setting changed, on problems far from the paper's. */
class DefaultsTest {
    private static double throughput(Strategy method, SlottedScenario scenario) {
        return method.run(scenario, RunContext.of(1)).metric("throughput");
    }

    private static Band hopping(int channels) {
        return Band.markov(channels).primary(PrimaryModel.hopping(1, 1));
    }

    @Test
    void networksFollowTheOneIdleChannel() {
        assertThat(throughput(drqn(), hopping(16))).isGreaterThan(0.97);
        assertThat(throughput(dqn(), hopping(16))).isGreaterThan(0.97);
        assertThat(throughput(dqn(), hopping(64))).isGreaterThan(0.97);
    }

    @Test
    void whatWasLearntOnScaledInputsIsSavedAndTrainsOn(@TempDir Path folder) {
        Band band = hopping(12);
        dqn().train(band, 1, 60_000).save(folder.resolve("agents.json"));
        TrainedAgents agents = TrainedAgents.load(folder.resolve("agents.json"));
        var results = Experiment.on(band)
                .seeds(1)
                .slots(200)
                .evalSlots(120)
                .run(agents.named("kept"), agents.trainOn().named("warm"));
        assertThat(results.values("kept", "throughput")).containsExactly(1);
        assertThat(results.values("warm", "throughput")).containsExactly(1);
    }

    /** A file of agents names no width that was not set, so it would no longer open if these changed. */
    @ParameterizedTest
    @CsvSource({"3, 32, 16", "12, 32, 32", "17, 48, 64", "64, 128, 64", "200, 128, 64"})
    void theUsualWidthsStayAsTheyAre(int channels, int ofDqn, int ofDqsa) {
        Band band = Band.markov(channels);
        assertThat(dqn().train(band, 1, 1).parameters(0))
                .isEqualTo(dqn().hidden(ofDqn).train(band, 1, 1).parameters(0));
        Contention net = Contention.of(2, channels);
        assertThat(Access.dqsa().train(net, 1, 1).parameters(0))
                .isEqualTo(Access.dqsa()
                        .hidden(ofDqsa)
                        .set("head", ofDqsa)
                        .train(net, 1, 1)
                        .parameters(0));
    }

    @Test
    void aTableBeatsRandomWhereNearlyEveryStateIsNew() {
        Band band = Band.markov(40);
        assertThat(throughput(qLearning(), band)).isGreaterThan(throughput(random(), band) + 0.03);
    }

    @Test
    void aTeamKeepsQuietWhereEverySendingLoses() {
        Band band = Band.load(Path.of(System.getProperty("fallow.home"), "data/scenarios/costly-collisions.json"));
        assertThat(Experiment.on(band).run(team()).interval("team", "reward").mean())
                .isGreaterThan(-0.05);
    }

    @Test
    void competingLearnersDoNotJamEachOther() {
        assertThat(new Strategy[] {dqn(), qLearning(), ppo()})
                .allSatisfy(learner ->
                        assertThat(throughput(learner, Contention.of(3, 1))).isGreaterThan(0.9));
    }
}
