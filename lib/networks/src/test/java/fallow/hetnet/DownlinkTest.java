package fallow.hetnet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.env.Environment;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.experiment.Scenarios;
import fallow.radio.Decibels;
import fallow.radio.Position;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownlinkTest {
    private static final Hetnet SMALL = Hetnet.threeTier()
            .channels(2)
            .sites(new Sites(
                    List.of(new Position(0, 0)),
                    List.of(new Position(250, 0)),
                    List.of(new Position(0, 300)),
                    List.of(new Position(100, 0), new Position(280, 40), new Position(0, 310), new Position(0, 400))));

    private final Downlink downlink = new Downlink(new Deployment(SMALL, RunContext.of(1)), RunContext.of(1));

    private void play(int... stationsAndChannels) {
        for (int user = 0; 2 * user < stationsAndChannels.length; user++) {
            downlink.request(user, stationsAndChannels[2 * user], stationsAndChannels[2 * user + 1]);
        }
        downlink.step();
    }

    private double[] sinrsDb() {
        return IntStream.range(0, 4)
                .mapToDouble(user -> Decibels.fromLinear(downlink.sinr(user)))
                .toArray();
    }

    private double[] rewards() {
        return IntStream.range(0, 4).mapToDouble(downlink::reward).toArray();
    }

    /** The values come from the equations alone, in Python. */
    @Test
    void sinrAndRewardMatchACaseWorkedOutApart() {
        play(0, 0, 1, 0, 2, 0, 0, 1);
        assertThat(sinrsDb()).containsExactly(new double[] {14.483059, 18.127081, 46.490917, 23.364875}, within(1e-6));
        assertThat(rewards())
                .containsExactly(new double[] {0.43254964, 0.54343504, 1.38990826, 0.69414486}, within(1e-8));
        play(0, 1, 1, 0, 2, 0, 0, 0);
        assertThat(sinrsDb()).containsExactly(new double[] {47.447275, 18.127081, 46.490917, -21.084306}, within(1e-6));
        assertThat(rewards()).containsExactly(new double[] {1.41355026, 0.54343504, 1.38990826, -0.001}, within(1e-8));
        assertThat(downlink.satisfied).containsExactly(1, 1, 1, 0);
    }

    @Test
    void usersStartOnTheStrongestStation() {
        assertThat(IntStream.range(0, 4)
                        .map(user -> downlink.link(user).orElseThrow().station()))
                .containsExactly(0, 1, 2, 0);
    }

    @Test
    void aHolderKeepsItsLinkAndNewcomersHaveEqualChances() {
        int firstWins = 0;
        for (int round = 0; round < 1000; round++) {
            play();
            play(0, 1, 0, 1);
            int winner = downlink.link(0).isPresent() ? 0 : 1;
            firstWins += 1 - winner;
            play(0, 1, 0, 1, 0, 1);
            assertThat(IntStream.range(0, 4).filter(user -> downlink.link(user).isPresent()))
                    .containsExactly(winner);
            assertThat(downlink.reward(1 - winner)).isEqualTo(-0.001);
        }
        assertThat(firstWins).isBetween(450, 550);
    }

    @Test
    void usersAreUniformOverOverlappingCellsAndMoreOfThemMoveNoOther() {
        Hetnet net = Hetnet.threeTier().set("macroSpacingMetres", 500).users(2000);
        Sites sites = Sites.drawn(net, RunContext.of(1));
        long inBoth = sites.usersAt().stream()
                .filter(user -> sites.macroAt().stream().allMatch(macro -> macro.metresTo(user) <= 500))
                .count();
        double lens = 2 * Math.PI / 3 - Math.sqrt(3) / 2;
        assertThat(inBoth / 2000.0).isCloseTo(lens / (2 * Math.PI - lens), within(0.03));
        assertThat(Sites.drawn(net.users(5), RunContext.of(1)).usersAt())
                .isEqualTo(sites.usersAt().subList(0, 5));
    }

    @Test
    void savesAndLoadsEqual(@TempDir Path folder) {
        for (Hetnet net : List.of(SMALL, Hetnet.threeTier().set("picoTier.powerDbm", 33))) {
            net.save(folder.resolve("net.json"));
            assertThat(Scenarios.load(folder.resolve("net.json"))).isEqualTo(net);
        }
    }

    @Test
    void badInputIsNamed() {
        assertThatThrownBy(() -> SMALL.users(5)).hasMessageContaining("users is 5; it must be 4");
        assertThatThrownBy(() -> SMALL.set("macroTier.radiusMetres", 350)).hasMessageContaining("usersAt[3]");
        assertThatThrownBy(() -> downlink.request(0, 2, 0)).hasMessageContaining("one that covers it: [0]");
        assertThatThrownBy(() -> downlink.request(0, 0, 2)).hasMessageContaining("from 0 to 1");
    }

    @Property(tries = 20, seed = "1")
    void actionsStandForEachLinkInRangeOnce(@ForAll @IntRange(max = 1000) int seed) {
        Hetnet net = Hetnet.threeTier().users(1).channels(3).set("picoTier.radiusMetres", 400);
        var environment = new HetnetEnvironment(net, seed, Budget.standard());
        Spaces spaces = environment.spaces(0);
        Set<StationChannel> links = new HashSet<>();
        for (int action = 0; action < spaces.actions(); action++) {
            environment.step(action);
            Optional<StationChannel> link = environment.downlink.link(0);
            assertThat(link.isPresent()).isEqualTo(action < spaces.allowedActions());
            if (link.isPresent()) {
                links.add(link.get());
                environment.downlink.request(0, link.get().station(), link.get().channel());
                assertThat(environment.requested(0)).isEqualTo(action);
            }
        }
        assertThat(links)
                .hasSize(3 * environment.downlink.deployment().covering(0).size());
    }

    @Property(tries = 20, seed = "2")
    void aTeamsEffectsEqualReplayingTheSlot(@ForAll @IntRange(max = 1000) int seed) {
        Hetnet net = Hetnet.threeTier().users(6).channels(2).set("picoTier.radiusMetres", 400);
        var environment = new HetnetEnvironment(net, seed, Budget.standard());
        var random = new SplittableRandom(seed);
        int[] actions = IntStream.range(0, 6)
                .map(user -> random.nextInt(environment.spaces(user).allowedActions()))
                .toArray();
        environment.step(actions);
        var effects = new float[environment.spaces(0).allowedActions()];
        environment.writeEffects(0, new double[] {1, 1, 1, 1, 1, 1}, effects);
        Arrays.setAll(
                actions,
                user -> user > 0 && environment.downlink.link(user).isPresent()
                        ? actions[user]
                        : Environment.NO_ACTION);
        environment.step(actions);
        double without = environment.sumOfRewards();
        for (actions[0] = 0; actions[0] < effects.length; actions[0]++) {
            environment.step(actions);
            assertThat((double) effects[actions[0]]).isCloseTo(environment.sumOfRewards() - without, within(1e-5));
        }
    }
}
