package fallow.learn.value;

import static fallow.learn.Learners.dqn;
import static org.assertj.core.api.Assertions.assertThat;

import fallow.env.Environment;
import fallow.env.Loop;
import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.sharing.Band;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainedActionsTest {
    /** Few channels repeat their states, 14 have more than are remembered, and 70 do not fit in a word. */
    @ParameterizedTest
    @ValueSource(ints = {3, 14, 64, 70})
    void anAgentThatLearnsNoMoreTakesTheBestActionOfItsPresentWeights(int channels) {
        var budget = new Budget(Optional.of(0), Optional.of(10_000), false);
        Band band = Band.markov(channels).activeRate(1);
        try (Loop loop = dqn().start(band, new RunContext(1, budget, Progress.NONE))) {
            Environment environment = loop.environment();
            var state = new float[channels];
            for (int seed = 0; seed < 3; seed++) {
                QFunction function = dqn().function(band.spaces(), 1, new SplittableRandom(seed));
                loop.agent(0).setParameters(function.parameters());
                var actor = new Actor(function);
                for (int slot = 0; slot < 2000; slot++) {
                    environment.writeState(0, state);
                    loop.step();
                    assertThat(environment.lastAction(0)).isEqualTo(actor.best(state));
                }
            }
        }
    }
}
