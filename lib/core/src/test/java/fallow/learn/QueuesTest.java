package fallow.learn;

import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.ppo;
import static fallow.learn.Learners.qLearning;
import static fallow.learn.Learners.random;
import static fallow.learn.Learners.team;
import static org.assertj.core.api.Assertions.assertThat;

import fallow.experiment.Budget;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.sharing.Band;
import fallow.sharing.Reward;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueuesTest {
    private static Outcome run(Band band, Strategy method) {
        return method.run(
                band, new RunContext(3, new Budget(Optional.of(50_000), Optional.of(20_000), false), Progress.NONE));
    }

    static Stream<Band> lightLoads() {
        return Stream.of(
                Band.markov(1).users(2).traffic(0.1, 100).reward(Reward.ack()),
                Band.markov(1).users(4).traffic(0.05, 100));
    }

    @ParameterizedTest
    @MethodSource("lightLoads")
    void learnersCarryWhatRandomCarriesWithNoMoreDelay(Band band) {
        Outcome chance = run(band, random());
        assertThat(chance.metric("dropped")).isZero();
        for (Strategy learner : List.of(dqn(), qLearning(), team(), ppo())) {
            Outcome outcome = run(band, learner);
            assertThat(outcome.metric("dropped")).as(learner.name()).isZero();
            assertThat(outcome.metric("delay")).as(learner.name()).isLessThan(chance.metric("delay"));
        }
    }

    /** One rule always sends, so that all jam, and the other never does. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theBackOffFreesAnyRuleThatKeepsToItsMask(int wanted) {
        Band band = Band.markov(1).users(3).traffic(0.04, 100).reward(Reward.ack());
        Strategy stubborn = Strategy.of("stubborn", user -> seen -> seen.allowed(wanted) ? wanted : 1 - wanted);
        assertThat(run(band, stubborn).metric("dropped")).isGreaterThan(0.9);
        assertThat(run(band, stubborn.withBackOff()).metric("dropped")).isZero();
    }

    @Test
    void theBackOffSilencesARuleThatIgnoresItsMask() {
        Band band = Band.markov(1).users(3).traffic(0.04, 100).reward(Reward.ack());
        Strategy deaf = Strategy.of("deaf", user -> seen -> 1);
        assertThat(run(band, deaf.withBackOff()).metric("dropped")).isZero();
    }

    @Test
    void aBackOffAroundPacingLeavesAnActionOpen() {
        Band band = Band.markov(1).users(2).traffic(0.6, 10).ownerLimit(0.02);
        Strategy first = Strategy.of("first open", user -> seen -> {
            assertThat(seen.allowed(0) || seen.allowed(1)).isTrue();
            return seen.allowed(1) ? 1 : 0;
        });
        assertThat(run(band, first.withPacing().withBackOff()).metric("throughput"))
                .isPositive();
    }
}
