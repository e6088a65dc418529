package fallow.learn;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Loop;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.env.Tracker;
import fallow.experiment.Alone;
import fallow.experiment.Budget;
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
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a method's agents learnt. It is a method too, which runs on any scenario of the same sizes and learns no more. */
public class TrainedAgents implements Strategy {
    /** One user's agent. */
    @SuppressWarnings("ArrayRecordComponent") // never compared, and too long to box
    record Learnt(Spaces spaces, float[] parameters) {}

    final Strategy method;
    final String kind;
    final SortedMap<String, Integer> sizes;

    /** By user, or one for all where they share their parameters. */
    final List<Learnt> learnt;

    TrainedAgents(Strategy method, String kind, Map<String, Integer> sizes, List<Learnt> learnt) {
        this.method = method;
        this.kind = kind;
        this.sizes = new TreeMap<>(sizes);
        this.learnt = List.copyOf(learnt);
    }

    protected TrainedAgents(TrainedAgents other) {
        this(other.method, other.kind, other.sizes, other.learnt);
    }

    static TrainedAgents train(Strategy method, SlottedScenario scenario, long seed, Budget budget) {
        if (core(method) instanceof TrainedAgents) {
            throw new BadInputException(method.name() + " learns no more; its trainOn() does");
        }
        return Alone.run(method, scenario, seed, budget, run -> {
            try (Loop loop = method.start(scenario, run)) {
                // An agent that cannot be kept is refused now, and not after its training.
                for (int user = 0; user < scenario.userCount(); user++) {
                    requireParameters(loop, user);
                }
                loop.train();
                List<Learnt> learnt = IntStream.range(0, method.sharesParameters() ? 1 : scenario.userCount())
                        .mapToObj(user -> new Learnt(
                                loop.environment().spaces(user),
                                loop.agent(user).parameters().clone()))
                        .toList();
                return new TrainedAgents(method, scenario.kind().name(), scenario.sizes(), learnt);
            }
        });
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
        if (!(core(core(method) instanceof Mix mix ? mix.member(user) : method) instanceof QLearning learner)) {
            throw new BadInputException(name() + " has no Q-function for each user; see parameters(user)");
        }
        QFunction function = learner.function(of(user).spaces(), learnt.size(), new SplittableRandom(0));
        function.setParameters(of(user).parameters());
        return function;
    }

    @Override
    public String name() {
        return "trained " + method.name();
    }

    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        return restored(
                method, users.stream().map(AgentContext::withoutTraining).toList());
    }

    @Override
    public AgentCost cost(AgentContext user) {
        return method.cost(user.withoutTraining());
    }

    @Override
    public boolean sharesParameters() {
        return method.sharesParameters();
    }

    @Override
    public List<Tracker> trackers() {
        return method.trackers();
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        String given = described(scenario.kind().name(), new TreeMap<>(scenario.sizes()), scenario.userCount());
        if (!given.equals(described(kind, sizes, learnt.size()))) {
            throw new BadInputException(this + " cannot run on " + given);
        }
        method.check(scenario, budget);
    }

    @JsonValue
    @Override
    public String toString() {
        return name() + " for " + described(kind, sizes, learnt.size());
    }

    private String described(String system, SortedMap<String, Integer> given, int users) {
        return system + " with " + (sharesParameters() ? "" : users + " users, ")
                + given.entrySet().stream()
                        .map(size -> size.getKey() + " " + size.getValue())
                        .collect(Collectors.joining(", "));
    }

    private static Strategy core(Strategy method) {
        return method instanceof Wrapper wrapper ? core(wrapper.inner()) : method;
    }

    private Learnt of(int user) {
        return learnt.get(sharesParameters() ? 0 : Require.between("user", user, 0, learnt.size() - 1));
    }

    private List<? extends Agent<?>> restored(Strategy strategy, List<AgentContext> users) {
        List<? extends Agent<?>> agents = strategy.agents(users);
        for (int i = 0; i < users.size(); i++) {
            AgentContext user = users.get(i);
            Learnt own = of(user.user());
            if (!own.spaces().equals(user.spaces())) {
                throw new BadInputException(
                        "user " + user.user() + " has other actions or observations than in its training ("
                                + SettingsDiff.first(Json.outline(user.spaces()), Json.outline(own.spaces()))
                                        .orElseThrow()
                                + "); in a three-tier network, use the seed or the sites that it was trained on");
            }
            agents.get(i).setParameters(own.parameters().clone());
        }
        return agents;
    }

    record TrainOn(@Internal Strategy inner, @Internal TrainedAgents from) implements Wrapper {
        /** The settings that decide what each parameter means. */
        private static final List<String> LAYOUT =
                List.of("type", "hidden", "head", "dueling", "seesOutcome", "history");

        @Override
        public List<? extends Agent<?>> agents(List<AgentContext> users) {
            return from.restored(inner, users);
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
