package fallow.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.experiment.Experiment;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import org.junit.jupiter.api.Test;

class DqsaTest {
    @Test
    void competitiveUsersFillOneChannelAndTheirNetworkServesMoreUsers() {
        Contention net = Contention.of(4, 1);
        TrainedDqsa trained = Access.dqsa().train(net, 1);
        assertThat(trained.run(net, RunContext.of(1)).metric("throughput")).isGreaterThan(0.8);
        assertThat(trained.run(net.users(6), RunContext.of(1)).metric("throughput"))
                .isGreaterThan(0.7);
        assertThatThrownBy(() -> Experiment.on(net.channels(2)).run(trained)).hasMessageContaining("channels is 2");
    }

    @Test
    void theSumRateFillsOneChannelForElevenUsers() {
        Contention net = Contention.of(11, 1).objective(AccessObjective.SUM_RATE);
        assertThat(Access.dqsa().run(net, RunContext.of(1)).metric("throughput"))
                .isGreaterThan(0.8);
    }

    @Test
    void proportionalFairnessBeatsAlohaFairly() {
        Contention net = Contention.of(4, 2).objective(AccessObjective.PROPORTIONAL_FAIR);
        Outcome outcome = Access.dqsa().run(net, RunContext.of(1));
        assertThat(outcome.metric("throughput"))
                .isGreaterThan(1.3 * Access.aloha().throughput(net));
        assertThat(outcome.metric("fairness")).isGreaterThan(0.9);
    }

    @Test
    void aCrowdUnderProportionalFairnessDoesNotJamItself() {
        Contention net = Contention.of(11, 1).objective(AccessObjective.PROPORTIONAL_FAIR);
        assertThat(Access.dqsa().run(net, RunContext.of(1)).metric("throughput"))
                .isGreaterThan(0.9 * Access.aloha().throughput(net));
    }

    @Test
    void aSeedGivesOneResultAtAnyLengthOfTraining() {
        for (int slots : new int[] {0, 1, 700}) {
            var experiment = Experiment.on(Contention.of(3, 2).episodeSlots(7))
                    .seeds(2)
                    .slots(slots)
                    .evalSlots(200);
            assertThat(experiment.threads(1).run(Access.dqsa()).values("dqsa", "throughput"))
                    .containsExactly(experiment
                            .threads(2)
                            .run(Access.aloha(), Access.dqsa())
                            .values("dqsa", "throughput"));
        }
    }

    @Test
    void aRunTooLargeForMemoryIsRefusedBeforeItStarts() {
        assertThatThrownBy(() -> Experiment.on(Contention.of(1000, 1).episodeSlots(10_000))
                        .run(Access.dqsa()))
                .hasMessageContaining("MB for one run");
    }
}
