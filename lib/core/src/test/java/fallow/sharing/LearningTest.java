package fallow.sharing;

import static fallow.learn.Learners.doubleDqn;
import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.drqn;
import static fallow.learn.Learners.duelingDqn;
import static fallow.learn.Learners.fairTeam;
import static fallow.learn.Learners.qLearning;
import static fallow.learn.Learners.team;
import static fallow.sharing.Methods.aloha;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.experiment.Experiment;
import fallow.experiment.Outcome;
import fallow.experiment.Results;
import fallow.experiment.Run;
import fallow.input.BadInputException;
import fallow.learn.value.QLearning;
import fallow.nn.Optimizer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LearningTest {
    /** Default settings and length, seeds 1 to 5. */
    @ParameterizedTest
    @CsvSource({
        "single-user, 0.99, 0, 0.3",
        "four-users, 0.88, 0, 1.2",
        "crowded, 0.68, 0, 0.6",
        "costly-collisions, 0, -0.3, 0.5",
        "low-bonus, 0, -0.3, 0.2"
    })
    void thePapersLearnersReachTheirTargets(String name, double shareOfOptimum, double offset, double mostBelowMean) {
        Band band = Bands.file(name);
        Results results = Experiment.on(band).run(dqn(), drqn());
        for (String method : results.methods()) {
            double mean = results.interval(method, "reward").mean();
            assertThat(mean).as(method).isGreaterThanOrEqualTo(shareOfOptimum * band.optimum(1) + offset);
            assertThat(results.values(method, "reward")).as(method).satisfies(rewards -> {
                for (double reward : rewards) {
                    assertThat(reward).isGreaterThan(mean - mostBelowMean);
                }
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"four-users", "crowded"})
    void aTeamComesNearTheOptimum(String name) {
        Band band = Bands.file(name);
        assertThat(Experiment.on(band)
                        .seeds(2)
                        .run(team())
                        .interval("team", "reward")
                        .mean())
                .isGreaterThan(0.97 * band.optimum(1));
    }

    @Test
    void noUserStarvesInAFairTeam() {
        Outcome outcome = Bands.run(Bands.file("crowded").activeRate(1), fairTeam(), 100_000, 10_000);
        assertThat(outcome.curves().get("user_throughput").y()).hasSize(6).allMatch(share -> share > 0.3);
    }

    @Test
    void memoryBeatsAHopThatOneSlotCannotShow() {
        Band band = Band.markov(4).users(new Link(0, 0, 0, 10)).primary(PrimaryModel.hopping(2, 1));
        assertThat(Bands.run(band, drqn(), 60_000, 2000).metric("throughput")).isGreaterThan(0.98);
        assertThat(Bands.run(band, dqn(), 60_000, 2000).metric("throughput")).isLessThanOrEqualTo(0.5);
    }

    @Test
    void theVariantsLearn() {
        Band band = Bands.oneUser(new MarkovChannel(0.9, 0.9), new MarkovChannel(0.1, 0.1));
        assertThat(new QLearning[] {doubleDqn(), duelingDqn(), qLearning()})
                .allSatisfy(learner -> assertThat(
                                Bands.run(band, learner, 40_000, 20_000).metric("reward"))
                        .isGreaterThan(band.optimum(1) - 0.02));
    }

    @Test
    void everyUserIsUpdatedOnScheduleWhetherActiveOrNot() {
        Band band = Bands.file("four-users");
        assertThat(Bands.run(band, dqn().updateEverySlots(4), 11_264, 1).metric("updates"))
                .isEqualTo(2560);
        assertThat(Bands.run(band, drqn(), 11_264, 1).metric("updates")).isEqualTo(640);
    }

    @Test
    void aSeedGivesTheSameRowAtAnyThreadCountAndBesideAnyMethods() {
        var experiment = Experiment.on(Band.markov(5).users(2).activeRate(0.5))
                .seeds(2)
                .slots(3000)
                .evalSlots(500);
        assertThat(experiment.threads(4).run(aloha(), dqn(), drqn(), team()).only("drqn", "team").runs().stream()
                        .map(Run::outcome))
                .containsExactlyElementsOf(experiment.threads(1).run(drqn(), team()).runs().stream()
                        .map(Run::outcome)
                        .toList());
    }

    @Test
    void divergenceIsAnError() {
        assertThatThrownBy(() -> Bands.run(
                        Bands.file("single-user"),
                        dqn().optimizer(Optimizer.SGD).learningRate(1000),
                        3000,
                        10))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("diverged");
    }

    /** Silence is best on these two bands as they are, so here one channel is safe and must be found. */
    @ParameterizedTest
    @CsvSource({"costly-collisions", "low-bonus"})
    void whereMostChannelsCostLearnersStillUseASafeOne(String name) {
        Band harsh = Bands.file(name);
        List<MarkovChannel> chains =
                new ArrayList<>(harsh.channels().orElseThrow().listed());
        chains.set(1, new MarkovChannel(1, 0));
        Band band = harsh.set("channels", chains).users(new Link(0, 0, 0, 5));
        assertThat(band.optimum(1)).isPositive();
        for (QLearning learner : List.of(dqn(), drqn())) {
            assertThat(Bands.run(band, learner, 200_000, 5000).metric("reward")).isGreaterThan(0.8 * band.optimum(1));
        }
    }
}
