package fallow.sharing.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.RunContext;
import fallow.sharing.Band;
import fallow.sharing.Bands;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class AirTest {
    @Property(tries = 30, seed = "2")
    void aTeamsEffectsEqualReplayingTheSlot(@ForAll @IntRange(max = 1000) int seed, @ForAll boolean fades) {
        Band band = fades ? Bands.tiny(seed).ricianFading(2).jammer(1, 1) : Bands.tiny(seed);
        var drawn = new DrawnBand(band, RunContext.of(seed));
        var random = drawn.run.random("test");
        var air = new Air(drawn);
        air.busy[0] = random.nextBoolean();
        air.jammed[air.jammed.length - 1] = fades;
        int[] actions = random.ints(band.userCount(), 0, drawn.size.actions()).toArray();
        air.place(actions, new double[0]);
        air.resolve(5);
        double[] weights = new double[actions.length];
        Arrays.fill(weights, 1);
        float[] effects = new float[drawn.size.actions()];
        air.effects(0, weights, effects);

        double[] sums = new double[effects.length];
        for (actions[0] = 0; actions[0] < effects.length; actions[0]++) {
            air.place(actions, new double[0]);
            air.resolve(5);
            sums[actions[0]] = Arrays.stream(air.rewardOf).sum();
            assertThat((double) effects[actions[0]]).isCloseTo(sums[actions[0]] - sums[0], within(1e-4));
        }
    }
}
