package fallow.sharing;

import static fallow.sharing.Methods.policy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.Loop;
import fallow.experiment.Budget;
import fallow.experiment.Job;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.learn.Contract;
import fallow.learn.ForwardingAgent;
import fallow.learn.Strategy;
import fallow.learn.Wrapper;
import fallow.measurement.Occupancy;
import fallow.sharing.baseline.Baseline;
import fallow.sharing.simulation.BandEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How often the owners are hit, and the limit on it. */
class OwnersTest {
    private static final MarkovChannel HALF = new MarkovChannel(0.9, 0.9);
    private static final Strategy FIRST_CHANNEL = policy("first", seen -> seen.send(0, 0));

    @Test
    void aSlotIsOneHitHoweverManySent() {
        Outcome outcome = Bands.run(Bands.oneUser(HALF, HALF).users(2).activeRate(0.5), FIRST_CHANNEL, 1000, 100_000);
        assertThat(outcome.metric("owner_hit")).isCloseTo(0.75, within(0.01));
        assertThat(outcome.curves().get("owner_hits").y()).containsExactly(outcome.metric("owner_hit"), 0.0);
        assertThat(outcome.curves().get("owner_hit").y()).hasSize(100);
    }

    @Test
    void theBestRuleHitsTheWorstOwnerAsAnIndependentProgramSays() {
        assertThat(Bands.run(Bands.file("single-user"), Methods.optimum(), 0, 400_000)
                        .metric("owner_hit"))
                .isCloseTo(0.475, within(0.008));
    }

    @Test
    void aRecordingIsCountedExactlyAndAJammerIsNoOwner() {
        // Of the last 20 slots, channel 0 is busy in 10, and the user sends in the first 4 slots.
        Occupancy recorded = Occupancy.of(
                40, 2, (slot, channel) -> channel == 0 && slot % 2 == 0 ? Occupancy.State.BUSY : Occupancy.State.IDLE);
        Strategy early = policy("early", seen -> seen.slot() < 4 ? seen.send(0, 0) : seen.send(1, 0));
        assertThat(Bands.run(Band.replay(recorded, 0.5).jammer(1, 2), early, 0, 20)
                        .curves()
                        .get("owner_hits")
                        .y())
                .containsExactly(0.2, 0.0);
    }

    @Test
    void anAccountEarnsLateIsCappedAndStartsAgainInTheEvaluation() {
        Band band = Bands.oneUser(new MarkovChannel(0, 1)).ownerLimit(0.1);
        var environment = band.environment(1, Bands.budget(200, 100));
        List<Integer> hitSlots = new ArrayList<>();
        while (!environment.cut()) {
            boolean sends = environment.slot() < 70 || environment.slot() >= 200;
            environment.step(sends ? 1 : 0);
            if (environment.channelOf(0) == 0) {
                hitSlots.add(environment.slot());
            } else {
                assertThat(environment.lastAction(0)).isEqualTo(Observation.SILENT);
            }
            if (environment.slot() == 199) {
                assertThat(environment.credit(0)).isEqualTo(10);
            }
        }
        // The tenth earning, that of slot 10, is posted at the end of slot 60.
        assertThat(hitSlots).containsExactly(1, 61, 201, 261, 271, 281, 291);
    }

    @Property(tries = 60, seed = "1")
    void noMethodHitsAnOwnerBeyondTheLimit(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        double limit = List.of(0.0, 0.01, 0.05, 0.3, 1.0).get(random.nextInt(5));
        Band band = anyBand(random).ownerLimit(limit);
        Budget budget = Bands.budget(600, 400);
        List<Strategy> methods = new ArrayList<>(new SharingKind().ownMethods());
        methods.addAll(List.of(FIRST_CHANNEL, Methods.random()));
        methods.addAll(
                band.powerRangeMw().isPresent() ? List.of(Methods.ddpg()) : List.of(Methods.dqn(), Methods.ppo()));
        for (Strategy method : methods) {
            if (runsOn(band, method, budget)) {
                try (Loop loop = method.start(band, new RunContext(seed, budget, Progress.NONE))) {
                    assertKeptUntil(loop, loop.environment().schedule().trainingSlots(), limit);
                    assertKeptUntil(loop, loop.environment().schedule().slots(), limit);
                }
            }
        }
    }

    private static Band anyBand(SplittableRandom random) {
        Band band = Bands.tiny(random.nextLong());
        band = switch (random.nextInt(4)) {
            case 0 ->
                Band.replay(
                                Occupancy.of(
                                        900,
                                        3,
                                        (slot, channel) -> List.of(Occupancy.State.values())
                                                .get(random.nextInt(3))),
                                0.5)
                        .users(2);
            case 1 -> band.primary(PrimaryModel.periodic(120, 70));
            default -> band;
        };
        band = switch (random.nextInt(4)) {
            case 0 -> band.ownChannelSensing();
            case 1 -> band.sensedPerSlot(1);
            default -> band;
        };
        band = random.nextInt(3) == 0 ? band.sensingErrors(0.5, 0.1) : band;
        band = random.nextInt(4) == 0 ? band.traffic(0.3, 4) : band;
        band = random.nextInt(4) == 0 ? band.jammer(3, 1).rayleighFading() : band;
        return random.nextInt(4) == 0 ? band.powerRangeMw(0, 50) : band;
    }

    private static boolean runsOn(Band band, Strategy method, Budget budget) {
        if (method instanceof Baseline && !List.of("optimum", "myopic").contains(method.name())) {
            return true;
        }
        try {
            new Job<>(band, method, 1, budget).check();
            return true;
        } catch (BadInputException refused) {
            return false;
        }
    }

    /** Counts for itself, and looks after every slot. */
    private static void assertKeptUntil(Loop loop, long lastSlot, double limit) {
        var air = (BandEnvironment) loop.environment();
        int[] busy = new int[air.drawn().size.channels()];
        int[] hits = new int[busy.length];
        double mostBeyond = 0;
        while (air.slot() < lastSlot) {
            loop.step();
            for (int channel = 0; channel < busy.length; channel++) {
                int each = channel;
                boolean sent = IntStream.range(0, air.users()).anyMatch(user -> air.channelOf(user) == each);
                busy[channel] += air.busy(channel) ? 1 : 0;
                hits[channel] += air.busy(channel) && sent ? 1 : 0;
                mostBeyond = Math.max(mostBeyond, hits[channel] - limit * busy[channel]);
            }
        }
        assertThat(mostBeyond).isLessThanOrEqualTo(1);
    }

    @Test
    void baselinesChooseAmongTheOpenChannels() {
        Band sensed = Band.markov(4).users(3).ownerLimit(0.05);
        for (Band band : List.of(sensed, sensed.ownChannelSensing(), sensed.users(12))) {
            for (Strategy method : new SharingKind().ownMethods()) {
                if (runsOn(band, method, Bands.budget(1000, 1000))) {
                    Outcome outcome = Bands.run(band, new Strict(method), 1000, 1000);
                    assertThat(outcome.metric("owner_hit")).as(method.name()).isPositive();
                }
            }
        }
    }

    /** Fails if its agents ask for a closed channel. */
    private record Strict(Strategy inner) implements Wrapper {
        @Override
        public List<? extends Agent<?>> agents(List<AgentContext> users) {
            var environment = users.get(0).capability(BandEnvironment.class);
            return inner.agents(users).stream()
                    .map(agent -> checked(agent, environment))
                    .toList();
        }

        private static <V extends LocalView> Agent<V> checked(Agent<V> agent, BandEnvironment environment) {
            return new ForwardingAgent<>(agent) {
                @Override
                public int act(V seen) {
                    int action = super.act(seen);
                    assertThat(environment.allowed(seen.user(), action)).isTrue();
                    return action;
                }
            };
        }
    }

    @Test
    void creditsDoNotBreakTheContractOnOnesOwnChannel() {
        assertThat(Contract.check(Bands.file("restless").ownerLimit(0.1), Methods.paced()))
                .contains("keeps the contract");
    }

    /** The values come from an independent program. */
    @ParameterizedTest
    @CsvSource({
        "single-user, 0.1, 28.4045",
        "single-user, 0.05, 26.3156",
        "single-user, 0.01, 5.2631",
        "four-users, 0.1, 14.3992",
        "four-users, 0.05, 9.3038",
        "four-users, 0.01, 2.2030"
    })
    void theOptimumIsExactAndPacedComesNear(String name, double limit, double optimum) {
        Band band = Bands.file(name).ownerLimit(limit);
        assertThat(band.optimum(1)).isCloseTo(optimum, within(5.1e-5));
        assertThat(Bands.run(band, Methods.paced(), 50_000, 600_000).metric("reward"))
                .isBetween(0.97 * optimum, 1.03 * optimum);
    }

    @Property(tries = 40, seed = "2")
    void theOptimumEqualsTheWholeLinearProgram(@ForAll long seed) {
        Band band = Bands.tiny(seed);
        double limit = Math.pow(new SplittableRandom(seed).nextDouble(), 3);
        assertThat(band.ownerLimit(limit).optimum(1))
                .isCloseTo(new Enumeration(band).optimumWithin(limit), within(1e-6));
        assertThat(band.ownerLimit(1).optimum(1)).isCloseTo(band.optimum(1), within(1e-6));
        assertThat(band.ownerLimit(0).optimum(1)).isCloseTo(0, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.01, 1.01, 5, Double.NaN})
    void aLimitOutsideZeroToOneIsRefused(double limit) {
        assertThatThrownBy(() -> Band.markov(2).ownerLimit(limit))
                .hasMessageContainingAll("ownerLimit", "must be from 0 to 1");
    }
}
