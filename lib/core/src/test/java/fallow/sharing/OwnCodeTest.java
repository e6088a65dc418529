package fallow.sharing;

import static fallow.sharing.Methods.agent;
import static fallow.sharing.Methods.policy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Outcome;
import fallow.learn.Contract;
import fallow.sharing.Timeline.Fate;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OwnCodeTest {
    private static final Band BAND = Band.markov(9).users(2).activeRate(0.5);

    private static Policy roundRobin() {
        var next = new AtomicInteger();
        return seen -> seen.send(next.getAndIncrement() % seen.channels(), 0);
    }

    @Test
    void everyBuiltInMethodKeepsIt() {
        assertThat(new SharingKind().methods())
                .filteredOn(method -> !method.name().equals("ddpg"))
                .allSatisfy(method -> assertThat(Contract.check(BAND, method)).contains("keeps the contract"));
    }

    @Test
    void stateIsAllowedOnlyInAFreshPolicy() {
        assertThat(Contract.check(BAND, agent("fresh", seat -> roundRobin()))).contains("keeps");
        assertThatThrownBy(() -> Contract.check(BAND, policy("shared", roundRobin())))
                .hasMessageContaining("another result");
    }

    @Test
    void faultsAreNamed() {
        assertThatThrownBy(() -> Contract.check(BAND, policy("eager", seen -> seen.send(seen.idleChannel(0), 0))))
                .hasMessageContainingAll("eager", "every channel busy");
        assertThatThrownBy(() -> Contract.check(BAND, policy("wild", seen -> 99)))
                .hasMessageContainingAll("99", "from 0 to 9");
        assertThatThrownBy(() -> Contract.check(BAND.reward((busy, sinr, mw) -> busy ? Double.NaN : 1)))
                .hasMessageContaining("NaN");
        var calls = new AtomicInteger();
        assertThatThrownBy(() -> Contract.check(
                        BAND.primaryRule((slot, busy, random) -> busy[0] = calls.incrementAndGet() > 1000)))
                .hasMessageContaining("another result");
    }

    @Test
    void aTimelineNamesEachFate() {
        Band band = Bands.oneUser(
                        new MarkovChannel(1, 0),
                        new MarkovChannel(0, 1),
                        new MarkovChannel(1, 0),
                        new MarkovChannel(1, 0))
                .users(
                        new Link(0, 0, 0, 10),
                        new Link(0, 0, 0, 10),
                        new Link(0, 0, 0, 10),
                        new Link(0, 0, 0, 10),
                        new Link(0, 0, 0, 1e5));
        int[] channels = {0, 0, 1, 2, 3};
        Timeline timeline = Timeline.of(band, policy("fixed", seen -> seen.send(channels[seen.user()], 0)), 1);
        assertThat(timeline.slots().get(0).moves().stream().map(Timeline.Move::fate))
                .containsExactly(
                        Fate.HIT_OTHER_USER, Fate.HIT_OTHER_USER, Fate.HIT_PRIMARY_USER, Fate.SUCCESS, Fate.TOO_WEAK);
    }

    /** Each channel is idle in half of the slots, so without its outcomes it would get 0.5 through. */
    @Test
    void aPolicyGetsItsOutcomesInTheEvaluationToo() {
        class StayWhileItPays implements Policy {
            int channel;

            @Override
            public int act(Observation seen) {
                return seen.send(channel, 0);
            }

            @Override
            public void learn(int action, double reward, Observation next) {
                channel = reward > 0 ? channel : next.random().nextInt(next.channels());
            }
        }
        Band band = Bands.oneUser(
                Collections.nCopies(8, new MarkovChannel(0.9, 0.9)).toArray(MarkovChannel[]::new));
        Outcome outcome = Bands.run(band, agent("stay", seat -> new StayWhileItPays()), 100_000, 100_000);
        double inTraining = outcome.curves().get("throughput").y().stream()
                .mapToDouble(y -> y)
                .average()
                .orElseThrow();
        assertThat(outcome.metric("throughput")).isGreaterThan(0.75).isCloseTo(inTraining, within(0.01));
    }
}
