package fallow.learn;

import static fallow.learn.Learners.a2c;
import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.drqn;
import static fallow.learn.Learners.mappo;
import static fallow.learn.Learners.mix;
import static fallow.learn.Learners.ppo;
import static fallow.learn.Learners.qLearning;
import static fallow.learn.Learners.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.access.Contention;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.NetworkReward;
import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.Experiment;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.Results;
import fallow.experiment.RunContext;
import fallow.hetnet.Hetnet;
import fallow.learn.value.QLearning;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for all three systems alike. */
class EverySystemTest {
    @TempDir
    Path folder;

    static Stream<SlottedScenario> systems() {
        return Stream.of(
                Band.markov(3).users(2).activeRate(0.6).drawn(1),
                Contention.of(2, 2).episodeSlots(20),
                Hetnet.threeTier().macro(1).pico(0).femto(0).users(2).channels(3));
    }

    private static Outcome run(SlottedScenario scenario, Strategy method, int slots) {
        return Experiment.on(scenario)
                .seeds(1)
                .slots(slots)
                .evalSlots(2000)
                .run(method)
                .runs()
                .get(0)
                .outcome();
    }

    private static double score(SlottedScenario scenario, Strategy method, int slots) {
        return run(scenario, method, slots).metric(scenario.kind().metrics().get(0));
    }

    /** Keeps a running mean of each action's reward. */
    record Bandit(double epsilon) implements PerUserStrategy {
        @Override
        public String name() {
            return "bandit";
        }

        @Override
        public Agent<LocalView> agent(AgentContext user) {
            float[] means = new float[user.spaces().allowedActions()];
            return new Agent<>() {
                @Override
                public int act(LocalView seen) {
                    boolean explores =
                            seen.slot() < user.trainingSlots() && seen.random().nextDouble() < epsilon;
                    return explores
                            ? seen.random().nextInt(means.length)
                            : IntStream.range(0, means.length)
                                    .reduce((a, b) -> means[b] > means[a] ? b : a)
                                    .orElseThrow();
                }

                @Override
                public void outcome(int action, double reward, LocalView next) {
                    if (action != Environment.NO_ACTION && next.slot() <= user.trainingSlots()) {
                        means[action] += (float) (0.02 * (reward - means[action]));
                    }
                }

                @Override
                public float[] parameters() {
                    return means;
                }

                @Override
                public void setParameters(float[] values) {
                    System.arraycopy(values, 0, means, 0, means.length);
                }
            };
        }
    }

    @ParameterizedTest
    @MethodSource("systems")
    void everyBuiltInMethodKeepsTheContract(SlottedScenario scenario) {
        for (Method<?> method : scenario.kind().methods()) {
            if (method.name().equals("ddpg")) {
                assertThatThrownBy(() -> Contract.check(scenario, (Strategy) method))
                        .hasMessageContaining("here actions have none");
            } else {
                assertThat(Contract.check(scenario, (Strategy) method)).contains("keeps the contract");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("systems")
    void learnersBeatChanceAndSilence(SlottedScenario scenario) {
        double chance = score(scenario, random(), 0);
        assertThat(chance).isPositive();
        for (Strategy learner : List.of(
                dqn(), drqn(), qLearning(), a2c(), ppo(), mappo(), dqn().set("seesOutcome", true), new Bandit(0.2))) {
            assertThat(score(scenario, learner, 30_000)).as(learner.name()).isGreaterThan(1.2 * chance);
        }
    }

    @ParameterizedTest
    @MethodSource("systems")
    void savedAgentsActAsTheExperimentsDidAndTrainOn(SlottedScenario scenario) {
        Path file = folder.resolve("agents.json");
        for (Strategy learner : List.of(dqn(), drqn().hidden(5), qLearning(), a2c(), mappo().set("history", 2))) {
            TrainedAgents trained = learner.train(scenario, 1, 8000);
            trained.save(file);
            TrainedAgents loaded = TrainedAgents.load(file);
            assertThat(run(scenario, loaded, 0)).isEqualTo(run(scenario, trained, 0));
            assertThat(score(scenario, loaded.trainOn(), 0)).isEqualTo(score(scenario, trained, 0));
            String exploration = learner instanceof QLearning ? "exploreShare" : "entropy";
            float[] later = loaded.trainOn()
                    .set(exploration, 0)
                    .train(scenario, 2, 2000)
                    .parameters(0);
            assertThat(later).isNotEqualTo(trained.parameters(0));
            assertThat(later)
                    .isNotEqualTo(
                            learner.set(exploration, 0).train(scenario, 2, 2000).parameters(0));
        }
    }

    @ParameterizedTest
    @MethodSource("systems")
    void aLearnerOfTheUsersOwnIsSweptMixedAndSaved(SlottedScenario scenario) {
        Results swept = Experiment.on(scenario)
                .seeds(1)
                .slots(2000)
                .evalSlots(100)
                .vary("epsilon", 0.1, 1.0)
                .run(new Bandit(0));
        assertThat(swept.runs().get(0).outcome().curves())
                .isNotEqualTo(swept.runs().get(1).outcome().curves());
        assertThat(Contract.check(scenario, mix(new Bandit(0.1), dqn()))).contains("bandit+dqn keeps");

        Path file = folder.resolve("own.json");
        TrainedAgents trained = new Bandit(0.2).train(scenario, 1, 4000);
        trained.save(file);
        assertThat(run(scenario, TrainedAgents.load(file, new Bandit(0.2)), 0)).isEqualTo(run(scenario, trained, 0));
        assertThatThrownBy(() -> TrainedAgents.load(file)).hasMessageContaining("TrainedAgents.load(file, method)");
        assertThatThrownBy(() -> TrainedAgents.load(file, new Bandit(0.3))).hasMessageContainingAll("0.3", "0.2");
        assertThatThrownBy(() -> random().train(scenario, 1)).hasMessageContaining("parameters()");
    }

    @ParameterizedTest
    @MethodSource("systems")
    void aUsersColumnIsInTheRowsAndHasACurve(SlottedScenario scenario) {
        Strategy tracked =
                random().track("even_slots", env -> 1 - env.slot() % 2).named("chance");
        Results results =
                Experiment.on(scenario).seeds(1).slots(2000).evalSlots(100).run(tracked);
        assertThat(results.values("chance", "even_slots")).containsExactly(0.5);
        assertThat(results.runs().get(0).outcome().curves().get("even_slots").y())
                .hasSize(100)
                .containsOnly(0.5);
        assertThat(results.csv()).contains("even_slots");
        String taken = scenario.kind().metrics().get(0);
        assertThatThrownBy(() -> run(scenario, random().track(taken, env -> 1), 0))
                .hasMessageContaining("tracked twice");
    }

    @ParameterizedTest
    @MethodSource("systems")
    void agentsLearnFromAWholeNetworkReward(SlottedScenario scenario) {
        // Each user is paid for its own second action, and a little for everyone else's.
        NetworkReward reward =
                (env, user) -> (env.lastAction(user) == 2 ? 1 : 0) + (env.lastAction(1 - user) == 2 ? 0.1 : 0);
        Strategy method = dqn().rewardedBy(reward)
                .track("second", env -> env.lastAction(0) == Environment.NO_ACTION ? Double.NaN : env.lastAction(0));
        assertThat(run(scenario, method, 10_000).metric("second")).isEqualTo(2);
        assertThatThrownBy(() -> run(scenario, dqn().rewardedBy((env, user) -> Double.NaN), 10))
                .hasMessageContaining("is NaN");
    }

    @ParameterizedTest
    @MethodSource("systems")
    void anObservationEndsWithTheUsersOwnOutcome(SlottedScenario scenario) {
        Environment env = scenario.environment(1);
        var random = new SplittableRandom(1);
        Set<List<Boolean>> met = new HashSet<>();
        while (env.slot() < 200) {
            if (env.ended()) {
                env.nextEpisode();
            }
            boolean active = env.active(0);
            int action = random.nextInt(3);
            env.step(action, random.nextInt(3));
            float[] own = Arrays.copyOfRange(
                    env.observation(0), env.spaces(0).stateSize(), env.spaces(0).observationSize());
            var expected = new float[own.length];
            expected[action] = active ? 1 : 0;
            expected[own.length - 2] = env.gotThrough(0) ? 1 : 0;
            expected[own.length - 1] = env.metAnother(0) ? 1 : 0;
            assertThat(own).containsExactly(expected);
            met.add(List.of(env.gotThrough(0), env.metAnother(0)));
        }
        assertThat(met).contains(List.of(true, false), List.of(false, true));
        env.reset(1);
        assertThatThrownBy(() -> env.step(0)).hasMessageContaining("one for each user");
    }

    @ParameterizedTest
    @MethodSource("systems")
    void anAgentGetsEveryOutcomeAndIsClosedEvenAfterAFault(SlottedScenario scenario) {
        List<String> calls = new ArrayList<>();
        record Logging(List<String> calls, int faultSlot) implements PerUserStrategy {
            @Override
            public String name() {
                return "logging";
            }

            @Override
            public Agent<LocalView> agent(AgentContext user) {
                return new Agent<>() {
                    @Override
                    public int act(LocalView seen) {
                        return seen.slot() >= faultSlot ? 1_000_000 : 0;
                    }

                    @Override
                    public void outcome(int action, double reward, LocalView next) {
                        calls.add("outcome");
                    }

                    @Override
                    public void close() {
                        calls.add("close");
                    }
                };
            }
        }
        var run = new RunContext(1, new Budget(Optional.of(20), Optional.of(40), false), Progress.NONE);
        new Logging(calls, 1000).run(scenario, run);
        assertThat(Collections.frequency(calls, "outcome")).isEqualTo(2 * 60);
        assertThat(calls).endsWith("outcome", "close", "close");
        calls.clear();
        assertThatThrownBy(() -> new Logging(calls, 5).run(scenario, run)).hasMessageContaining("is 1000000");
        assertThat(calls).endsWith("close", "close");
    }

    @ParameterizedTest
    @MethodSource("systems")
    void aLearnersNameStandsForTheSameMethodEverywhere(SlottedScenario scenario) {
        assertThat(scenario.kind().methods().stream().map(Method::name)).doesNotHaveDuplicates();
        for (Strategy learner : List.of(
                dqn(),
                drqn(),
                qLearning(),
                Learners.team(),
                Learners.fairTeam(),
                Learners.doubleDqn(),
                ppo(),
                random())) {
            assertThat(scenario.kind().method(learner.name())).isEqualTo(learner);
        }
    }

    /** Each user then repeats the request that holds its first link, which no later draw touches. */
    @Test
    void aDrawnThreeTierNetworkIsTheSamePlaceForEverySeed() {
        Hetnet net = Hetnet.threeTier().users(12);
        Strategy stay = Strategy.of("stay", user -> seen -> 0);
        double first = stay.run(net, RunContext.of(4)).metric("utility");
        assertThat(stay.run(net, RunContext.of(5)).metric("utility")).isNotEqualTo(first);
        for (long seed = 1; seed <= 5; seed++) {
            assertThat(stay.run(net.drawn(4).drawn(9), RunContext.of(seed)).metric("utility"))
                    .isEqualTo(first);
        }
    }

    @Test
    void aMethodOfAnotherSystemIsRefusedWithThoseThatRun() {
        assertThatThrownBy(() -> Experiment.on(Contention.of(2, 1)).run(Methods.aloha()))
                .hasMessageContainingAll("for a Band", "dqsa, aloha");
        assertThatThrownBy(() -> Experiment.on(Band.markov(2)).run(dqn().train(Contention.of(1, 1), 1, 1)))
                .hasMessageContainingAll("random-access", "cannot run on sharing");
    }
}
