package fallow.sharing;

import static fallow.learn.Learners.random;
import static fallow.sharing.Methods.aloha;
import static fallow.sharing.Methods.greedy;
import static fallow.sharing.Methods.optimum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Outcome;
import fallow.learn.Strategy;
import java.util.Collections;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExactAnswersTest {
    static LongStream seeds() {
        return LongStream.range(0, 25);
    }

    /** The values come from an independent program. */
    @ParameterizedTest
    @CsvSource({
        "single-user, random, 23.9126, 0.1919, 0, 28.9315",
        "single-user, greedy, 28.9315, 0.1092, 0, 28.9315",
        "single-user, aloha, 25.35, 0.2091, 0, 28.9315",
        "four-users, random, 8.2203, 0.1961, 0.1, 18.9803",
        "four-users, greedy, 4.3026, 0.1123, 0.657, 18.9803",
        "four-users, aloha, 13.2711, 0.2136, 0.1396, 18.9803",
        "crowded, random, 2.1044, 0.1576, 0.5007, 9.2993",
        "crowded, greedy, -2.5227, 0.1264, 0.9687, 9.2993",
        "crowded, aloha, 3.909, 0.1424, 0.4934, 9.2993",
        "costly-collisions, random, -27.8561, 0.1751, 0, 0",
        "costly-collisions, greedy, 0, 0, 0, 0",
        "costly-collisions, aloha, -29.5298, 0.1893, 0, 0",
        "low-bonus, random, -5.64, 0.1976, 0.0679, 0",
        "low-bonus, greedy, -4.9396, 0.1359, 0.51, 0",
        "low-bonus, aloha, -4.6531, 0.2086, 0.0957, 0"
    })
    void scenarioFiles(String name, String method, double reward, double pu, double su, double optimum) {
        Band band = Bands.file(name);
        Outcome outcome = Bands.run(band, new SharingKind().method(method), 0, 400_000);
        double spread = name.startsWith("costly") ? 130 : 22;
        assertThat(outcome.metric("reward")).isCloseTo(reward, within(4 * spread / Math.sqrt(400_000)));
        assertThat(outcome.metric("pu_collision")).isCloseTo(pu, within(0.003));
        assertThat(outcome.metric("su_collision")).isCloseTo(su, within(0.004));
        assertThat(band.optimum(1)).isCloseTo(optimum, within(5.1e-5));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theOptimumEqualsBruteForce(long seed) {
        for (long each = 4 * seed; each < 4 * seed + 4; each++) {
            Band band = Bands.tiny(each);
            assertThat(band.optimum(1)).isCloseTo(new Enumeration(band).optimum(), within(1e-9));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void baselinesMatchTheirExactMeansOnAnyBand(long seed) {
        Band band = Bands.tiny(seed);
        var exact = new Enumeration(band);
        double actions = band.size().actions();
        assertSimulates(band, random(), exact.mean((state, user, action) -> 1 / actions));
        assertSimulates(
                band,
                greedy(),
                exact.mean((state, user, action) -> action == greedyAction(exact, state, user) ? 1 : 0));
        assertSimulates(band, aloha(), exact.mean((state, user, action) -> alohaShare(exact, state, user, action)));
        assertSimulates(band, optimum(), exact.optimum());
    }

    private static void assertSimulates(Band band, Strategy method, double exact) {
        double spread = band.reward() instanceof Reward.Threshold ? 25 : 8;
        double samples = 100_000 * Math.min(1, new Enumeration(band).activeUsers());
        assertThat(Bands.run(band, method, 0, 100_000).metric("reward"))
                .as(method.name())
                .isCloseTo(exact, within(6 * spread / Math.sqrt(samples)));
    }

    private static int greedyAction(Enumeration exact, int state, int user) {
        Band band = exact.band();
        int channel = IntStream.range(0, band.channelCount())
                .boxed()
                .max(Comparator.comparingDouble(c -> exact.idleNext(state, c)))
                .orElseThrow();
        int[] alone = new int[band.userCount()];
        alone[user] = 1 + channel * band.powersMw().size() + band.powersMw().indexOf(Collections.max(band.powersMw()));
        return band.reward() instanceof Reward.Threshold || exact.expected(state, user, alone) > 0 ? alone[user] : 0;
    }

    private static double alohaShare(Enumeration exact, int state, int user, int action) {
        Band band = exact.band();
        int idle = band.channelCount() - Integer.bitCount(state);
        double sends = Math.min(1, idle / exact.activeUsers());
        if (action == 0) {
            return 1 - sends;
        }
        double power = band.powersMw().stream()
                .filter(mw -> band.reward() instanceof Reward.Threshold rule
                        && 10 * Math.log10(mw * exact.gain(user, user)) - band.noiseDbm() >= rule.sinrDb())
                .min(Double::compare)
                .orElse(Collections.max(band.powersMw()));
        return exact.powerMw(action) == power && ((state >> exact.channel(action)) & 1) == 0 ? sends / idle : 0;
    }

    @Test
    void manyEqualChannelsHaveAClosedForm() {
        var chains = Collections.nCopies(150, new MarkovChannel(0.9, 0.999)).toArray(MarkovChannel[]::new);
        double allBusy = Math.pow(0.1 / 0.101, 150);
        assertThat(Bands.oneUser(chains).optimum(1)).isCloseTo(0.9 * (1 - allBusy) + 0.001 * allBusy, within(1e-9));
    }

    @Test
    void channelsThatNeverChangeAreHandled() {
        assertThat(Bands.oneUser(new MarkovChannel(0, 1), new MarkovChannel(1, 1))
                        .optimum(1))
                .isEqualTo(1);
        assertThat(Bands.oneUser(new MarkovChannel(0, 1)).optimum(1)).isZero();
    }

    @Test
    void aLambdaRewardHasAnOptimumOnlyIfItsPenaltyIsConstant() {
        Band band = Bands.file("crowded").reward(Reward.capacity(3));
        assertThat(band.reward((busy, sinr, mw) -> busy ? -3 : Math.log(1 + sinr) / Math.log(2))
                        .optimum(1))
                .isCloseTo(band.optimum(1), within(1e-9));
        assertThat(band.reward((busy, sinr, mw) -> busy ? -mw : 1).optimum(1)).isNaN();
    }

    @Test
    void thereIsNoOptimumWhereItWouldNotBeExact() {
        Band band = Bands.file("four-users");
        assertThat(new Band[] {
                    band.rayleighFading(),
                    band.sensingErrors(0.1, 0),
                    band.sensedPerSlot(2),
                    band.jammer(1, 1),
                    band.users(40)
                })
                .allSatisfy(each -> {
                    assertThat(each.optimum(1)).isNaN();
                    assertThatThrownBy(() -> Bands.run(each, optimum(), 0, 1))
                            .hasMessageContaining("optimum cannot run");
                });
    }
}
