package fallow.learn.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.nn.Lstm;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class EpisodesTest {
    private static NetworkQ recurrent(int actions) {
        var layers = NetworkQ.withHead(List.of(new Lstm(8)), actions, false);
        return new NetworkQ(Network.random(2, layers, new SplittableRandom(1)), Optimizer.ADAM);
    }

    /** Every step looks alike, so only a memory that is in step with the target's can count down to the reward. */
    @Test
    void valuesDiscountARewardAtTheEndOfTheEpisode() {
        int steps = 4;
        float[] same = {1, 0};
        var replay = new Replay(steps, 2);
        for (int step = 0; step < steps; step++) {
            replay.add(same, 0, step == steps - 1 ? 1 : 0, same);
        }
        NetworkQ function = recurrent(1);
        var learner =
                new QLearner(function, replay, new QLearner.Rule(1, steps, true, 0.5f, true), new SplittableRandom(2));
        for (int update = 0; update < 1500; update++) {
            learner.update(0.02f * (1 - update / 1500f));
            learner.refreshTarget();
        }
        var actor = new Actor(function);
        for (float expected : new float[] {0.125f, 0.25f, 0.5f, 1}) {
            assertThat(actor.values(same).get(0, 0)).isCloseTo(expected, within(0.01f));
        }
    }

    @Test
    void usersComputedTogetherHaveTheValuesThatEachWouldAlone() {
        NetworkQ function = recurrent(3);
        var together = new Actor(function, 2);
        var alone = new Actor(function);
        var world = new SplittableRandom(5);
        for (int slot = 0; slot < 200; slot++) {
            float[] own = {world.nextInt(2), world.nextInt(2)};
            together.show(0, new float[] {world.nextInt(2), world.nextInt(2)});
            together.show(1, own);
            assertThat(together.values().row(1))
                    .containsExactly(alone.values(own).row(0));
        }
    }
}
