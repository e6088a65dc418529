package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.learn.Strategy;
import fallow.learn.Wrapper;
import fallow.measurement.Occupancy;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The ranges that the built-in learners bring. */
class RangesTest {
    private static final SearchSpace OWN = new SearchSpace(32, List.of(), List.of());

    private static List<String> searched(Method<?> method) {
        return OWN.rangesOf(method).stream().map(Range::setting).toList();
    }

    @Test
    void everyLearnerHasThemAndTakesTheirEnds() {
        List<Method<?>> learners = Stream.of("sharing", "random-access", "hetnet")
                .<Method<?>>flatMap(kind -> Scenarios.kind(kind).methods().stream())
                .filter(method -> method.name().matches(".*(dq|drqn|q-learning|team|a2c|ppo|ddpg).*"))
                .toList();

        assertThat(learners).hasSizeGreaterThan(30).allSatisfy(learner -> {
            assertThat(searched(learner)).contains("learningRate");
            new SearchSpace(32, OWN.rangesOf(learner), List.of()).check(List.of(learner));
        });
    }

    @Test
    void tuningNeverSeesWhatARecordingHoldsOut() {
        // Only the first channel is idle in the training half, and only the second in the rest.
        boolean[][] idle = new boolean[400][];
        Arrays.setAll(idle, slot -> new boolean[] {slot < 200, slot >= 200});
        Band band = Band.replay(Occupancy.ofIdle(idle), 0.5);

        Results results = Experiment.on(band)
                .seeds(1)
                .slots(100)
                .tune(2, Range.of("channel", 0, 1))
                .run(new Fixed(1));

        assertThat(results.runs().get(0).remark("tuned")).isEqualTo("{\"channel\":0}");
    }

    record Fixed(int channel) implements Wrapper {
        @Override
        public Strategy inner() {
            return Strategy.of("fixed", user -> seen -> channel + 1);
        }
    }

    @Test
    void theyAreFoundThroughWrappersAndMixes() {
        Strategy wrapped = Methods.dqn().withHistory(2).named("mine");

        assertThat(searched(wrapped)).isEqualTo(searched(Methods.dqn()));
        assertThat(searched(Methods.mix(Methods.aloha(), Methods.ppo()))).isEqualTo(searched(Methods.ppo()));
        assertThat(searched(Methods.aloha())).isEmpty();
    }
}
