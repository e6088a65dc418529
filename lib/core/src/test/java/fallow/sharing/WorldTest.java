package fallow.sharing;

import static fallow.learn.Learners.mix;
import static fallow.learn.Learners.random;
import static fallow.sharing.Methods.aloha;
import static fallow.sharing.Methods.bestFixed;
import static fallow.sharing.Methods.greedy;
import static fallow.sharing.Methods.myopic;
import static fallow.sharing.Methods.policy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.env.Loop;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.learn.Strategy;
import fallow.measurement.Occupancy;
import fallow.radio.Decibels;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Each setting of the world against a closed form. */
class WorldTest {
    private static final MarkovChannel FREE = new MarkovChannel(1, 0);
    private static final MarkovChannel HALF = new MarkovChannel(0.9, 0.9);
    private static final Strategy FIRST_CHANNEL = policy("first", seen -> seen.send(0, 0));

    private static double throughput(Band band, Strategy method) {
        return Bands.run(band, method, 2000, 200_000).metric("throughput");
    }

    @Test
    void rayleighOutageFollowsItsClosedFormAndAlohaRidesThePeaks() {
        // 20 mW over 10 m arrive at −50.69 dBm, so the mean SNR is 11 dB and the threshold is half of it.
        Band band = Bands.oneUser(FREE).noiseDbm(-61.69).rayleighFading();
        assertThat(throughput(band, FIRST_CHANNEL)).isCloseTo(Math.exp(-Decibels.toLinear(-3)), within(0.005));

        Band apart = band.users(new Link(0, 0, 0, 10), new Link(1e6, 0, 1e6, 10));
        assertThat(throughput(apart, aloha())).isCloseTo(0.5, within(0.005));
    }

    @Test
    void theThresholdRewardsNumbersHaveNames() {
        assertThat(Reward.threshold()).isEqualTo(Reward.threshold(25, 30, 1, 8));
        assertThat(Reward.threshold()
                        .collisionPenalty(1)
                        .successBonus(2)
                        .powerCost(3)
                        .sinrDb(4))
                .isEqualTo(Reward.threshold(1, 2, 3, 4));
    }

    @Test
    void shadowingHasTheModelsSpread() {
        Band band = Bands.oneUser(FREE);
        double median = new DrawnBand(band, RunContext.of(1)).gains[0][0];
        Band shadowed = band.shadowing(true);
        double meanSquare = LongStream.range(0, 2000)
                .mapToDouble(
                        seed -> Decibels.fromLinear(new DrawnBand(shadowed, RunContext.of(seed)).gains[0][0] / median))
                .map(db -> db * db)
                .average()
                .orElseThrow();
        assertThat(Math.sqrt(meanSquare)).isCloseTo(3, within(0.15));
    }

    @Test
    void sensingErrorsHaveTheirRates() {
        Band band = Bands.oneUser(HALF).sensingErrors(0.2, 0.1);
        Outcome outcome = Bands.run(band, aloha(), 0, 400_000);
        assertThat(outcome.metric("throughput")).isCloseTo(0.5 * 0.9 * 0.9 + 0.5 * 0.2 * 0.1, within(0.008));
        assertThat(outcome.metric("pu_collision")).isCloseTo(0.5 * 0.9 * 0.1 + 0.5 * 0.2 * 0.9, within(0.004));
    }

    private static List<String> sensed(Band band, int slots) {
        List<String> seenSoFar = new ArrayList<>();
        Bands.run(
                band,
                policy("watch", seen -> {
                    seenSoFar.add(seen.toString());
                    return seen.silent();
                }),
                0,
                slots);
        return seenSoFar;
    }

    @Test
    void partialSensingAndTheJammerGoRoundTheBand() {
        Band band = Bands.oneUser(FREE, FREE, FREE);
        assertThat(sensed(band.sensedPerSlot(2), 4)).containsExactly("..?", ".?.", "?..", "..?");
        assertThat(sensed(band.jammer(2, 1), 7)).containsExactly("#..", "#..", ".#.", ".#.", "..#", "..#", "#..");
        Outcome jammed = Bands.run(band.jammer(2, 1), FIRST_CHANNEL, 0, 600);
        assertThat(jammed.metric("throughput")).isCloseTo(2 / 3.0, within(1e-9));
        assertThat(jammed.metric("pu_collision")).isZero();
    }

    @Test
    void primaryModelsKeepTheirPatterns() {
        Band band = Bands.oneUser(HALF, HALF, HALF, HALF);
        assertThat(throughput(band.primary(PrimaryModel.periodic(8, 2)), FIRST_CHANNEL))
                .isEqualTo(0.75);
        assertThat(sensed(band.primary(PrimaryModel.hopping(1, 1)), 4))
                .containsExactlyInAnyOrder(".###", "#.##", "##.#", "###.");
        assertThat(sensed(band.primary(PrimaryModel.correlated(1)), 500)).containsOnly("....", "####");
        assertThat(throughput(band.primary(PrimaryModel.correlated(0.5)), FIRST_CHANNEL))
                .isCloseTo(0.5, within(0.015));
        assertThat(sensed(band.primaryRule((slot, busy, random) -> Arrays.fill(busy, slot == 1)), 3))
                .containsExactly("....", "####", "....");
    }

    @Test
    void methodsThatKnowTheChainsFollowAChange() {
        var never = new MarkovChannel(0, 1);
        Band band = Bands.oneUser(FREE, never).primary(PrimaryModel.changing(1000, List.of(never, FREE)));
        assertThat(List.of(greedy(), bestFixed(), Methods.optimum())).allSatisfy(method -> {
            Outcome outcome = Bands.run(band, method, 2000, 100);
            assertThat(outcome.metric("throughput")).isEqualTo(1);
            assertThat(outcome.curves().get("throughput").y()).containsOnly(1.0);
        });
        assertThat(throughput(band, FIRST_CHANNEL)).isZero();
        assertThat(band.optimum(1)).isEqualTo(1);
        assertThat(band.set("atSlot", 210_000).optimum(1)).isNaN();
    }

    @Test
    void myopicLearnsWhatGreedyKnows() {
        Band band = Bands.file("single-user");
        assertThat(Bands.run(band, myopic(), 100_000, 20_000).metric("reward"))
                .isCloseTo(Bands.run(band, greedy(), 100_000, 20_000).metric("reward"), within(0.05));
    }

    @Test
    void myopicUsesWhatItSensesEvenIfNeverTwiceInARow() {
        Band band = Bands.oneUser(HALF, HALF, HALF, HALF).sensedPerSlot(2);
        assertThat(throughput(band, myopic()))
                .isCloseTo(throughput(band, greedy()), within(0.01))
                .isGreaterThan(0.7);
    }

    @Test
    void namesJoinedByPlusAreAMix() {
        assertThat(new SharingKind().method("greedy+ALOHA")).isEqualTo(mix(greedy(), aloha()));
    }

    @Test
    void aReplayIsScoredOnceOnWhatNoMethodHasSeen() {
        // Channel 0 is free in the 70 training slots. Of the last 30 it is free in 3, and channel 1 in all.
        Occupancy recorded = Occupancy.of(100, 2, (slot, channel) -> {
            boolean idle = channel == 0 ? slot < 73 : slot >= 70;
            return idle ? Occupancy.State.IDLE : slot % 2 == 0 ? Occupancy.State.BUSY : Occupancy.State.MISSING;
        });
        Band band = Band.replay(recorded, 0.7).users(new Link(0, 0, 0, 10));
        assertThat(Bands.run(band, bestFixed(), 1234, 500).metric("throughput")).isEqualTo(0.1);
        assertThat(Bands.run(band, bestFixed(), 1234, 500)
                        .curves()
                        .get("throughput")
                        .y())
                .containsOnly(1.0);
    }

    @Test
    void aMixGivesEachUserItsOwnMethodAndRate() {
        Band band = Bands.oneUser(FREE)
                .users(new Link(0, 0, 0, 10), new Link(0, 1, 0, 11))
                .activeRate(1, 0.25);
        assertThat(Bands.run(band, mix(FIRST_CHANNEL, policy("quiet", Observation::silent)), 0, 1000)
                        .curves()
                        .get("user_throughput")
                        .y())
                .containsExactly(1.0, 0.0);
        Outcome both = Bands.run(band, FIRST_CHANNEL, 0, 100_000);
        assertThat(both.metric("su_collision")).isCloseTo(0.5 / 1.25, within(0.005));
        assertThat(both.metric("fairness")).isCloseTo(0.5, within(1e-9));
    }

    @Property(tries = 20, seed = "1")
    void everyMethodMeetsTheSameChannelsAndActivity(@ForAll @IntRange(max = 1000) int seed) {
        Band band = Bands.tiny(seed).sensingErrors(0.1, 0.2).rayleighFading();
        var run = RunContext.of(seed);
        Loop first = random().start(band, run);
        Loop second = aloha().start(band, run);
        var one = (BandEnvironment) first.environment();
        var other = (BandEnvironment) second.environment();
        for (int slot = 0; slot < 200; slot++) {
            first.step();
            second.step();
            assertThat(IntStream.range(0, band.channelCount())).allMatch(c -> one.busy(c) == other.busy(c));
            assertThat(IntStream.range(0, band.userCount())).allMatch(user -> one.active(user) == other.active(user));
            assertThat(one.sensed(0)).hasToString(other.sensed(0).toString());
        }
    }
}
