package fallow.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.learn.Contract;
import fallow.learn.Learners;
import fallow.learn.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NeighboursTest {
    private static final Contention NET = Contention.of(1, 1)
            .episodeSlots(1000)
            .objective(AccessObjective.SUM_RATE)
            .neighbours(Neighbour.tdma(10, 1, 4), Neighbour.aloha(0.2));

    private static double throughput(Contention net, Strategy method, int slots) {
        var budget = new Budget(Optional.of(slots), Optional.of(50_000), false);
        return method.run(net, new RunContext(1, budget, Progress.NONE)).metric("throughput");
    }

    @Test
    void theOptimumIsTheClosedForm() {
        assertThat(Coexistence.bestThroughput(NET)).isCloseTo(0.8, within(1e-12));
        // s = 1/4, a = 0.3·0.4 and b = 0.7·0.4 + 0.3·0.6.
        Contention eager = NET.neighbours(Neighbour.tdma(4, 0), Neighbour.aloha(0.7), Neighbour.aloha(0.6));
        assertThat(Coexistence.bestThroughput(eager)).isCloseTo(0.25 * 0.12 + 0.75 * 0.46, within(1e-12));
        // Of six slots, the two frames meet in one.
        Contention twoFrames = NET.neighbours(Neighbour.tdma(2, 0), Neighbour.tdma(3, 0));
        assertThat(Coexistence.bestThroughput(twoFrames)).isCloseTo(5 / 6.0, within(1e-12));
        // The user has the second channel, and the neighbours keep the first.
        assertThat(Coexistence.bestThroughput(NET.channels(2)))
                .isCloseTo((1 + 0.2 * 0.8 + 0.8 * 0.2) / 2, within(1e-12));
    }

    @Test
    void throughputCountsEveryonesPackets() {
        Access knowing =
                Access.policy("knowing", (view, random) -> List.of(1, 4).contains(view.slot() % 10) ? 0 : 1);
        assertThat(throughput(NET, knowing, 0)).isCloseTo(0.8, within(0.006));
        assertThat(throughput(NET, Access.aloha(), 0)).isCloseTo(0.64, within(0.006));
        assertThat(throughput(NET, Learners.dqn(), 100_000)).isGreaterThan(0.95 * 0.8);
    }

    @Test
    void onlyASilentUserHears() {
        Contention net = NET.episodeSlots(5).neighbours(Neighbour.tdma(4, 1, 2), Neighbour.tdma(4, 2));
        List<String> heard = new ArrayList<>();
        Access listening = Access.policy("listening", (view, random) -> {
            heard.add(view.heard().toString());
            return view.slot() == 3 ? 1 : AccessPolicy.SILENT;
        });
        throughput(net, listening, 0);
        assertThat(heard).startsWith("[]", "[EMPTY]", "[PACKET]", "[COLLISION]", "[]");
    }

    @Test
    void methodsKeepTheContractBesideNeighbours() {
        Contention net = NET.users(2).channels(2).episodeSlots(20).objective(AccessObjective.PROPORTIONAL_FAIR);
        for (Strategy method : List.of(Access.dqsa(), Learners.team())) {
            assertThat(Contract.check(net, method)).contains("keeps the contract");
        }
    }

    @Test
    void badNeighboursAreRefused() {
        assertThatThrownBy(() -> Neighbour.tdma(10, 10)).hasMessage("usedSlots is 10; it must be from 0 to 9");
        assertThatThrownBy(() -> Neighbour.tdma(10, 3, 3)).hasMessageContaining("each slot once");
        assertThatThrownBy(() -> NET.neighbours(new Neighbour.Aloha(0.1, 2))).hasMessageContaining("channel is 2");
    }
}
