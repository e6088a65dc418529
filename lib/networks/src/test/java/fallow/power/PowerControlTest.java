package fallow.power;

import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.mix;
import static fallow.learn.Learners.team;
import static fallow.power.PowerControl.fullPower;
import static fallow.power.PowerControl.wmmse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.learn.Contract;
import fallow.learn.Strategy;
import fallow.learn.TrainedAgents;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PowerControlTest {
    private static final PowerControl NET = PowerControl.of(10, 20);

    private static double rate(PowerControl net, Strategy method, int slots) {
        return method.run(
                        net, new RunContext(1, new Budget(Optional.empty(), Optional.of(slots), false), Progress.NONE))
                .metric("rate");
    }

    /** From an independent simulation, whose standard errors are 0.01 to 0.02. Short episodes give many drops cheaply. */
    @ParameterizedTest
    @CsvSource({"10, 20, 2.30, 2.17, 0.66", "20, 40, 2.08, 1.97, 0.60", "20, 100, 1.23, 1.16, 0.17"})
    void theBaselinesHaveTheKnownRates(int cells, int links, double central, double late, double full) {
        PowerControl net = PowerControl.of(cells, links).set("episodeSlots", 1);
        assertThat(rate(net, wmmse(), 800)).isCloseTo(central, within(0.05));
        assertThat(rate(net, new Wmmse(1), 800)).isCloseTo(late, within(0.05));
        assertThat(rate(net, fullPower(), 800)).isCloseTo(full, within(0.03));
    }

    @Test
    void aTeamThatTrainedOnFewLinksNearsWmmseOnMany(@TempDir Path folder) {
        team().train(NET, 1, 10_000).save(folder.resolve("team.json"));
        TrainedAgents agents = TrainedAgents.load(folder.resolve("team.json"));
        assertThat(rate(NET, agents, 2000) / rate(NET, wmmse(), 2000)).isGreaterThan(0.97);
        PowerControl larger = PowerControl.of(20, 60);
        assertThat(rate(larger, agents, 1000) / rate(larger, wmmse(), 1000)).isGreaterThan(0.93);
    }

    /** Against the definition, with one logarithm for each link. More than 64 links need several products. */
    @Test
    void effectsAndRewardsAreDifferencesOfTheSumOfRates() {
        var random = new SplittableRandom(1);
        for (int links : new int[] {1, 3, 150}) {
            var drop = new Drop(PowerControl.of(4, links), random);
            int[] actions = random.ints(links, 0, PowerControl.ACTIONS).toArray();
            double[] rewards = new double[links];
            drop.step(actions, rewards);
            double[] ones = DoubleStream.generate(() -> 1).limit(links).toArray();
            for (int link = 0; link < links; link += 37) {
                double[] weights = link % 2 == 0
                        ? ones
                        : random.ints(links, 1, 3).asDoubleStream().toArray();
                var effects = new float[PowerControl.ACTIONS];
                drop.writeEffects(link, weights, effects);
                for (int action = 0; action < effects.length; action++) {
                    assertThat((double) effects[action])
                            .isCloseTo(sum(drop, link, action, weights) - sum(drop, link, 0, weights), within(1e-4));
                }
                assertThat(rewards[link])
                        .isCloseTo(sum(drop, link, actions[link], ones) - sum(drop, link, 0, ones), within(1e-4));
            }
        }
    }

    private static double sum(Drop drop, int link, int action, double[] weights) {
        double[] powers = drop.last.powers.clone();
        powers[link] = Drop.LEVELS[action];
        double sum = 0;
        for (int receiver = 0; receiver < powers.length; receiver++) {
            double disturbance = 1;
            for (int sender = 0; sender < powers.length; sender++) {
                disturbance += sender == receiver ? 0 : drop.last.gains.between(sender, receiver) * powers[sender];
            }
            double sinr = drop.last.gains.own(receiver) * powers[receiver] / disturbance;
            sum += weights[receiver] * Math.log(1 + Math.min(1000, sinr)) / Math.log(2);
        }
        return sum;
    }

    @Test
    void aLinkObservesItsLoudestInterferersInOrder() {
        var drop = new Drop(NET, new SplittableRandom(1));
        var state = new float[Observations.SIZE];
        drop.writeState(3, state);
        double[] received = IntStream.range(0, 20)
                .filter(other -> other != 3)
                .mapToDouble(other -> drop.last.gains.between(other, 3))
                .sorted()
                .toArray();
        for (int rank = 0; rank < Observations.NEIGHBOURS; rank++) {
            assertThat((double) state[4 + rank]).isCloseTo(Math.log10(1 + received[18 - rank]) / 4, within(1e-5));
        }
        assertThat((double) state[1]).isCloseTo(Math.log10(1 + drop.coming.own(3)) / 4, within(1e-5));
    }

    @Test
    void theQuickLogarithmAndPowerAreRightToAFloatsPrecision() {
        new SplittableRandom(1).doubles(2000, -100, 100).forEach(x -> {
            assertThat(Binary.exp2((float) x) / Math.pow(2, (float) x)).isCloseTo(1, within(5e-6));
            assertThat(Binary.log2(Math.pow(2, 9 * x))).isCloseTo(9 * x, within(1e-6));
        });
    }

    @Test
    void aDeviceThatLeavesItsCellIsHandedOverAfterASecond() {
        var cells = new Cells(7);
        var devices = new Devices(cells, 30, 100, new SplittableRandom(1));
        Gains gains = Gains.blank(7, 30);
        devices.writeGains(gains);
        int[] away = new int[30];
        int handovers = 0;
        for (int slot = 0; slot < 1000; slot++) {
            int[] before = gains.serving().clone();
            devices.move();
            devices.writeGains(gains);
            for (int link = 0; link < away.length; link++) {
                int standsIn = cells.at(
                        devices.position(link).xMetres(), devices.position(link).yMetres(), 0);
                away[link] = standsIn == before[link] ? 0 : away[link] + 1;
                assertThat(gains.serving()[link])
                        .isEqualTo(away[link] == 50 ? standsIn : before[link])
                        .isNotEqualTo(Cells.NONE);
                handovers += away[link] / 50;
                away[link] %= 50;
            }
        }
        assertThat(handovers).isGreaterThan(10);
    }

    @Test
    void itKeepsTheContractAndRefusesWhatIsTooLarge() {
        PowerControl small = PowerControl.of(2, 3);
        for (Strategy method : List.of(wmmse(), dqn(), mix(wmmse(), team(), team()))) {
            assertThat(Contract.check(small, method)).contains("keeps the contract");
        }
        assertThatThrownBy(() -> PowerControl.of(10, 5001)).hasMessageContaining("links");
    }
}
