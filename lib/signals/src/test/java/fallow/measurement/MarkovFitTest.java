package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.measurement.Occupancy.State;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MarkovFitTest {
    private static Occupancy chains(int slots, double missingShare, int seed) {
        var random = new SplittableRandom(seed);
        var idle = new boolean[4];
        return Occupancy.of(slots, idle.length, (slot, channel) -> {
            idle[channel] ^= random.nextDouble() >= (idle[channel] ? 0.9 : 0.6);
            return random.nextDouble() < missingShare ? State.MISSING : idle[channel] ? State.IDLE : State.BUSY;
        });
    }

    private static Occupancy column(String states) {
        return Occupancy.of(
                states.length(),
                1,
                (slot, channel) ->
                        List.of(State.IDLE, State.BUSY, State.MISSING).get("ib?".indexOf(states.charAt(slot))));
    }

    @Test
    void countsOnlyStepsBetweenMeasuredSlots() {
        MarkovFit fit = MarkovFit.of(column("iiib?ibbbbi?".repeat(4)));
        assertThat(fit.stayIdle(0)).isEqualTo(2 / 4.0);
        assertThat(fit.stayBusy(0)).isEqualTo(3 / 4.0);
    }

    @Test
    void aChannelNeverSeenIdleIsAlwaysBusyAndTheReverse() {
        List<Occupancy> columns = Stream.of("??", "bb", "i?", "ii")
                .map(two -> column(two.repeat(20)))
                .toList();
        MarkovFit fit = MarkovFit.of(
                Occupancy.of(40, 4, (slot, channel) -> columns.get(channel).state(slot, 0)));
        assertThat(fit.table().doubleColumn("stayIdle").asDoubleArray()).containsExactly(0, 0, 0, 1);
        assertThat(fit.table().doubleColumn("stayBusy").asDoubleArray()).containsExactly(1, 1, 1, 0);
    }

    @Test
    void tooFewSlotsAreRefusedAndAShortRecordingNeverFits() {
        for (String states : new String[] {"b", "ib".repeat(12), "i?".repeat(500)}) {
            assertThatThrownBy(() -> MarkovFit.of(column(states))).hasMessageStartingWith("too few slots");
        }
        MarkovCheck check = MarkovFit.of(chains(100, 0, 1)).check();
        assertThat(check.fits()).isFalse();
        assertThat(check.toString()).contains("too short");
    }

    @Test
    void recoversAChainAndItsRunLengthsDespiteGaps() {
        MarkovFit fit = MarkovFit.of(chains(100_000, 0.1, 1));
        assertThat(fit.stayIdle(2)).isCloseTo(0.9, within(0.005));
        assertThat(fit.stayBusy(2)).isCloseTo(0.6, within(0.015));
        assertThat(fit.runLengths(2, State.IDLE).doubleColumn("recorded").getDouble(10))
                .isCloseTo(Math.pow(0.9, 10), within(0.03));
    }

    @Test
    void trueChainsRarelyFailTheCheck() {
        assertThat(IntStream.range(0, 200)
                        .filter(seed ->
                                !MarkovFit.of(chains(1000, 0.05, seed)).check().fits()))
                .hasSizeLessThanOrEqualTo(5);
    }

    @Test
    void findsAPeriodWithItsExactInformation() {
        MarkovCheck check = MarkovFit.of(column("iibb".repeat(500))).check();
        assertThat(check.fits()).isFalse();
        assertThat(check.findings().get(0).clue()).isEqualTo("its own state 2 slots back");
        assertThat(check.findings().get(0).bitsPerSlot()).isCloseTo(1, within(1e-4));
    }

    @Test
    void findsAChannelThatFollowsAnother() {
        Occupancy leader = chains(2001, 0, 3);
        MarkovCheck check = MarkovFit.of(Occupancy.of(2000, 2, (slot, channel) -> leader.state(slot + 1 - channel, 0)))
                .check();
        assertThat(check.worstChannel()).isOne();
        assertThat(check.toString()).contains("channel 0 in the slot before");
    }
}
