package fallow.world;

import static fallow.learn.Learners.a2c;
import static fallow.learn.Learners.ddpg;
import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.drqn;
import static fallow.learn.Learners.ppo;
import static fallow.learn.Learners.qLearning;
import static fallow.learn.Learners.random;
import static fallow.learn.Learners.team;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.env.Schedule;
import fallow.experiment.Budget;
import fallow.experiment.Experiment;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.Results;
import fallow.experiment.RunContext;
import fallow.learn.Contract;
import fallow.learn.Inputs;
import fallow.learn.Strategy;
import fallow.learn.TrainedAgents;
import fallow.world.Tasks.CartPole;
import fallow.world.Tasks.Echo;
import fallow.world.Tasks.StayOrLeave;
import fallow.world.Tasks.Turns;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OwnSystemTest {
    @TempDir
    Path folder;

    private static Outcome run(World world, Strategy method, int slots) {
        return method.run(
                world, new RunContext(1, new Budget(Optional.of(slots), Optional.of(2000), false), Progress.NONE));
    }

    static Stream<Strategy> learners() {
        return Stream.of(dqn(), drqn(), qLearning(), a2c(), ppo());
    }

    /** Centring the rewards must not change whether an episode is worth ending. */
    @ParameterizedTest
    @MethodSource("learners")
    void aFinishIsWorthNothingMore(Strategy learner) {
        assertThat(run(new StayOrLeave(1, 3, false, 1), learner, 20_000).metric("episode_reward"))
                .isEqualTo(20);
        assertThat(run(new StayOrLeave(-1, -3, false, 1), learner, 20_000).metric("episode_reward"))
                .isEqualTo(-3);
    }

    /** The world refuses a closed action, in training too. */
    @ParameterizedTest
    @MethodSource("learners")
    void learnersKeepToTheMask(Strategy learner) {
        var world = new StayOrLeave(1, 0, true, 1);
        assertThat(run(world, learner, 20_000).metric("episode_reward")).isEqualTo(30);
        assertThat(run(world, random(), 100).metric("episode_reward")).isPositive();
        assertThatThrownBy(() -> run(world, Strategy.of("third", user -> seen -> 2), 0))
                .hasMessageContaining("allowed");
    }

    /** Chance holds the pole for about 22 slots. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-4, 1e3})
    void defaultLearnersHoldThePoleInAnyUnit(double unit) {
        for (Strategy learner : List.of(dqn(), ppo())) {
            assertThat(run(new CartPole(200, unit), learner, 100_000).metric("episode_reward"))
                    .as(learner.name())
                    .isGreaterThan(180);
        }
    }

    /** A constant amount would lose 0.5 a slot. */
    @Test
    void ddpgLearnsFromLargeInputsAloneOrSharedAndIsKept() {
        for (boolean shared : List.of(false, true)) {
            ddpg().set("sharedNetwork", shared).train(new Echo(2), 1, 20_000).save(folder.resolve("echo.json"));
            assertThat(run(new Echo(shared ? 5 : 2), TrainedAgents.load(folder.resolve("echo.json")), 0)
                            .metric("reward"))
                    .isGreaterThan(-0.15);
        }
    }

    @ParameterizedTest
    @MethodSource("learners")
    void agentsThatShareANetworkRunOnAnyNumberOfUsers(Strategy learner) {
        TrainedAgents shared = learner.set("sharedNetwork", true).train(new StayOrLeave(1, 0, true, 3), 1, 8000);
        shared.save(folder.resolve("shared.json"));
        var results = Experiment.on(new StayOrLeave(1, 0, true, 7))
                .seeds(1)
                .evalSlots(200)
                .run(TrainedAgents.load(folder.resolve("shared.json")));
        assertThat(results.values(shared.name(), "episode_reward")).containsExactly(30);
    }

    @Test
    void everyMethodIsMeasuredOnTheSameEpisodesAndSavedAgentsActAsTheyDid() {
        var world = new CartPole(50, 7);
        for (Strategy learner : List.of(dqn(), ppo())) {
            learner.train(world, 1, 3000).save(folder.resolve("pole.json"));
            Outcome loaded = run(world, TrainedAgents.load(folder.resolve("pole.json")), 77);
            assertThat(loaded.metric("episode_slots"))
                    .isCloseTo(run(world, learner, 3000).metric("episode_slots"), within(0.1));
            assertThat(loaded.curves()).isEmpty();
        }
    }

    @Test
    void itIsSweptAndStoredWithNoRegistration() {
        var world = new CartPole(20, 1);
        Strategy trained = dqn().train(world, 1, 100);
        var experiment = Experiment.on(world)
                .seeds(2)
                .slots(200)
                .evalSlots(100)
                .vary("unit", 1.0, 2.0)
                .store(folder);
        Results first = experiment.run(ppo(), trained, Strategy.of("left", user -> seen -> 0));
        assertThat(Results.load(folder).runs()).hasSameSizeAs(first.runs()).hasSize(12);
        assertThat(experiment.run("random").methods()).containsExactly("random");
        assertThat(Contract.check(world, drqn())).contains("keeps the contract");
    }

    @Test
    void aUserMayHaveNoActionWhileInactiveAndTheOptimumIsThatOfTheDraw() {
        Results results = Experiment.on(new Turns(0, 0))
                .seeds(2)
                .slots(4000)
                .evalSlots(100)
                .run(dqn());
        assertThat(results.values("dqn", "reward")).containsExactly(0.5, 1);
        assertThat(results.values("dqn", "optimum")).containsExactly(0.5, 1);
        assertThat(Contract.check(new Turns(0, 0))).contains("keeps the contract");
        assertThatThrownBy(() -> run(new Turns(1, 1), random(), 0)).hasMessageContaining("inactive");
    }

    @Test
    void aTableLearnsFromWholeNumbersAndIsKept() {
        var world = new Tasks.Corridor(3);
        qLearning().train(world, 1, 20_000).save(folder.resolve("table.json"));
        assertThat(run(world, TrainedAgents.load(folder.resolve("table.json")), 0)
                        .metric("episode_reward"))
                .isEqualTo(-6);
    }

    @Test
    void aFinishCountsAlsoWhileTheUserIsInactive() {
        for (Strategy learner : List.of(dqn(), qLearning(), ppo())) {
            assertThat(run(new Tasks.SlowExit(20), learner, 20_000).metric("episode_reward"))
                    .as(learner.name())
                    .isEqualTo(10);
        }
        assertThatThrownBy(() -> run(new Tasks.SlowExit(20), drqn(), 100)).hasMessageContaining("inactive");
    }

    @Test
    void whatCannotRunIsRefusedByItsCause() {
        var pole = Experiment.on(new CartPole(20, 1));
        assertThatThrownBy(() -> pole.check(List.of(team()))).hasMessageContainingAll("team", "TeamEffects");
        assertThatThrownBy(() -> pole.check(List.of(qLearning()))).hasMessageContaining("Q-table");
        assertThatThrownBy(() -> Experiment.on(new Echo(1)).check(List.of(dqn())))
                .hasMessageContaining("ddpg");
        assertThatThrownBy(() -> run(new CartPole(Schedule.ENDLESS, 1), random(), 0))
                .hasMessageContaining("episodeSlots()");
        assertThatThrownBy(() -> run(new CartPole(20, Double.NaN), random(), 0))
                .hasMessageContaining("entry of a state");
        Strategy broken = ppo().withInputs(spaces -> Inputs.of(1, (seen, into) -> into[0] = Float.NaN));
        assertThatThrownBy(() -> pole.check(List.of(broken))).hasMessageContaining("your inputs");
    }
}
