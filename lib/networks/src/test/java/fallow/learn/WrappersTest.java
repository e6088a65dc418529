package fallow.learn;

import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.mappo;
import static fallow.learn.Learners.mix;
import static fallow.learn.Learners.ppo;
import static fallow.learn.Learners.qLearning;
import static fallow.learn.Learners.random;
import static fallow.learn.Learners.team;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.access.Access;
import fallow.access.Contention;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.NetworkReward;
import fallow.env.SlottedScenario;
import fallow.experiment.Experiment;
import fallow.experiment.Outcome;
import fallow.experiment.Results;
import fallow.sharing.Band;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Names, trackers, rewards, mixes and training on, in combination. */
class WrappersTest {
    private static final Band BAND = Band.markov(3).users(2);
    private static final NetworkReward OWN = (env, user) -> env.reward(user);
    private static final NetworkReward OPPOSITE = (env, user) -> -env.reward(user);

    @TempDir
    Path folder;

    /** Without the names of its aids. */
    private static Outcome run(SlottedScenario scenario, Strategy method) {
        Outcome outcome = Experiment.on(scenario)
                .seeds(1)
                .slots(2000)
                .evalSlots(200)
                .run(method)
                .runs()
                .get(0)
                .outcome();
        return new Outcome(outcome.metrics(), outcome.curves());
    }

    @Test
    void aLearnerOfTheSumLearnsFromTheSumOfTheGivenRewards() {
        Outcome plain = run(BAND, mappo());
        assertThat(run(BAND, mappo().rewardedBy(OWN))).isEqualTo(plain);
        assertThat(run(BAND, mappo().rewardedBy(OPPOSITE)).metric("reward")).isLessThan(plain.metric("reward") / 2);
    }

    @Test
    void aTeamRefusesARewardThatItCannotLearnFrom() {
        assertThatThrownBy(() -> run(BAND, team().rewardedBy(OPPOSITE))).hasMessageContaining("rewardedBy");
    }

    @Test
    void theLaterRewardCounts() {
        Strategy contrary = qLearning().rewardedBy(OPPOSITE);
        Outcome plain = run(BAND, qLearning());
        assertThat(run(BAND, contrary.named("other").rewardedBy(OWN))).isEqualTo(plain);
        assertThat(run(BAND, mix(contrary, qLearning()).rewardedBy(OWN))).isEqualTo(plain);
    }

    @Test
    void aTrackedNameNeverLosesToTheSystems() {
        for (String name : List.of("optimum", "updates", "user_reward")) {
            assertThatThrownBy(() -> run(BAND, random().track(name, env -> 1)))
                    .hasMessageContainingAll(name, "another name");
        }
    }

    @Test
    void aStoreOpensAfterAColumnWasRespelt() {
        var experiment = Experiment.on(BAND).seeds(1).slots(0).evalSlots(10).store(folder.toString());
        experiment.run(random().track("Delay", env -> 1).named("first"));
        experiment.run(random().track("delay", env -> 2).named("second"));
        List<String> rows = Results.load(folder).csv().lines().toList();
        assertThat(rows.get(0)).containsIgnoringCase(",delay,delay #2,");
        assertThat(rows.subList(1, 3)).hasSize(2).anyMatch(row -> row.matches("second,.*,2,,?1,[^,]*"));
    }

    @Test
    void aSettingReachesEveryKindOfLearnerInAMix() {
        assertThat(mix(dqn(), ppo(), Access.dqsa(), random()).set("gamma", 0.25))
                .isEqualTo(mix(
                        dqn().gamma(0.25),
                        ppo().set("gamma", 0.25),
                        Access.dqsa().set("gamma", 0.25),
                        random()));
    }

    @Test
    void aMixOfBuiltInLearnersOpensByItself() {
        Path file = folder.resolve("mix.json");
        TrainedAgents trained = mix(dqn().hidden(5), ppo().rewardedBy(OWN)).train(BAND, 1, 1);
        trained.save(file);
        assertThatThrownBy(() -> TrainedAgents.load(file)).hasMessageContaining("your own code");

        trained = mix(dqn().hidden(5), qLearning().track("x", env -> 1)).train(BAND, 1, 2000);
        trained.save(file);
        TrainedAgents loaded = TrainedAgents.load(file);
        assertThat(run(BAND, loaded).metric("reward"))
                .isEqualTo(run(BAND, trained).metric("reward"));
        assertThat(loaded.function(0).parameters()).isEqualTo(trained.parameters(0));
    }

    @Test
    void networksThatWereApartInAMixStayApart() {
        Path file = folder.resolve("apart.json");
        var net = Contention.of(2, 1).episodeSlots(10);
        Strategy apart = mix(Access.dqsa(), Access.dqsa().named("rival"));
        TrainedAgents trained = apart.train(net, 1, 30);
        trained.save(file);
        assertThatThrownBy(() -> TrainedAgents.load(file)).hasMessageContaining("TrainedAgents.load(file, method)");
        assertThat(run(net, TrainedAgents.load(file, apart))).isEqualTo(run(net, trained));
    }

    @Test
    void aUserWhoCannotBeKeptIsRefusedBeforeTraining() {
        record NeverAsked() implements PerUserStrategy {
            @Override
            public String name() {
                return "never asked";
            }

            @Override
            public Agent<LocalView> agent(AgentContext user) {
                return seen -> {
                    throw new AssertionError("training began");
                };
            }
        }
        assertThatThrownBy(() -> mix(dqn(), new NeverAsked()).train(BAND, 1))
                .hasMessageContainingAll("user 1", "parameters()");
    }

    @Test
    void trainedAgentsKeepTheirLayoutAndTrainOnlyByTrainOn() {
        TrainedAgents trained = dqn().train(BAND, 1, 1);
        assertThatThrownBy(() -> run(BAND, trained.trainOn().set("model", "table")))
                .hasMessageContaining("type cannot change");
        assertThatThrownBy(() -> run(BAND, trained.trainOn().set("hidden", 8)))
                .hasMessageContaining("hidden cannot change");
        assertThatThrownBy(() -> trained.train(BAND, 1)).hasMessageContaining("trainOn()");
    }

    @Test
    void loadingNamesTheSettingThatDiffersAndTakesAnyNumberType() {
        record Own(long steps, float rate, double large) implements PerUserStrategy {
            @Override
            public String name() {
                return "own";
            }

            @Override
            public Agent<LocalView> agent(AgentContext user) {
                return qLearning().agent(user);
            }
        }
        Path file = folder.resolve("agents.json");
        new Own(5, 0.1f, 1e10).train(BAND, 1, 1).save(file);
        assertThat(TrainedAgents.load(file, new Own(5, 0.1f, 1e10)).name()).isEqualTo("trained own");

        dqn().train(BAND, 1, 1).save(file);
        assertThat(TrainedAgents.load(file, dqn().named("mine")).name()).isEqualTo("trained mine");
        assertThatThrownBy(() -> TrainedAgents.load(file, dqn().gamma(0.5)))
                .hasMessageContaining("learning.gamma is 0.5, and was");
    }
}
