package fallow.sharing;

import static fallow.sharing.Methods.agent;
import static fallow.sharing.Methods.policy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.sharing.Timeline.Fate;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ContractTest {
    private static final Band BAND = Band.markov(9).users(2).activeRate(0.5);

    private static Policy roundRobin() {
        var next = new AtomicInteger();
        return seen -> seen.send(next.getAndIncrement() % seen.channels(), 0);
    }

    @Test
    void everyBuiltInMethodKeepsIt() {
        assertThat(new SharingKind().methods())
                .allSatisfy(method ->
                        assertThat(Contract.check(BAND, (SharingMethod) method)).contains("keeps the contract"));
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
}
