package fallow.hetnet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.RunContext;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CentralSearchTest {
    /** Wide small cells, so that most users have a choice of station. */
    private static Hetnet overlapping(int users, int channels) {
        return Hetnet.threeTier()
                .pico(2)
                .femto(1)
                .users(users)
                .channels(channels)
                .set("macroSpacingMetres", 500)
                .set("picoTier.radiusMetres", 400)
                .set("femtoTier.radiusMetres", 400);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void equalsBruteForceThroughTheSimulator(int seed) {
        Hetnet net = overlapping(4, 1 + seed % 3).qosDb(seed % 2 == 0 ? 5 : 15);
        RunContext run = RunContext.of(seed);
        var downlink = new Downlink(new Deployment(net, run), run);
        // Each user has a digit: 0 for no request, and otherwise any of its stations with any channel.
        int[] bases = IntStream.range(0, net.users())
                .map(user -> 1 + downlink.deployment().covering(user).size() * net.channels())
                .toArray();
        double best = Double.NEGATIVE_INFINITY;
        for (int code = IntStream.of(bases).reduce(1, Math::multiplyExact) - 1; code >= 0; code--) {
            for (int user = 0, rest = code; user < bases.length; rest /= bases[user++]) {
                int choice = rest % bases[user] - 1;
                if (choice >= 0) {
                    int station = downlink.deployment().covering(user).get(choice / net.channels());
                    downlink.request(user, station, choice % net.channels());
                }
            }
            best = Math.max(best, utilityOfNextSlot(downlink));
        }
        assertThat(Association.central().run(net, run).metric("utility")).isCloseTo(best, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void annealingFindsTheExactOptimumOfSevenUsers(int seed) {
        RunContext run = RunContext.of(seed);
        var deployment = new Deployment(overlapping(7, 3), run);
        assertThat(utility(deployment, Annealing.best(deployment, 70_000, run)))
                .isCloseTo(utility(deployment, Enumeration.best(deployment)), within(1e-9));
    }

    private static double utility(Deployment deployment, List<StationChannel> links) {
        var downlink = new Downlink(deployment, RunContext.of(0));
        CentralSearch.fixed(links).request(downlink);
        return utilityOfNextSlot(downlink);
    }

    private static double utilityOfNextSlot(Downlink downlink) {
        downlink.step();
        return IntStream.range(0, downlink.users())
                        .mapToDouble(downlink::reward)
                        .sum()
                / downlink.users();
    }
}
