package fallow.sharing;

import static fallow.sharing.Methods.policy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Outcome;
import fallow.learn.Strategy;
import fallow.measurement.Occupancy;
import org.junit.jupiter.api.Test;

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
}
