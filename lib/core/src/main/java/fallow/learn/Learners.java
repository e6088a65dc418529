package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.SlottedScenario;
import fallow.experiment.Method;
import fallow.input.Internal;
import fallow.learn.policy.ActorCritic;
import fallow.learn.policy.Ddpg;
import fallow.learn.value.Objective;
import fallow.learn.value.QLearning;
import fallow.learn.value.QModel;
import fallow.nn.Optimizer;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The methods that run in every system. A new learner is listed in {@link #all}, and nowhere else. */
public class Learners {
    protected Learners() {}

    /** Made one by one, since the first of each family is slow to make and a command needs few. */
    static Stream<Strategy> all() {
        return Stream.<Supplier<Strategy>>of(
                        Learners::random,
                        Learners::dqn,
                        Learners::drqn,
                        Learners::doubleDqn,
                        Learners::duelingDqn,
                        Learners::qLearning,
                        Learners::team,
                        Learners::fairTeam,
                        Learners::a2c,
                        Learners::ppo,
                        Learners::mappo,
                        Learners::ddpg)
                .map(Supplier::get);
    }

    /** Uniform over all allowed actions, silence included. */
    public static Strategy random() {
        return new Uniform(true);
    }

    /** What learners are checked against. Nobody sees its curve, so it skips the training slots. */
    static Strategy floor() {
        return new Uniform(false);
    }

    /** The paper's Algorithm 1: three dense layers for each user, ε-greedy, replay and a frozen target. */
    public static QLearning dqn() {
        return QLearning.of("dqn", new QModel.FeedForward(Optional.empty(), false, Optimizer.ADAM))
                .set("scaleInputs", true);
    }

    /** The paper's Algorithm 2: a GRU and two dense layers, trained on stored sequences. */
    public static QLearning drqn() {
        return QLearning.of("drqn", new QModel.Recurrent(Optional.empty(), 8, false, Optimizer.ADAM))
                .set("scaleInputs", true)
                .learningRate(1e-3)
                .updateEverySlots(16);
    }

    /** {@link #dqn} whose learning network picks the next action and whose target values it. */
    public static QLearning doubleDqn() {
        return dqn().set("doubleQ", true).named("double-dqn");
    }

    /** {@link #dqn} with separate outputs for the state's value and each action's advantage. */
    public static QLearning duelingDqn() {
        return dqn().set("dueling", true).named("dueling-dqn");
    }

    /** Tabular Q-learning, on each transition once, as it comes. */
    public static QLearning qLearning() {
        return QLearning.of("q-learning", new QModel.Table(true))
                .batch(1)
                .updateEverySlots(1)
                .set("memory", 1)
                .set("targetEverySlots", 1)
                .learningRate(0.03)
                .set("exploreShare", 0.5);
    }

    /** Trained together and run apart: see {@link Objective#TEAM}. */
    public static QLearning team() {
        return dqn().set("objective", Objective.TEAM)
                .gamma(0)
                .learningRate(3e-3)
                .set("memory", 2000)
                .set("temperature", 0.08)
                .set("exploreShare", 0.5)
                .set("tries", 10)
                .set("cautious", true)
                .set("finalEpsilon", 0)
                .named("team");
    }

    /** {@link #team} under which no user starves: see {@link Objective#FAIR}. */
    public static QLearning fairTeam() {
        return team().set("tries", 1).set("objective", Objective.FAIR).named("fair-team");
    }

    /** Advantage actor-critic, the synchronous form of A3C: one gradient step on each short rollout. */
    public static ActorCritic a2c() {
        return ActorCritic.DEFAULTS
                .set("rolloutSlots", 32)
                .set("epochs", 1)
                .set("learningRate", 0.01)
                .set("hidden", 32)
                .named("a2c");
    }

    /** Proximal policy optimisation: several clipped steps on each rollout. */
    public static ActorCritic ppo() {
        return ActorCritic.DEFAULTS.set("batch", 128);
    }

    /** {@link #ppo} on the sum of everyone's rewards, which a base station could broadcast. */
    public static ActorCritic mappo() {
        return ppo().set("sumOfRewards", true).set("gamma", 0).named("mappo");
    }

    /** Deep deterministic policy gradient, for actions that come with a real amount, such as a power. */
    public static Ddpg ddpg() {
        return Ddpg.DEFAULTS;
    }

    /** One method for each user. */
    public static Strategy mix(Strategy... perUser) {
        return new Mix(List.of(perUser));
    }

    private record Uniform(@Internal boolean trains) implements PerUserStrategy {
        @Override
        public String name() {
            return "random";
        }

        @Override
        public Optional<Method<SlottedScenario>> floor() {
            return Optional.empty();
        }

        @Override
        public Agent<LocalView> agent(AgentContext user) {
            int actions = user.spaces().allowedActions();
            return new Agent<>() {
                @Override
                public int act(LocalView seen) {
                    int action;
                    do {
                        action = (int) (seen.random().nextDouble() * actions);
                    } while (!seen.allowed(action));
                    return action;
                }

                @Override
                public double amount(LocalView seen) {
                    return user.spaces().amount().orElseThrow().at(seen.random().nextDouble());
                }
            };
        }
    }
}
