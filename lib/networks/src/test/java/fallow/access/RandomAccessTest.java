package fallow.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.env.Tracker;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomAccessTest {
    /** SNRs of 3 and 15 on 1 MHz, so that channel 1 carries 2 Mbit/s and channel 2 carries 4. */
    private static final Contention UNEQUAL =
            Contention.of(3, 2).episodeSlots(3).bandwidthMhz(1).snrDb(10 * Math.log10(3), 10 * Math.log10(15));

    private static final int[][] SCRIPT = {{1, 1, 2}, {1, 0, 2}, {0, 0, 2}};

    private static AccessEnvironment scripted(Contention net, int slots) {
        var environment = (AccessEnvironment) net.environment(1);
        Arrays.stream(SCRIPT).limit(slots).forEach(environment::step);
        return environment;
    }

    private static double[] rewards(Contention net, int slot) {
        return IntStream.range(0, 3)
                .mapToDouble(scripted(net, slot + 1)::reward)
                .toArray();
    }

    @Test
    void aScriptedEpisodeHasTheMetricsWorkedOutOnPaper() {
        AccessEnvironment episode = scripted(UNEQUAL, 3);
        Tracker columns = episode.columns();
        columns.observe(episode);
        Map<String, Double> metrics = columns.endStretch();
        assertThat(metrics.get("throughput")).isCloseTo(4.0 / 6, within(1e-12));
        assertThat(metrics.get("fairness")).isCloseTo(16.0 / (3 * (1 + 0 + 9)), within(1e-12));
        assertThat(metrics.get("rate_mbps")).isCloseTo((2 + 3 * 4) / 9.0, within(1e-12));
        assertThatThrownBy(() -> episode.step(0, 0, 0)).hasMessageContaining("has ended");
    }

    @Test
    void eachObjectiveRewardsTheScriptedEpisodeAsWorkedOutOnPaper() {
        assertThat(rewards(UNEQUAL, 0)).containsExactly(new double[] {0, 0, 1}, within(1e-12));
        assertThat(IntStream.range(0, 3).filter(scripted(UNEQUAL, 1)::metAnother))
                .containsExactly(0, 1);
        assertThat(rewards(UNEQUAL, 1)).containsExactly(new double[] {0.5, 0, 1}, within(1e-12));
        assertThat(rewards(UNEQUAL.objective(AccessObjective.SUM_RATE), 1))
                .containsOnly(new double[] {1.5}, within(1e-12));

        Contention fair = UNEQUAL.objective(AccessObjective.PROPORTIONAL_FAIR);
        assertThat(rewards(fair, 1)).containsOnly(new double[] {4.0 / 3 * (0.5 / 1 + 1.0 / 2)}, within(1e-12));
        assertThat(scripted(fair, 3).objective()).isCloseTo(Math.log(1.5 * 1 * 4), within(1e-12));
    }

    @Test
    void aUserSeesItsOwnActionAndAcknowledgementOnly() {
        assertThat(scripted(UNEQUAL, 0).observation(2)).startsWith(0, 0, 0, 1, 1, 0);
        assertThat(scripted(UNEQUAL, 1).observation(0)).startsWith(0, 1, 0, 1, 1, 0);
        assertThat(scripted(UNEQUAL, 1).observation(2)).startsWith(0, 0, 1, 1, 1, 1);
        assertThat(scripted(UNEQUAL, 2).observation(1)).startsWith(1, 0, 0, 1, 1, 0);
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
                .hasMessageContaining("after slot 0 is 3; it must be from 0 to 2");
    }

    @Property(tries = 50, seed = "1")
    void aTeamsEffectsEqualReplayingTheSlot(@ForAll @IntRange(max = 26) int code, @ForAll AccessObjective objective) {
        Contention net = UNEQUAL.objective(objective);
        IntToDoubleFunction objectiveWith = own -> {
            AccessEnvironment again = scripted(net, 2);
            again.step(own, code / 3 % 3, code / 9);
            return objective == AccessObjective.COMPETITIVE ? again.sumOfRewards() : again.reward(0);
        };
        AccessEnvironment environment = scripted(net, 2);
        environment.step(code % 3, code / 3 % 3, code / 9);
        var effects = new float[3];
        environment.writeEffects(0, new double[] {1, 1, 1}, effects);
        for (int own = 0; own < effects.length; own++) {
            assertThat((double) effects[own])
                    .isCloseTo(objectiveWith.applyAsDouble(own) - objectiveWith.applyAsDouble(0), within(1e-6));
        }
    }
}
