package fallow.learn.value;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.Internal;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.learn.AgentCost;
import fallow.learn.Inputs;
import fallow.learn.PerUserStrategy;
import fallow.nn.Optimizer;
import fallow.nn.VectorModule;
import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Q-learning with one function for each user. Each method that takes a value gives a changed copy.
 *
 * @param tries how often a team starts afresh before it goes on with its best try
 * @param seesOutcome whether the inputs are the whole observation, with the user's own last action and what came of
 *     it, and not the system's state alone
 * @param history how many slots the inputs hold: see {@link Inputs#of}
 */
public record QLearning(
        @Internal String name,
        QModel model,
        QSettings learning,
        Objective objective,
        int tries,
        @Default("false") boolean seesOutcome,
        Optional<Integer> history)
        implements PerUserStrategy, Conditional {
    public QLearning {
        Require.between("tries", tries, 1, 1000);
        Inputs.check(history);
        // Only a learner of whole episodes may go beyond these.
        Require.between("memory", learning.memory(), 1, 20_000_000);
        Require.between("updateEverySlots", learning.updateEverySlots(), 1, 1_000_000);
        Require.between("targetEverySlots", learning.targetEverySlots(), 1, 1_000_000);
        if (learning.gamma() == 1) {
            throw Require.refusal("gamma", 1, "at least 0 and below 1");
        }
    }

    /** A selfish learner with the {@link QSettings#DEFAULTS}. */
    public static QLearning of(String name, QModel model) {
        return new QLearning(name, model, QSettings.DEFAULTS, Objective.SELFISH, 1, false, Optional.empty());
    }

    @Override
    public QLearning set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public QLearning named(String newName) {
        return new QLearning(newName, model, learning, objective, tries, seesOutcome, history);
    }

    public QLearning hidden(int units) {
        return set("hidden", units);
    }

    public QLearning batch(int size) {
        return set("batch", size);
    }

    public QLearning updateEverySlots(int slots) {
        return set("updateEverySlots", slots);
    }

    public QLearning sequenceLength(int slots) {
        return set("sequenceLength", slots);
    }

    public QLearning learningRate(double rate) {
        return set("learningRate", rate);
    }

    public QLearning optimizer(Optimizer rule) {
        return set("optimizer", rule);
    }

    public QLearning gamma(double discount) {
        return set("gamma", discount);
    }

    /** The same learner around another Q-function, such as a Deeplearning4j network. */
    public QLearning network(QFunction.Design design) {
        return set("model", new QModel.Own(design, model.steps()));
    }

    /** A fresh Q-function for one of so many users. */
    public QFunction function(Spaces spaces, int users, RandomGenerator random) {
        return model.create(features(spaces, users), spaces.allowedActions(), random);
    }

    @Override
    public Agent<LocalView> agent(AgentContext user) {
        return Tries.agent(this, user);
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        VectorModule.require();
    }

    @Override
    public AgentCost cost(AgentContext user) {
        return model.cost(task(user, user.trainingSlots()), learning);
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        return Optional.ofNullable(
                switch (path) {
                    case "tries" -> objective == Objective.TEAM ? null : "objective is team";
                    case "learning.doubleQ", "learning.targetEverySlots" ->
                        learning.gamma() > 0 ? null : "gamma is above 0";
                    case "learning.cautious" -> objective != Objective.SELFISH ? null : "objective is team or fair";
                    case "learning.clashPenalty" -> objective == Objective.SELFISH ? null : "objective is selfish";
                    default -> null;
                });
    }

    QTrainer.Task task(AgentContext user, int trainingSlots) {
        return new QTrainer.Task(
                features(user.spaces(), user.users()),
                user.spaces().allowedActions(),
                model.steps(),
                objective == Objective.SELFISH ? QTrainer.Experience.OWN_ACTIONS : QTrainer.Experience.ALL_ACTIONS,
                trainingSlots);
    }

    Inputs inputs(Spaces spaces) {
        return Inputs.of(spaces, seesOutcome, history, model.steps() > 1);
    }

    /** A fair team's inputs end with whose turn it is. */
    void writeTurn(LocalView seen, int users, float[] into) {
        if (objective == Objective.FAIR) {
            Arrays.fill(into, into.length - users, into.length, 0);
            into[into.length - users + seen.slot() % users] = 1;
        }
    }

    private int features(Spaces spaces, int users) {
        return inputs(spaces).size() + (objective == Objective.FAIR ? users : 0);
    }
}
