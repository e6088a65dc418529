package fallow.learn.value;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.env.TeamEffects;
import fallow.experiment.Budget;
import fallow.experiment.Range;
import fallow.experiment.Tunable;
import fallow.input.BadInputException;
import fallow.input.Conditional;
import fallow.input.Internal;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.learn.AgentCost;
import fallow.learn.BackOff;
import fallow.learn.Blueprint;
import fallow.learn.ClashPenalty;
import fallow.learn.History;
import fallow.learn.Inputs;
import fallow.learn.Pacing;
import fallow.learn.PerUserStrategy;
import fallow.learn.SharedNetwork;
import fallow.nn.Layer;
import fallow.nn.Optimizer;
import fallow.nn.VectorModule;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Q-learning, assembled from parts. Each method that takes a value gives a changed copy.
 *
 * @param tries how often a team starts afresh before it goes on with its best try
 * @param seesOutcome whether the inputs are the whole observation, with the user's own last action and what came of
 *     it, and not the system's state alone: see {@link History#of}
 * @param history how many slots the inputs hold
 * @param sharedNetwork whether all users train and run one function; if empty, where they are all alike
 * @param exploration a part in place of the usual one, and {@code sampling} and {@code target} likewise
 */
public record QLearning(
        @Internal String name,
        QModel model,
        QSettings learning,
        Objective objective,
        int tries,
        Optional<Boolean> seesOutcome,
        Optional<Integer> history,
        Optional<Boolean> sharedNetwork,
        Optional<Exploration> exploration,
        Optional<Sampling.Design> sampling,
        Optional<Target> target)
        implements PerUserStrategy, Conditional, Blueprint.Source, Tunable {
    public QLearning {
        Require.between("tries", tries, 1, 1000);
        History.check(history);
        if (objective == Objective.FAIR && sharedNetwork.orElse(false)) {
            throw new BadInputException(
                    "a fair team cannot have a sharedNetwork, since each of its users learns its own turn");
        }
        // Only a learner of whole episodes may go beyond these.
        Require.between("memory", learning.memory(), 1, 20_000_000);
        Require.between("updateEverySlots", learning.updateEverySlots(), 1, 1_000_000);
        Require.between("targetEverySlots", learning.targetEverySlots(), 1, 1_000_000);
        if (learning.gamma().orElse(0.0) == 1) {
            throw Require.refusal("gamma", 1, "at least 0 and below 1");
        }
    }

    /** A selfish learner with the {@link QSettings#DEFAULTS}. */
    public static QLearning of(String name, QModel model) {
        return new QLearning(
                name,
                model,
                QSettings.DEFAULTS,
                Objective.SELFISH,
                1,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    @Override
    public QLearning set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public QLearning named(String newName) {
        return new QLearning(
                newName,
                model,
                learning,
                objective,
                tries,
                seesOutcome,
                history,
                sharedNetwork,
                exploration,
                sampling,
                target);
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

    public QLearning exploration(Exploration part) {
        return set("exploration", Optional.of(part));
    }

    public QLearning sampling(Sampling.Design part) {
        return set("sampling", Optional.of(part));
    }

    public QLearning target(Target part) {
        return set("target", Optional.of(part));
    }

    /** The same learner on a network of these hidden layers. It adds the layer that gives each action's value. */
    public QLearning layers(Layer... hidden) {
        return set("model", QModel.OwnLayers.inPlaceOf(model, List.of(hidden)));
    }

    /** The same learner around another Q-function, such as a Deeplearning4j network. */
    public QLearning network(QFunction.Design design) {
        return set("model", new QModel.Own(design, model.steps()));
    }

    /** A fresh Q-function for one of so many users. */
    public QFunction function(Spaces spaces, int users, RandomGenerator random) {
        return model.create(inputs(spaces, users).size(), spaces.allowedActions(), random);
    }

    @Override
    public Optional<Blueprint> blueprint(Spaces spaces, int users, float[] parameters) {
        if (!(function(spaces, users, new SplittableRandom(0)) instanceof NetworkQ function)) {
            return Optional.empty();
        }
        function.setParameters(parameters);
        int turns = objective == Objective.FAIR ? users : 0;
        return Optional.of(new Blueprint(
                List.of(history(spaces).layout()),
                turns,
                Optional.empty(),
                function.network(),
                0,
                BackOff.holds(learning.backOff(), spaces)));
    }

    @Override
    public Agent<LocalView> agent(AgentContext user) {
        return agents(List.of(user)).get(0);
    }

    @Override
    public List<Agent<LocalView>> agents(List<AgentContext> users) {
        return Pacing.asSet(users, learning.pacing(), this::unpaced);
    }

    private List<Agent<LocalView>> unpaced(List<AgentContext> users) {
        AgentContext first = users.get(0);
        List<Agent<LocalView>> agents = sharesParameters(first.spaces())
                ? agents(Tries.fresh(this, first, 0), SharedNetwork.checked(users), first.trainingSlots(), 0)
                : users.stream().map(user -> Tries.agent(this, user)).toList();
        if (objective != Objective.SELFISH) {
            first.noteAid(TeamEffects.AID);
        }
        if (objective == Objective.FAIR) {
            first.noteAid("common clock");
        }
        Optional<Double> clashPenalty = objective == Objective.SELFISH ? learning.clashPenalty() : Optional.of(0.0);
        return IntStream.range(0, users.size())
                .mapToObj(i -> BackOff.asSet(
                        ClashPenalty.asSet(agents.get(i), first, clashPenalty), users.get(i), learning.backOff()))
                .toList();
    }

    @Override
    public boolean sharesParameters(Spaces spaces) {
        return objective != Objective.FAIR && SharedNetwork.holds(sharedNetwork, spaces);
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        VectorModule.require();
    }

    @Override
    public AgentCost cost(AgentContext user) {
        int sharers = sharesParameters(user.spaces()) ? user.users() : 1;
        return model.cost(task(user, sharers, user.trainingSlots()), learning).times(1.0 / sharers);
    }

    /** A team's values are effects on one slot, so its discount is not searched. */
    @Override
    public List<Range> ranges() {
        Range gamma = Range.of("gamma", 0, 0.5, 0.9);
        Range exploring = Range.between("exploreShare", 0.05, 0.8);
        List<Range> all = model instanceof QModel.Table
                ? List.of(Range.between("learningRate", 0.003, 0.5), gamma, exploring)
                : List.of(
                        Range.between("learningRate", 1e-4, 0.01),
                        gamma,
                        exploring,
                        Range.between("targetEverySlots", 64, 2048));
        return all.stream()
                .filter(range -> objective == Objective.SELFISH || !range.equals(gamma))
                .toList();
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        boolean looksAhead = learning.gamma().orElse(1.0) > 0;
        return Optional.ofNullable(
                switch (path) {
                    case "tries" -> objective == Objective.TEAM ? null : "objective is team";
                    case "learning.targetEverySlots" -> looksAhead || target.isPresent() ? null : "gamma is above 0";
                    case "learning.doubleQ" ->
                        looksAhead && target.isEmpty() ? null : "gamma is above 0, with the usual target";
                    case "learning.finalEpsilon", "learning.temperature" ->
                        exploration.isEmpty() ? null : "the exploration is the usual one";
                    case "learning.cautious" -> objective != Objective.SELFISH ? null : "objective is team or fair";
                    case "learning.clashPenalty" -> objective == Objective.SELFISH ? null : "objective is selfish";
                    default -> null;
                });
    }

    /**
     * The agents of users who all run one function.
     *
     * @param attempt tells apart the random streams of a user's {@link Tries}
     */
    List<Agent<LocalView>> agents(QFunction function, List<AgentContext> users, int trainingSlots, int attempt) {
        List<SplittableRandom> streams =
                users.stream().map(user -> user.random("learning " + attempt)).toList();
        List<SplittableRandom> exploring =
                streams.stream().map(SplittableRandom::split).toList();
        QTask task = task(users.get(0), users.size(), trainingSlots);
        if (function instanceof TableQ table && task.anySize()) {
            table.refuseFractions();
        }
        var trainer = new QTrainer(function, learning, task, streams.get(0).split(), sampling, target);
        // Sequences and a team's effects need every slot.
        boolean skipsWaits = users.get(0).spaces().has(Spaces.Trait.WHOLE_EPISODES)
                && model.steps() == 1
                && objective == Objective.SELFISH;
        var shared = new QAgent.Shared(task, trainer, new Actor(function, users.size()), skipsWaits);
        return IntStream.range(0, users.size())
                .<Agent<LocalView>>mapToObj(row -> {
                    AgentContext user = users.get(row);
                    Inputs inputs = withAnyTurn(history(user.spaces()).notedFor(user), user.users());
                    return objective == Objective.SELFISH || trainingSlots == 0
                            ? new QAgent(shared, row, inputs, explorationIn(1), exploring.get(row))
                            : new TeamAgent(this, user, shared, row, inputs, exploring.get(row));
                })
                .toList();
    }

    /** One user's exploration, where values are of about this size. */
    Exploration explorationIn(double unitOfValues) {
        return exploration
                .map(Exploration::fresh)
                .orElseGet(
                        () -> new FallingExploration(learning.temperature() * unitOfValues, learning.finalEpsilon()));
    }

    private QTask task(AgentContext user, int sharers, int trainingSlots) {
        var experience = objective == Objective.SELFISH ? QTask.Experience.OWN_ACTIONS : QTask.Experience.ALL_ACTIONS;
        return QTask.of(
                user, sharers, inputs(user.spaces(), user.users()).size(), model.steps(), experience, trainingSlots);
    }

    private History history(Spaces spaces) {
        return History.of(Pacing.asSet(spaces, learning.pacing()), seesOutcome, history, model.steps() > 1);
    }

    private Inputs inputs(Spaces spaces, int users) {
        return withAnyTurn(history(spaces), users);
    }

    private Inputs withAnyTurn(Inputs inputs, int users) {
        return objective == Objective.FAIR ? TeamAgent.withTurn(inputs, users) : inputs;
    }
}
