package fallow.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomAccessTest {
    /** SNRs of 3 and 15 on 1 MHz, so that channel 1 carries 2 Mbit/s and channel 2 carries 4. */
    private static final Contention UNEQUAL =
            Contention.of(3, 2).episodeSlots(3).bandwidthMhz(1).snrDb(10 * Math.log10(3), 10 * Math.log10(15));

    private static AccessEpisode scripted(Contention net) {
        int[][] script = {{1, 1, 2}, {1, 0, 2}, {0, 0, 2}};
        var episode = new AccessEpisode(net);
        episode.play((past, actions) -> System.arraycopy(script[past.slots()], 0, actions, 0, 3));
        return episode;
    }

    @Test
    void aScriptedEpisodeHasTheMetricsWorkedOutOnPaper() {
        var tally = new Tally();
        tally.add(scripted(UNEQUAL));
        assertThat(tally.metrics().get("throughput")).isCloseTo(4.0 / 6, within(1e-12));
        assertThat(tally.metrics().get("fairness")).isCloseTo(16.0 / (3 * (1 + 0 + 9)), within(1e-12));
        assertThat(tally.metrics().get("rate_mbps")).isCloseTo((2 + 3 * 4) / 9.0, within(1e-12));
    }

    @Test
    void eachObjectiveRewardsTheScriptedEpisodeAsWorkedOutOnPaper() {
        double[][] own = Rewards.of(scripted(UNEQUAL), 0.1);
        assertThat(own[0]).containsExactly(new double[] {-0.1, -0.1, 1}, within(1e-12));
        assertThat(own[1]).containsExactly(new double[] {0.5, 0, 1}, within(1e-12));
        assertThat(Rewards.of(scripted(UNEQUAL.objective(AccessObjective.SUM_RATE)), 0)[1])
                .containsOnly(new double[] {1.5}, within(1e-12));
        AccessEpisode fair = scripted(UNEQUAL.objective(AccessObjective.PROPORTIONAL_FAIR));
        assertThat(Rewards.of(fair, 0)[1]).containsOnly(new double[] {4.0 / 3 * (0.5 / 1 + 1.0 / 2)}, within(1e-12));
        assertThat(Rewards.objective(fair)).isCloseTo(Math.log(1.5 * 1 * 4), within(1e-12));
    }

    @Test
    void aUserSeesItsOwnActionAndAcknowledgementOnly() {
        var observations = new Observations(2);
        AccessEpisode episode = scripted(UNEQUAL);
        assertThat(observations.before(episode, 0, 2)).containsExactly(0b0_11_000);
        assertThat(observations.before(episode, 1, 0)).containsExactly(0b0_11_010);
        assertThat(observations.before(episode, 1, 2)).containsExactly(0b1_11_100);
        assertThat(observations.before(episode, 2, 1)).containsExactly(0b0_11_001);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "3, 1, 0.444444", "11, 1, 0.385543", "4, 2, 0.421875", "2, 4, 0.375"})
    void alohaMatchesItsClosedForm(int users, int channels, double throughput) {
        Contention net = Contention.of(users, channels);
        assertThat(Access.aloha().throughput(net)).isCloseTo(throughput, within(1e-6));
        assertThat(Access.aloha().run(net, RunContext.of(1)).metric("throughput"))
                .isCloseTo(throughput, within(0.007));
    }

    @Test
    void withoutAnyPacketThereIsNoFairness() {
        Access jamming = Access.policy("always", (view, random) -> 1);
        Outcome outcome = jamming.run(Contention.of(2, 1), RunContext.of(1));
        assertThat(outcome.metric("throughput")).isZero();
        assertThat(outcome.metric("fairness")).isNaN();
        assertThat(AccessPlots.whoSends("always", jamming.episode(Contention.of(2, 1), 1))
                        .toString())
                .contains("throughput 0.00")
                .doesNotContain("fairness");
    }

    @Test
    void aPolicysMemoryIsEmptiedForEachEpisode() {
        Access once = Access.policies("once", () -> {
            int[] left = {1};
            return (view, random) -> left[0]-- > 0 ? 1 : AccessPolicy.SILENT;
        });
        assertThat(once.run(Contention.of(1, 1), RunContext.of(1)).metric("throughput"))
                .isCloseTo(1.0 / 50, within(1e-12));
    }

    @Test
    void savesAndLoadsEqual(@TempDir Path folder) {
        Contention net = UNEQUAL.objective(AccessObjective.SUM_RATE);
        net.save(folder.resolve("net.json"));
        assertThat(Scenarios.load(folder.resolve("net.json"))).isEqualTo(net);
    }

    @Test
    void badInputIsNamed() {
        assertThatThrownBy(() -> UNEQUAL.channels(3))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("snrDb has 2");
        assertThatThrownBy(() -> Contention.of(0, 1)).hasMessageContaining("users is 0");
        assertThatThrownBy(() -> Access.policy("wild", (view, random) -> 3).episode(UNEQUAL, 1))
                .hasMessageContaining("the action is 3; it must be from 0 to 2");
    }
}
