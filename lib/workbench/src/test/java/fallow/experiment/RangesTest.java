package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.learn.Strategy;
import fallow.sharing.Methods;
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
    void theyAreFoundThroughWrappersAndMixes() {
        Strategy wrapped = Methods.dqn().withHistory(2).named("mine");

        assertThat(searched(wrapped)).isEqualTo(searched(Methods.dqn()));
        assertThat(searched(Methods.mix(Methods.aloha(), Methods.ppo()))).isEqualTo(searched(Methods.ppo()));
        assertThat(searched(Methods.aloha())).isEmpty();
    }
}
