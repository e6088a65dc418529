package fallow.sharing;

import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.ppo;
import static fallow.learn.Learners.qLearning;
import static fallow.learn.Learners.random;
import static fallow.learn.Learners.team;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Experiment;
import fallow.learn.Contract;
import fallow.learn.Strategy;
import fallow.learn.TrainedAgents;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The aid by which any agent spends credit well. */
class PacingTest {
    /** Idle in 70% of the slots, and in 85% of those after an idle one. */
    private static final Band ONE_CHANNEL =
            Bands.oneUser(new MarkovChannel(0.85, 0.65)).ownerLimit(0.05);

    private static final Strategy EAGER = Methods.policy("eager", seen -> seen.allowed(1) ? 1 : 0);

    private static double reward(Band band, Strategy method, int slots) {
        return Bands.run(band, method, slots, 100_000).metric("reward");
    }

    @Test
    void anyAgentThenSpendsItsHitsInTheBetterStateAndAlone() {
        double hits = 0.05 * 0.3;
        double best = hits * 0.85 / 0.15;
        assertThat(reward(ONE_CHANNEL, EAGER.withPacing(), 0)).isCloseTo(best, within(0.06 * best));
        assertThat(reward(ONE_CHANNEL, EAGER, 0)).isLessThan(0.8 * best);

        Band three = ONE_CHANNEL.users(3).reward(Reward.ack());
        assertThat(3 * reward(three, EAGER.withPacing(), 0)).isCloseTo(best, within(0.06 * best));
        assertThat(reward(three, EAGER, 0)).isZero();
        assertThat(reward(three, Methods.policy("deaf", seen -> 1).withPacing(), 0))
                .isEqualTo(reward(three, EAGER.withPacing(), 0));
    }

    @Test
    void learnersHaveItByDefault() {
        Band single = Bands.file("single-user").ownerLimit(0.05);
        assertThat(List.<Strategy>of(dqn(), ppo()))
                .allSatisfy(
                        learner -> assertThat(reward(single, learner, 30_000)).isGreaterThan(0.9 * 26.3156));
        assertThat(reward(Bands.file("four-users").ownerLimit(0.05), team(), 15_000))
                .isGreaterThan(0.8 * 9.3038);
    }

    /** One channel in four is free, and a miss costs no reward. Only the owners' joint state tells which is next. */
    @Test
    void learnersDoNotCloseTheBandWithLongShots() {
        Band hopping = Band.markov(4)
                .primary(PrimaryModel.hopping(1, 1, 0.95))
                .reward(Reward.ack())
                .ownerLimit(0.04);
        assertThat(List.<Strategy>of(dqn(), team()))
                .allSatisfy(
                        learner -> assertThat(reward(hopping, learner, 60_000)).isCloseTo(0.95, within(0.02)));
    }

    @Test
    void resultsShowItAndOnlyWhereItActs() {
        List<Strategy> methods =
                List.of(qLearning(), ppo().set("pacing", false), random().withPacing(), dqn().withPacing());
        var brief = Experiment.on(ONE_CHANNEL).seeds(1).slots(50).evalSlots(50);
        assertThat(brief.run(methods).table().stringColumn("aids").asList())
                .containsExactly("pacing", "", "pacing", "pacing");

        Band unlimited = Bands.oneUser(new MarkovChannel(0.85, 0.65));
        assertThat(Bands.run(unlimited, random().withPacing(), 50, 50))
                .isEqualTo(Bands.run(unlimited, random(), 50, 50));
    }

    @Test
    void savedAgentsKeepItAndAreNotExportedWithoutIt(@TempDir Path folder) {
        Path file = folder.resolve("agents.json");
        dqn().train(ONE_CHANNEL, 1, 20_000).save(file);
        TrainedAgents loaded = TrainedAgents.load(file);
        assertThat(reward(ONE_CHANNEL, loaded, 0)).isGreaterThan(0.9 * ONE_CHANNEL.optimum(1));
        assertThatThrownBy(() -> loaded.blueprint(0)).hasMessageContaining("pacing=false");
    }

    @Test
    void itSeesNoMoreThanItsUser() {
        assertThat(Contract.check(Bands.file("restless").users(2).ownerLimit(0.1), random().withPacing()))
                .contains("keeps the contract");
    }
}
