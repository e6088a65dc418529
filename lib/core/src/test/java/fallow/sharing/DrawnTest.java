package fallow.sharing;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.experiment.RunContext;
import fallow.experiment.Scenarios;
import fallow.sharing.simulation.DrawnBand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** A drawn band is the world of one seed, for all seeds. */
class DrawnTest {
    private static final PrimaryModel OWN_MODEL = (channels, layout) -> {
        int taken = layout.nextInt(channels.size());
        return (slot, busy, random) -> busy[taken] = true;
    };

    private static final List<PrimaryModel> MODELS = List.of(
            PrimaryModel.markov(),
            PrimaryModel.correlated(0.5),
            PrimaryModel.changing(20),
            PrimaryModel.periodic(9, 4),
            PrimaryModel.hopping(1, 1, 0.9),
            OWN_MODEL);

    /** The gains, and the primary users' course when the draws of each slot are the same. */
    private static List<String> world(Band band, long seed) {
        var drawn = new DrawnBand(band, RunContext.of(seed));
        List<String> world = new ArrayList<>(List.of(Arrays.deepToString(drawn.gains)));
        PrimaryUsers owners = drawn.primaryUsers();
        var random = new SplittableRandom(0);
        boolean[] busy = new boolean[band.channelCount()];
        for (int slot = 0; slot < 40; slot++) {
            owners.advance(slot, busy, random);
            world.add(Arrays.toString(busy));
        }
        return world;
    }

    @Property(tries = 15, seed = "1")
    void everySeedMeetsWhatTheDrawnSeedMeets(@ForAll long drawnSeed, @ForAll long runSeed) {
        assertThat(MODELS).allSatisfy(model -> {
            Band band = Band.markov(6).users(3).shadowing(true).primary(model);
            Band drawn = band.drawn(drawnSeed);
            assertThat(world(drawn, runSeed)).isEqualTo(world(band, drawnSeed));
            assertThat(drawn.drawn(runSeed)).isEqualTo(drawn);
            if (model != OWN_MODEL) {
                assertThat(Scenarios.fromJson(Scenarios.toJson(drawn), Path.of("")))
                        .isEqualTo(drawn);
            }
        });
    }

    @Test
    void aRuleThatKnowsTheOrderOfOneSeedEarnsAsMuchOnAll() {
        Band band = Band.markov(8)
                .primary(PrimaryModel.hopping(1, 1))
                .reward(Reward.ack())
                .drawn(1);
        List<Integer> order = PrimaryModel.Hopping.order(8, new DrawnBand(band, RunContext.of(1)).primaryLayout());
        for (long seed = 2; seed <= 5; seed++) {
            var environment = band.environment(seed);
            for (int slot = 1; slot <= 16; slot++) {
                environment.step(1 + order.get(slot % 8));
                assertThat(environment.reward(0)).isEqualTo(1);
            }
        }
    }
}
