package fallow.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.experiment.Experiment;
import fallow.measurement.Occupancy;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The optimum is there where the manual says, and elsewhere the results say why not. */
class MissingOptimumTest {
    private static Band ownChannel(int channels, double memory, double penalty) {
        return Bands.oneUser(IntStream.range(0, channels)
                        .mapToDouble(channel -> 0.5 + 0.01 * channel)
                        .mapToObj(idle -> new MarkovChannel(idle + (1 - idle) * memory, 1 - idle + idle * memory))
                        .toArray(MarkovChannel[]::new))
                .reward(Reward.threshold(penalty, 10, 0, 8))
                .ownChannelSensing();
    }

    /** The table in docs/problems.md. */
    @ParameterizedTest
    @CsvSource({"2, 0.99, 0.95", "3, 0.9, 0.65", "4, 0.5, 0.35", "5, 0.2, 0.2"})
    void ownChannelChainsAreSolvedUpToTheirStatedMemory(int channels, double memory, double memoryWithPenalty) {
        assertThat(ownChannel(channels, memory, 0).optimum(1)).isBetween(5.0, 10.0);
        assertThat(ownChannel(channels, memoryWithPenalty, 5).optimum(1)).isBetween(2.5, 10.0);
    }

    @Test
    void resultsSayWhyItIsMissing() {
        Band band = Band.markov(3);
        Map<String, Band> byReason = Map.of(
                "queues", band.traffic(0.2, 5),
                "a recording", Band.replay(Occupancy.of(20, 2, (slot, channel) -> Occupancy.State.IDLE), 0.5),
                "a jammer", band.jammer(1, 1),
                "independent Markov channels", band.primary(PrimaryModel.correlated(0.5)),
                "perfect sensing", band.sensingErrors(0.1, 0),
                "under fading", band.rayleighFading(),
                "too large to compute for 40 users", band.users(40),
                "one reward, of at most 0", band.powersMw(1, 2).reward((busy, sinr, mw) -> busy ? -mw : 1),
                "too many beliefs", ownChannel(3, 0.9999, 0),
                "under ownerLimit it needs users who sense",
                        ownChannel(2, 0.5, 0).ownerLimit(0.1));
        byReason.forEach((reason, each) -> assertThat(Experiment.on(each)
                        .seeds(1)
                        .slots(10)
                        .evalSlots(10)
                        .run(Methods.bestFixed())
                        .notes())
                .anySatisfy(note -> assertThat(note).contains("The optimum is missing", reason)));
    }
}
