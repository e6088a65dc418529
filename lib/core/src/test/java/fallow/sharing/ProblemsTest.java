package fallow.sharing;

import static fallow.sharing.Bands.file;
import static fallow.sharing.Bands.run;
import static fallow.sharing.Methods.aloha;
import static fallow.sharing.Methods.bestFixed;
import static fallow.sharing.Methods.dqn;
import static fallow.sharing.Methods.drqn;
import static fallow.sharing.Methods.greedy;
import static fallow.sharing.Methods.mctopm;
import static fallow.sharing.Methods.myopic;
import static fallow.sharing.Methods.optimum;
import static fallow.sharing.Methods.policy;
import static fallow.sharing.Methods.random;
import static fallow.sharing.Methods.team;
import static fallow.sharing.Methods.thompson;
import static fallow.sharing.Methods.ucb;
import static fallow.sharing.Methods.whittle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.experiment.Experiment;
import fallow.experiment.Outcome;
import fallow.learn.Contract;
import fallow.learn.PerUserStrategy;
import fallow.learn.Strategy;
import fallow.sharing.simulation.BandEnvironment;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The standard problems on a band, against closed forms and the figures of other programs. */
class ProblemsTest {
    private static final Strategy ALWAYS_SENDS = policy("sends", seen -> seen.send(0, 0));

    private static Band ownChannel(List<MarkovChannel> chains) {
        return Band.of(chains).ownChannelSensing().reward(Reward.ack());
    }

    @ParameterizedTest
    @CsvSource({
        "16, 1, 1, 0.9, own-channel, 0.9",
        "5, 1, 1, 0.2, own-channel, 0.8",
        "12, 3, 1, 0.7, own-channel, 0.7",
        "6, 1, 4, 0.6, own-channel, 0.9",
        "8, 2, 1, 0.75, band, 0.75"
    })
    void switchingChannels(int channels, int free, int dwellSlots, double move, String scope, double best) {
        Band band = file("switching")
                .set("channels", channels)
                .primary(PrimaryModel.hopping(dwellSlots, free, move))
                .set("scope", scope);
        assertThat(band.optimum(1)).isCloseTo(best, within(1e-12));
        assertThat(run(band, optimum(), 500, 20_000).metric("throughput")).isCloseTo(best, within(0.012));
    }

    @Test
    void restlessChannels() {
        Band band = file("restless");
        assertThat(band.optimum(1)).isCloseTo(0.7361, within(5e-5));
        assertThat(run(band, whittle(), 0, 200_000).metric("reward")).isCloseTo(0.736, within(0.006));
        assertThat(run(band, greedy(), 0, 200_000).metric("reward")).isCloseTo(0.599, within(0.006));
    }

    /** Zhao, Krishnamachari and Liu (2008): on equal channels the highest belief is best. */
    @Test
    void greedyIsBestOnEqualChannels() {
        Band band = ownChannel(Collections.nCopies(3, new MarkovChannel(0.8, 0.7)));
        assertThat(run(band, greedy(), 0, 200_000).metric("reward")).isCloseTo(band.optimum(1), within(0.005));
    }

    @Property(tries = 8, seed = "1")
    void theRestlessOptimumIsReachedAndNeverBeaten(@ForAll long seed, @ForAll boolean penalised) {
        var random = new SplittableRandom(seed);
        Band band = ownChannel(Stream.generate(
                                () -> new MarkovChannel(random.nextDouble(0.1, 0.9), random.nextDouble(0.1, 0.9)))
                        .limit(random.nextInt(1, 4))
                        .toList())
                .users(new Link(0, 0, 0, 10))
                .reward(Reward.threshold(penalised ? 1 : 0, 1, 0, 8));
        double best = band.optimum(1);
        assertThat(run(band, optimum(), 0, 50_000).metric("reward")).isCloseTo(best, within(0.025));
        assertThat(run(band, whittle(), 0, 50_000).metric("reward")).isLessThan(best + 0.025);
        assertThat(best).isLessThanOrEqualTo(band.set("scope", "band").optimum(1) + 1e-5);
    }

    @Test
    void learnersNearTheOptimumOnTheirOwnChannel() {
        Band switching = file("switching").set("channels", 8);
        assertThat(run(switching, dqn(), 200_000, 20_000).metric("reward")).isGreaterThan(0.96 * 0.9);
        assertThat(run(file("restless"), drqn(), 200_000, 50_000).metric("reward"))
                .isGreaterThan(0.95 * 0.7361);
    }

    /** The means and standard errors are those of SMPyBandits, commit 012fc13. */
    @ParameterizedTest
    @CsvSource({"ucb, 1, 264, 4", "thompson, 1, 41, 3", "mctopm, 3, 224, 11", "mctopm, 6, 339, 23"})
    void regretAgreesWithSmPyBandits(String method, int users, double mean, double error) {
        double[] regrets = Experiment.on(file("bandits").users(users))
                .seeds(20)
                .slots(5000)
                .evalSlots(0)
                .run(method)
                .values(method, "regret");
        double own = Arrays.stream(regrets).average().orElseThrow();
        double variance =
                Arrays.stream(regrets).map(each -> (each - own) * (each - own)).sum() / 19;
        assertThat(own).isCloseTo(mean, within(3 * Math.sqrt(error * error + variance / 20)));
    }

    @Test
    void regretCountsTrainingSlotsAndNothingForASharedChannel() {
        Band band = file("bandits");
        assertThat(run(band, ALWAYS_SENDS, 100, 50).metric("regret")).isCloseTo(100 * 2.4, within(1e-9));
        Strategy apart = policy("apart", seen -> seen.send(seen.user(), 0));
        assertThat(run(band, apart, 100, 50).metric("regret")).isCloseTo(100 * (2.4 - 0.6), within(1e-9));
        assertThat(run(band, optimum(), 100, 50).metric("regret")).isCloseTo(0, within(1e-9));
        assertThat(run(band.jammer(1, 1), apart, 100, 50).metrics()).doesNotContainKey("regret");
    }

    @Test
    void anOnlineRunIsMeasuredAsAWhole() {
        Outcome online = run(file("bandits"), random(), 1000, 0);
        assertThat(online.metric("reward"))
                .isEqualTo(run(file("bandits"), random(), 0, 1000).metric("reward"));
        assertThat(online.curves()).containsKeys("regret", "reward", "user_reward");
        assertThatThrownBy(() -> run(file("bandits"), random(), 0, 0)).hasMessageContaining("evalSlots is 0");
    }

    @ParameterizedTest
    @CsvSource({"0.3, 0.6", "0.05, 0.4", "0.7, 0.9"})
    void aQueueAgreesWithItsClosedForms(double arrivals, double idle) {
        Band band = Band.of(List.of(new MarkovChannel(idle, 1 - idle)))
                .reward(Reward.ack())
                .traffic(arrivals, 1000);
        Outcome outcome = run(band, ALWAYS_SENDS, 0, 500_000);
        double delay = (1 - arrivals) / (idle - arrivals);
        double age = delay + 1 / arrivals - 1 - arrivals / (idle * idle) + arrivals / idle;
        assertThat(outcome.metric("delay")).isCloseTo(delay, withinPercentage(2));
        assertThat(outcome.metric("age")).isCloseTo(age, withinPercentage(2));
        assertThat(outcome.metric("dropped")).isZero();
    }

    /** With an arrival in every slot, the buffer is always full: by Little's law a packet waits B/μ slots. */
    @ParameterizedTest
    @CsvSource({"1", "100"})
    void aFullBufferDropsWhatTheChannelCannotCarry(int packets) {
        Outcome outcome = run(file("queue").traffic(1, packets), ALWAYS_SENDS, 1000, 100_000);
        assertThat(outcome.metric("dropped")).isCloseTo(0.4, within(0.01));
        assertThat(outcome.metric("delay")).isCloseTo(packets / 0.6, withinPercentage(2));
    }

    @Test
    void waterFilling() {
        Band band = file("water-filling");
        assertThat(band.optimum(1)).isCloseTo(0.536, within(5e-4));
        assertThat(band.set("ownGain", false).optimum(1)).isCloseTo(0.373, within(5e-4));
        Strategy byHand =
                policy("by hand", seen -> seen.sendAt(0, Math.max(0, 1 / (0.05 * Math.log(2)) - 1 / seen.gainPerMw())));
        assertThat(run(band, byHand, 0, 100_000).metric("reward")).isCloseTo(0.536, within(0.008));
        assertThat(run(band, bestFixed(), 0, 100_000).metric("reward")).isCloseTo(0.373, within(0.012));
    }

    @Test
    void thePowerOptimumIsReachedOnBusyChannelsAndListedPowers() {
        Band band = file("water-filling").set("channels", Roster.drawn(3)).set("collisionPenalty", 1);
        for (Band each : List.of(band, band.ricianFading(3).powerRangeMw(5, 12), band.powersMw(3, 30))) {
            assertThat(run(each, optimum(), 0, 60_000).metric("reward")).isCloseTo(each.optimum(1), within(0.012));
        }
    }

    @Test
    void anObservationHasTheOwnChannelTheGainAndTheQueueAndNoMore() {
        Band band = ownChannel(List.of(new MarkovChannel(0, 1), new MarkovChannel(1, 0), new MarkovChannel(1, 0)))
                .users(3)
                .traffic(1, 5)
                .set("ownGain", true);
        var env = band.environment(1);
        env.step(1, 2, 0);
        assertThat(env.observation(0)).startsWith(1, 0, 0, 0, 0, 0, 0.5f, 2 / 3f);
        assertThat(env.observation(1)).startsWith(0, 0, 0, 0, 1, 0, 0.5f, 1 / 2f);
        assertThat(env.observation(2)).startsWith(0, 0, 0, 0, 0, 0, 0.5f, 2 / 3f);
        env.step(3, 3, 2);
        assertThat(List.of(env.reward(0), env.reward(1), env.reward(2))).containsExactly(0.0, 0.0, 1.0);
        assertThat(env.observation(0)).startsWith(0, 0, 0, 0, 0, 1);
    }

    private record Peeking() implements PerUserStrategy {
        @Override
        public String name() {
            return "peeking";
        }

        @Override
        public Agent<LocalView> agent(AgentContext user) {
            BandEnvironment air = user.capability(BandEnvironment.class);
            return seen -> air.busy(0) ? 2 : 1;
        }
    }

    @Test
    void theContractCatchesAMethodThatSeesBeyondItsScope() {
        assertThatThrownBy(() -> Contract.check(file("restless"), new Peeking()))
                .hasMessageStartingWith("peeking sees beyond its scope");
        for (Strategy method : List.of(greedy(), whittle(), aloha(), ucb(), thompson(), mctopm(), dqn())) {
            assertThat(Contract.check(file("restless").users(2).jammer(2, 1).traffic(0.4, 3), method))
                    .contains("keeps the contract");
        }
        assertThat(Contract.check(file("switching"), optimum())).contains("keeps the contract");
    }

    @Property(tries = 25, seed = "3")
    void optionsCombine(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        Band band = Bands.tiny(seed);
        band = random.nextBoolean() ? band.ownChannelSensing() : band;
        band = random.nextBoolean() ? band.traffic(0.3, 4) : band;
        band = random.nextBoolean() ? band.powerRangeMw(0, 50) : band;
        band = random.nextBoolean() ? band.reward(Reward.ack()) : band;
        band = random.nextBoolean() ? band.rayleighFading().set("ownGain", true) : band;
        band = random.nextInt(3) == 0 ? band.jammer(1, 1).sensingErrors(0.1, 0.1) : band;
        band = random.nextInt(3) == 0 ? band.primary(PrimaryModel.hopping(1, 1, 0.8)) : band;
        for (Strategy method :
                List.of(random(), greedy(), whittle(), aloha(), bestFixed(), ucb(), thompson(), mctopm())) {
            assertThat(run(band, method, 200, 200).metric("reward")).isFinite();
        }
    }

    @Test
    void whatDoesNotCombineIsRefusedWithTheReason() {
        Band restless = file("restless");
        Band range = file("water-filling");
        assertThatThrownBy(() -> restless.sensedPerSlot(1)).hasMessageContaining("own-channel");
        assertThatThrownBy(() -> run(restless, myopic(), 9, 9)).hasMessageContaining("own-channel hides");
        assertThatThrownBy(() -> run(restless, team(), 9, 9)).hasMessageContaining("own-channel hides");
        assertThatThrownBy(() -> run(file("queue"), optimum(), 9, 9)).hasMessageContaining("not known for queues");
        assertThatThrownBy(() -> run(range, dqn(), 9, 9)).hasMessageContaining("powerRangeMw");
        assertThatThrownBy(() -> range.environment(1).step(1)).hasMessageContaining("step(actions, powersMw)");
        assertThatThrownBy(() -> run(range, policy("loud", seen -> seen.sendAt(0, 101)), 9, 9))
                .hasMessageContaining("is 101; it must be from 0 to 100");
        assertThatThrownBy(() -> run(restless, policy("nosy", seen -> (int) seen.gainPerMw()), 9, 9))
                .hasMessageContaining("ownGain");
        assertThat(Stream.of(restless.users(2), restless.activeRate(0.5), restless.jammer(1, 1), range.users(2)))
                .allMatch(band -> Double.isNaN(band.optimum(1)));
    }
}
