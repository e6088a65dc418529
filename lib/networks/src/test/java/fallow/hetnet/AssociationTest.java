package fallow.hetnet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Experiment;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.learn.Strategy;
import java.util.List;
import org.junit.jupiter.api.Test;

class AssociationTest {
    private static final Hetnet ONE_CELL =
            Hetnet.threeTier().macro(1).pico(0).femto(0).users(6).channels(4);

    private static double satisfied(Strategy method, Hetnet net) {
        return method.run(net, RunContext.of(1)).metric("satisfied");
    }

    @Test
    void centralAndDecentralisedMethodsInOneListEachGiveASnapshot() {
        for (var method : List.of(Association.maxRsrp(), Association.random())) {
            assertThat(method.snapshot(ONE_CELL, 1).users()).hasSize(6);
        }
    }

    @Test
    void inOneCellTheBaselinesServeAsManyAsTheyFillChannels() {
        assertThat(satisfied(Association.maxRsrp(), ONE_CELL)).isCloseTo(4.0 / 6, within(1e-12));
        assertThat(satisfied(Association.maxRsrp(), ONE_CELL.users(3))).isOne();
        assertThat(satisfied(Association.random(), ONE_CELL)).isCloseTo(4 * (1 - Math.pow(0.75, 6)) / 6, within(0.015));
    }

    @Test
    void aRuleOfTheUsersOwnSettlesOnFreeChannels() {
        Strategy hop = Association.policy(
                "hop",
                (view, random) -> view.link()
                        .orElse(new StationChannel(view.stations().get(0), random.nextInt(view.channels()))));
        assertThat(satisfied(hop, ONE_CELL.users(4))).isOne();
    }

    @Test
    void doubleDqnComesCloseToTheCentralSearch() {
        Hetnet net = Hetnet.threeTier();
        RunContext run = RunContext.of(1);
        Outcome learnt = Association.ddqn().run(net, run);
        assertThat(learnt.metric("utility"))
                .isGreaterThan(0.9 * Association.central().run(net, run).metric("utility"))
                .isGreaterThan(Association.maxRsrp().run(net, run).metric("utility"));
        assertThat(learnt.metric("satisfied")).isGreaterThan(0.9);
    }

    @Test
    void aTeamComesCloseToTheCentralSearchInACrowd() {
        Hetnet net = Hetnet.threeTier().users(120);
        RunContext run = RunContext.of(2);
        assertThat(Association.team().run(net, run).metric("utility"))
                .isGreaterThan(0.9 * Association.central().run(net, run).metric("utility"));
    }

    @Test
    void aTeamLearnsAlikeInAnyCurrency() {
        Hetnet net = Hetnet.threeTier().channels(4);
        Hetnet inCents =
                net.set("profitPerMbps", 32).set("powerPricePerWatt", 0.032).set("actionCost", 0.064);
        assertThat(Association.team().run(inCents, RunContext.of(1)).metric("utility") / 64)
                .isCloseTo(Association.team().run(net, RunContext.of(1)).metric("utility"), within(1e-6));
    }

    @Test
    void everyMethodRepeatsItselfWhateverTheThreads() {
        var experiment = Experiment.on(Hetnet.threeTier().users(5).channels(2))
                .seeds(2)
                .slots(200)
                .evalSlots(20);
        var methods = new HetnetKind()
                .methods().stream()
                        .filter(method -> !method.name().equals("ddpg"))
                        .toList();
        assertThat(experiment
                        .threads(1)
                        .run(methods)
                        .table()
                        .numberColumn("utility")
                        .asDoubleArray())
                .containsExactly(experiment
                        .threads(2)
                        .run(methods)
                        .table()
                        .numberColumn("utility")
                        .asDoubleArray());
    }

    @Test
    void theMapShowsTheAssignmentThatWasMeasured() {
        HetnetSnapshot slot = Association.central().snapshot(ONE_CELL, 1);
        assertThat(slot.users().stream()
                                .mapToDouble(HetnetSnapshot.User::reward)
                                .sum()
                        / 6)
                .isCloseTo(Association.central().run(ONE_CELL, RunContext.of(1)).metric("utility"), within(1e-9));
        assertThat(HetnetPlots.map(slot).toString()).contains("4 of 6 satisfied");
    }

    @Test
    void learnersTooLargeForMemoryAreRefusedBeforeTheyStart() {
        var crowd = Experiment.on(Hetnet.threeTier().users(2000));
        assertThatThrownBy(() -> crowd.run("ddqn")).hasMessageContaining("MB, and Java may use");
        assertThatThrownBy(() -> crowd.run("q-learning")).hasMessageContaining("MB, and Java may use");
    }
}
