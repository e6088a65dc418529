package fallow.learn;

import static fallow.sharing.Methods.aloha;
import static fallow.sharing.Methods.dqn;
import static fallow.sharing.Methods.mctopm;
import static fallow.sharing.Methods.myopic;
import static fallow.sharing.Methods.policy;
import static fallow.sharing.Methods.ppo;
import static fallow.sharing.Methods.qLearning;
import static fallow.sharing.Methods.thompson;
import static fallow.sharing.Methods.ucb;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.experiment.Experiment;
import fallow.experiment.Results;
import fallow.nn.Dense;
import fallow.sharing.Band;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trained agents beside other methods: no comparison may mislead. */
class TransferTest {
    private static final Band BAND = Band.markov(3).users(2).powersMw(1, 10).drawn(1);
    private static final Experiment<Band> SHORT =
            Experiment.on(BAND).seeds(3).slots(3000).evalSlots(500);

    @TempDir
    Path folder;

    /** On its own scenario, a transfer is the plain method, seed by seed. */
    @Test
    void eachSeedHasItsOwnTrainingAndMeetsTheSameSlots() {
        for (Strategy learner : List.of(qLearning(), ppo())) {
            Results results = SHORT.run(learner, learner.trainedOn(BAND).named("moved"));
            assertThat(results.values("moved", "reward")).isEqualTo(results.values(learner.name(), "reward"));
            assertThat(results.csv()).contains("trained on another scenario");
            assertThat(results.only("moved").runs().get(0).outcome().curves()).doesNotContainKey("reward");
        }
        Results further = SHORT.run(dqn().trainedOn(BAND.activeRate(0.5)).trainOn());
        assertThat(further.values("dqn", "updates")[0]).isPositive();
        assertThat(dqn().trainedOn(BAND).trainedOnce()).isFalse();
        assertThat(dqn().train(BAND, 1, 10).named("one").trainedOnce()).isTrue();
    }

    @Test
    void oneTrainingServesEveryPointOfAnExperimentAndNoLaterOne() {
        var trainings = new AtomicInteger();
        Wrapper counted = new Wrapper() {
            @Override
            public Strategy inner() {
                return qLearning();
            }

            @Override
            public List<? extends Agent<?>> agents(List<AgentContext> users) {
                // Rehearsals are shorter.
                if (!users.get(0).isRestored() && users.get(0).run().budget().trainingSlots(0) == 3000) {
                    trainings.incrementAndGet();
                }
                return inner().agents(users);
            }
        };
        Results sweep = SHORT.vary("activeRate", 0.2, 0.5, 1).run(counted.trainedOn(BAND));
        assertThat(trainings).hasValue(3);

        Results alone = SHORT.vary("activeRate", 0.5).run(counted.trainedOn(BAND));
        assertThat(trainings).hasValue(6);
        assertThat(sweep.where("activeRate", 0.5).values(counted.name(), "reward"))
                .isEqualTo(alone.where("activeRate", 0.5).values(counted.name(), "reward"));
    }

    @Test
    void aMethodThatMustLearnIsRefusedWithoutSlots() {
        for (Strategy learner : List.of(
                dqn(), ppo(), myopic(), ucb(), thompson(), mctopm(), ucb().named("other"), dqn().trainedOn(BAND))) {
            assertThatThrownBy(() -> SHORT.slots(0).check(List.of(learner)))
                    .hasMessageContainingAll(learner.name(), "no training slots");
        }
        assertThat(SHORT.slots(0)
                        .run(aloha(), dqn().train(BAND, 1, 10), policy("silent", seen -> 0))
                        .runs())
                .hasSize(9);
    }

    @Test
    void agentsRefuseInputsAndActionsThatMeanSomethingElse() {
        Band queued = BAND.traffic(0.1, 10);
        Path file = folder.resolve("queued.json");
        dqn().train(queued, 1, 10).save(file);
        TrainedAgents agents = TrainedAgents.load(file);
        assertThatThrownBy(() -> Experiment.on(BAND.rayleighFading().set("ownGain", true))
                        .run(agents))
                .hasMessageContainingAll("mean something else", "ownGain");
        assertThatThrownBy(() -> Experiment.on(queued.powersMw(10, 1)).run(agents))
                .hasMessageContaining("powersMw");
        assertThatThrownBy(() -> Experiment.on(BAND.powersMw(10, 1)).run(dqn().trainedOn(BAND)))
                .hasMessageContaining("powersMw");
        assertThatThrownBy(() -> Experiment.on(BAND.users(3)).run(dqn().trainedOn(BAND)))
                .hasMessageContaining("sharedNetwork");
    }

    /** Sends only in even slots. */
    record Halved(Strategy inner) implements Wrapper {
        @Override
        public List<? extends Agent<?>> agents(List<AgentContext> users) {
            return inner.agents(users).stream().map(Halved::halved).toList();
        }

        private static <V extends LocalView> Agent<V> halved(Agent<V> agent) {
            return new ForwardingAgent<>(agent) {
                @Override
                public int act(V seen) {
                    return seen.slot() % 2 == 0 ? super.act(seen) : 0;
                }
            };
        }
    }

    @Test
    void aFileOfWrappedAgentsAsksForTheWrapper() {
        Path file = folder.resolve("halved.json");
        Strategy method = new Halved(qLearning()).named("halved");
        TrainedAgents trained = method.train(BAND, 1, 3000);
        trained.save(file);
        assertThatThrownBy(() -> TrainedAgents.load(file)).hasMessageContaining("TrainedAgents.load(file, method)");
        assertThatThrownBy(() -> TrainedAgents.load(file, qLearning()))
                .hasMessageContaining("not the one that was saved");
        Results results = SHORT.run(trained, TrainedAgents.load(file, method).named("loaded"));
        assertThat(results.values("loaded", "throughput")).isEqualTo(results.values(trained.name(), "throughput"));
        assertThat(results.values("loaded", "throughput")[0]).isBetween(0.1, 0.5);
    }

    @Test
    void aFileRefusesAnotherWrapperOfTheSameSettings() {
        Path file = folder.resolve("halved.json");
        new Halved(qLearning()).train(BAND, 1, 10).save(file);
        assertThatThrownBy(() -> TrainedAgents.load(file, qLearning().withBackOff()))
                .hasMessageContainingAll("not the one that was saved", "BackOff", "Halved");
    }

    /** Before version 3, each member's file had the values of settings that now follow the problem. */
    @Test
    void aMixTakesEachMembersOwnSavedSettings() {
        Path file = folder.resolve("mix.json");
        Learners.mix(dqn().learningRate(5e-4).gamma(0.9), ppo().set("gamma", 0.5))
                .train(BAND, 1, 10)
                .save(file);
        assertThat(TrainedAgents.load(file, Learners.mix(dqn(), ppo())).method)
                .isEqualTo(TrainedAgents.load(file).method);
    }

    @Test
    void whatChangesOnlyTheTrainingIsRefusedAfterIt() {
        for (Strategy trained : List.of(dqn().trainedOn(BAND), dqn().train(BAND, 1, 10))) {
            for (Strategy late : List.of(trained.withClashPenalty(1), trained.rewardedBy((env, user) -> 0))) {
                assertThatThrownBy(() -> SHORT.check(List.of(late))).hasMessageContaining("before train");
            }
        }
    }

    @Test
    void keptAgentsNeverTrainAgain() {
        Strategy waiting = Strategy.of("waiting", user -> new Agent<>() {
            @Override
            public int act(LocalView seen) {
                return seen.training() ? 0 : 1;
            }

            @Override
            public float[] parameters() {
                return new float[0];
            }

            @Override
            public void setParameters(float[] values) {}
        });
        Results online = SHORT.slots(200).evalSlots(0).run(waiting.train(BAND, 1, 10), policy("one", seen -> 1));
        assertThat(online.values("trained waiting", "reward")).isEqualTo(online.values("one", "reward"));

        TrainedAgents twice = dqn().trainedOn(BAND).trainOn().train(BAND, 1, 10);
        assertThat(SHORT.slots(0).run(twice).runs()).hasSize(3);
    }

    @Test
    void aMixGivesEachMembersFunction() {
        TrainedAgents mixed = Learners.mix(dqn().withHistory(2), dqn()).train(BAND, 1, 10);
        assertThat(mixed.function(0).parameters()).isEqualTo(mixed.parameters(0));
    }

    @Test
    void aRuleOfTheUsersOwnIsStored() {
        SHORT.store(folder)
                .run(
                        policy("silent", seen -> 0),
                        dqn().withClashPenalty(1).trainedOn(BAND),
                        dqn().layers(Dense.tanh(4)).named("tanh"));
        assertThat(Results.load(folder).runs()).hasSize(9);
    }
}
