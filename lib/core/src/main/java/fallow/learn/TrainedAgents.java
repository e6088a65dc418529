package fallow.learn;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.Loop;
import fallow.env.SlottedScenario;
import fallow.env.SlottedScenario.Meaning;
import fallow.env.Spaces;
import fallow.env.Tracker;
import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Internal;
import fallow.input.Json;
import fallow.input.Require;
import fallow.learn.value.QFunction;
import fallow.learn.value.QLearning;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a method's agents learnt in one training. It is a method too, which learns no more, and runs on any scenario
 * whose inputs and actions mean the same. To judge the method and not these agents, use {@link Strategy#trainedOn}.
 */
public class TrainedAgents implements Strategy {
    /** One user's agent. */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and too long to box
    record Learnt(Spaces spaces, float[] parameters) {}

    /** Where they trained, and what they were given there. The last two are those of {@link Blueprint.Setting}. */
    record Training(String kind, String layout, List<String> aids, Optional<Meaning> meaning, boolean masked) {
        static Training on(SlottedScenario scenario, List<String> aids, boolean masked) {
            return new Training(
                    scenario.kind().name(),
                    layoutOf(scenario).toString(),
                    aids,
                    Optional.of(scenario.meaning()),
                    masked);
        }

        /** The layout is kept as text, which the store can take a fingerprint of. */
        JsonNode keys() {
            return Json.literal(layout);
        }
    }

    final Strategy method;
    final Training training;

    /** By user, or one for all where they share their parameters. */
    final List<Learnt> learnt;

    TrainedAgents(Strategy method, Training training, List<Learnt> learnt) {
        this.method = method;
        this.training = training;
        this.learnt = List.copyOf(learnt);
    }

    protected TrainedAgents(TrainedAgents other) {
        this(other.method, other.training, other.learnt);
    }

    static TrainedAgents train(Strategy method, SlottedScenario scenario, RunContext run) {
        if (!method.trains()) {
            throw new BadInputException(method.name() + " learns no more; where it is trained, its trainOn() does");
        }
        try (Loop loop = method.start(scenario, run)) {
            // An agent that cannot be kept is refused now, and not after its training.
            for (int user = 0; user < scenario.userCount(); user++) {
                requireParameters(loop, user);
            }
            boolean masked = trainUntilMasked(loop);
            loop.train();
            int kept = method.sharesParameters(scenario.spaces()) ? 1 : scenario.userCount();
            List<Learnt> learnt = IntStream.range(0, kept)
                    .mapToObj(user -> new Learnt(
                            loop.environment().spaces(user),
                            loop.agent(user).parameters().clone()))
                    .toList();
            return new TrainedAgents(method, Training.on(scenario, loop.aids(), masked), learnt);
        }
    }

    /** Whether the system closes an action in any training slot. */
    private static boolean trainUntilMasked(Loop loop) {
        Environment world = loop.environment();
        while (world.slot() < world.schedule().trainingSlots()) {
            for (int user = 0; user < world.users() && !world.ended(); user++) {
                if (world.active(user) && !world.allAllowed(user)) {
                    return true;
                }
            }
            loop.step();
        }
        return false;
    }

    private static void requireParameters(Loop loop, int user) {
        try {
            loop.agent(user).parameters();
        } catch (BadInputException none) {
            throw none.within("user " + user);
        }
    }

    /** Opens the agents of a built-in learner, from any release. */
    public static TrainedAgents load(Path file) {
        return Checkpoint.read(file, Optional.empty());
    }

    /** Opens the agents of a method that holds your own code, which no file can. It must have the saved settings. */
    public static TrainedAgents load(Path file, Strategy method) {
        return Checkpoint.read(file, Optional.of(method));
    }

    public void save(Path file) {
        Checkpoint.write(this, file);
    }

    /** The method that starts from these agents and learns on, with an empty memory and its schedules from the start. */
    public Strategy trainOn() {
        return new TrainOn(method, this);
    }

    /** A copy of what one user's agent gave as its {@link Agent#parameters}. */
    public float[] parameters(int user) {
        return of(user).parameters().clone();
    }

    /** A copy of one user's Q-function. */
    public QFunction function(int user) {
        boolean mixed = core(method) instanceof Mix;
        Strategy own = mixed ? ((Mix) core(method)).member(user) : method;
        if (!(core(own) instanceof QLearning learner)) {
            throw new BadInputException(name() + " has no Q-function for each user; see parameters(user)");
        }
        Spaces shown = own.shown(mixed ? method.shown(of(user).spaces()) : of(user).spaces());
        QFunction function = learner.function(shown, learnt.size(), new SplittableRandom(0));
        function.setParameters(of(user).parameters());
        return function;
    }

    /** How many agents there are: one for each user, or one that all share. */
    public int count() {
        return learnt.size();
    }

    /** What one user's agent computes. It is refused unless that is Fallow's own code, on its own networks. */
    public Blueprint blueprint(int user) {
        if (training.aids.contains(Pacing.AID)) {
            throw new BadInputException(
                    name() + " has pacing, which is no part of its network; train it with pacing=false");
        }
        return Blueprint.of(method, user, learnt.size(), of(user).spaces(), of(user).parameters());
    }

    public Blueprint.Setting setting(int user) {
        return new Blueprint.Setting(of(user).spaces(), training.meaning, training.masked, shared());
    }

    @Override
    public String name() {
        return "trained " + method.name();
    }

    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        return restored(method, users, false);
    }

    @Override
    public boolean trains() {
        return false;
    }

    @Override
    public boolean trainedOnce() {
        return true;
    }

    @Override
    public AgentCost cost(AgentContext user) {
        return method.cost(user.restored(false));
    }

    @Override
    public boolean sharesParameters(Spaces spaces) {
        return shared();
    }

    @Override
    public List<Tracker> trackers() {
        return method.trackers();
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        requireFits(training, shared() ? scenario.userCount() : learnt.size(), scenario, name());
        method.check(scenario, budget);
    }

    /** Files of earlier versions have fewer keys in their layout, and only those can be compared. */
    static void requireFits(Training training, int users, SlottedScenario scenario, String name) {
        String refusal = name + " was trained on " + training.kind + ", and cannot run on ";
        if (!training.kind.equals(scenario.kind().name())) {
            throw new BadInputException(refusal + scenario.kind().name());
        } else if (users != scenario.userCount()) {
            throw new BadInputException(name + " has agents for " + users + " users, and cannot run on "
                    + scenario.userCount() + " users; agents that were trained with sharedNetwork run on any number");
        }
        ObjectNode now = layoutOf(scenario)
                .retain(training.keys().propertyStream().map(Map.Entry::getKey).toList());
        SettingsDiff.first(now, training.keys()).ifPresent(difference -> {
            throw new BadInputException(
                    refusal + "this one, whose inputs or actions mean something else: " + difference);
        });
    }

    static ObjectNode layoutOf(SlottedScenario scenario) {
        return (ObjectNode) Json.tree(new TreeMap<>(scenario.layout()));
    }

    @JsonValue
    @Override
    public String toString() {
        return name() + " for " + training.kind + " with " + (shared() ? "" : learnt.size() + " users, ")
                + training.keys()
                        .propertyStream()
                        .filter(key -> !key.getValue().equals(BooleanNode.FALSE))
                        .map(key -> key.getKey() + (key.getValue().isBoolean() ? "" : " " + key.getValue()))
                        .collect(Collectors.joining(", "));
    }

    private boolean shared() {
        return method.sharesParameters(learnt.get(0).spaces());
    }

    private static Strategy core(Strategy method) {
        return method instanceof Wrapper wrapper ? core(wrapper.inner()) : method;
    }

    private Learnt of(int user) {
        return learnt.get(shared() ? 0 : Require.between("user", user, 0, learnt.size() - 1));
    }

    List<? extends Agent<?>> restored(Strategy strategy, List<AgentContext> users, boolean learnsOn) {
        users.forEach(this::requireSameSpaces);
        training.aids.forEach(users.get(0)::noteAid);
        List<? extends Agent<?>> agents = strategy.agents(
                users.stream().map(user -> user.restored(learnsOn)).toList());
        for (int i = 0; i < users.size(); i++) {
            agents.get(i).setParameters(of(users.get(i).user()).parameters().clone());
        }
        return learnsOn
                ? agents
                : agents.stream().map(TrainedAgents::doneTraining).toList();
    }

    /** They may play in the training slots of others, as in a mix or an online run. */
    private static <V extends LocalView> Agent<V> doneTraining(Agent<V> agent) {
        return new ViewChangingAgent<>(agent) {
            @Override
            protected LocalView changed(V view) {
                return view.withoutTraining();
            }
        };
    }

    /** For a wrapper that changes only what is learnt, and so would do nothing around trained agents. */
    static void requireLearning(Strategy inner, String call) {
        if (!inner.trains()) {
            throw new BadInputException(inner.name() + " learns no more, so " + call
                    + " would do nothing; call it before train or trainedOn");
        }
    }

    /** What a seed draws can change a user's spaces, which the scenario's layout cannot tell. */
    private void requireSameSpaces(AgentContext user) {
        SettingsDiff.first(
                        withoutTraits(user.spaces()),
                        withoutTraits(of(user.user()).spaces()))
                .ifPresent(difference -> {
                    throw new BadInputException(
                            "user " + user.user() + " has other actions or observations than in its training ("
                                    + difference
                                    + "); give it any history or inputs before its training, and where a seed draws"
                                    + " them, train and run on the same scenario.drawn(seed)");
                });
    }

    private static JsonNode withoutTraits(Spaces spaces) {
        return ((ObjectNode) Json.outline(spaces)).without("traits");
    }

    record TrainOn(@Internal Strategy inner, @Internal TrainedAgents from) implements Wrapper {
        /** The settings that decide what each parameter means. */
        private static final List<String> LAYOUT =
                List.of("type", "hidden", "head", "dueling", "seesOutcome", "history", "sharedNetwork");

        @Override
        public List<? extends Agent<?>> agents(List<AgentContext> users) {
            return from.restored(inner, users, true);
        }

        @Override
        public boolean onlyDescribes() {
            return true;
        }

        /** All seeds start from one training. */
        @Override
        public boolean trainedOnce() {
            return true;
        }

        @Override
        public void check(SlottedScenario scenario, Budget budget) {
            JsonNode now = Json.outline(inner);
            JsonNode trained = Json.outline(from.method);
            for (String setting : LAYOUT) {
                if (!now.findValues(setting).equals(trained.findValues(setting))) {
                    throw new BadInputException(name() + " starts from trained agents, whose " + setting
                            + " cannot change; train new ones");
                }
            }
            from.check(scenario, budget);
            Wrapper.super.check(scenario, budget);
        }
    }
}
