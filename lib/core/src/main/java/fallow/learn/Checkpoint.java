package fallow.learn;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Schedule;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.Method;
import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import fallow.input.Floats;
import fallow.input.Json;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The file of {@link TrainedAgents}, as JSON.
 *
 * @param type the class of a built-in learner; empty where the method holds a user's own code
 * @param settings the method's; for a user's own they only serve to recognise it
 */
record Checkpoint(
        String format,
        int version,
        String kind,
        Map<String, Integer> sizes,
        Optional<String> type,
        JsonNode settings,
        List<Entry> agents) {
    static final String FORMAT = "fallow-agents";
    static final int VERSION = 2;

    /** @param weights its {@link Agent#parameters} as {@link Floats} */
    record Entry(Spaces spaces, String weights) {}

    /** A built-in learner as a file names it. The settings of a mix are a list of these, one for each user. */
    record Learner(String type, JsonNode settings) {
        static Learner of(Strategy learner) {
            return new Learner(
                    learner.getClass().getSimpleName(),
                    learner instanceof Mix mix
                            ? Json.tree(new Members(
                                    mix.members().stream().map(Learner::of).toList()))
                            : Json.outline(learner));
        }
    }

    record Members(List<Learner> members) {}

    Checkpoint {
        agents = Require.entries("agents", agents, 10_000);
    }

    static void write(TrainedAgents trained, Path file) {
        Strategy learner = essential(trained.method);
        Learner named = Learner.of(learner);
        Optional<String> type =
                Optional.of(named.type()).filter(name -> rebuildsEqual(learner, trained.kind, name, named.settings()));
        JsonNode settings = type.isPresent() ? named.settings() : Json.outline(learner);
        List<Entry> agents = trained.learnt.stream()
                .map(own -> new Entry(own.spaces(), Floats.encode(own.parameters())))
                .toList();
        Json.write(
                file, Json.tree(new Checkpoint(FORMAT, VERSION, trained.kind, trained.sizes, type, settings, agents)));
    }

    static TrainedAgents read(Path file, Optional<Strategy> own) {
        return Json.read(file, tree -> {
            Optional<Checkpoint> migrated = FirstCheckpoints.migrated(tree);
            return migrated.orElseGet(() -> bound(tree)).trained(own);
        });
    }

    private static Checkpoint bound(JsonNode tree) {
        if (!tree.path("format").asText().equals(FORMAT)) {
            throw new BadInputException("this is no file of trained agents");
        }
        Json.requireVersion(tree, VERSION);
        return Json.bind(tree, Checkpoint.class, Path.of(""));
    }

    /** Without the wrappers that leave what its agents do and learn as it is. */
    private static Strategy essential(Strategy method) {
        if (method instanceof Rewarded rewarded) {
            return new Rewarded(essential(rewarded.inner()), rewarded.networkReward());
        } else if (method instanceof Mix mix) {
            var plain =
                    new Mix(mix.members().stream().map(Checkpoint::essential).toList());
            // Equal members act together, as on one shared network, so those that were apart must stay so.
            return Set.copyOf(plain.members()).size()
                            == Set.copyOf(mix.members()).size()
                    ? plain
                    : mix;
        }
        return method instanceof Wrapper wrapper ? essential(wrapper.inner()) : method;
    }

    private static boolean rebuildsEqual(Strategy learner, String kind, String type, JsonNode settings) {
        try {
            return builtIn(kind, type, settings).equals(learner);
        } catch (BadInputException ownCode) {
            return false;
        }
    }

    /** Only a class that the system lists is ever made, whatever a file says. */
    private static Strategy builtIn(String kind, String type, JsonNode settings) {
        if (type.equals(Mix.class.getSimpleName())) {
            return new Mix(Json.bind(settings.deepCopy(), Members.class, Path.of("")).members().stream()
                    .map(member -> builtIn(kind, member.type(), member.settings()))
                    .toList());
        }
        Map<String, Class<? extends Strategy>> types = new TreeMap<>();
        for (Method<?> method : Scenarios.kind(kind).methods()) {
            if (method instanceof Strategy strategy) {
                Class<? extends Strategy> known = essential(strategy).getClass();
                types.put(known.getSimpleName(), known);
            }
        }
        Class<? extends Strategy> found = types.get(type);
        if (found == null) {
            throw Require.unknown("type", type, types.keySet());
        }
        return Json.bind(settings.deepCopy(), found, Path.of(""));
    }

    private TrainedAgents trained(Optional<Strategy> own) {
        List<TrainedAgents.Learnt> learnt = agents.stream()
                .map(entry -> new TrainedAgents.Learnt(entry.spaces(), Floats.decode("weights", entry.weights())))
                .toList();
        if (type.isEmpty()) {
            Strategy method = own.orElseThrow(() -> new BadInputException("these agents are of your own code, which no"
                    + " file can hold; give their method too, as in TrainedAgents.load(file, method)"));
            requireSame(Json.outline(essential(method)), settings);
            return new TrainedAgents(method, kind, sizes, learnt);
        }
        Strategy stored = builtIn(kind, type.get(), settings);
        own.ifPresent(method -> requireSame(Json.outline(essential(method)), Json.outline(stored)));
        if (stored instanceof Mix mix) {
            Require.between(
                    "the number of agents",
                    learnt.size(),
                    mix.members().size(),
                    mix.members().size());
        }
        for (int user = 0; user < learnt.size(); user++) {
            requireFits(stored instanceof Mix mix ? mix.member(user) : stored, learnt.get(user));
        }
        return new TrainedAgents(own.orElse(stored), kind, sizes, learnt);
    }

    private static void requireSame(JsonNode given, JsonNode saved) {
        SettingsDiff.first(given, saved).ifPresent(difference -> {
            throw new BadInputException("the method is not the one that was saved: " + difference);
        });
    }

    /** A damaged file is refused as it is opened, and cannot ask for a network that does not fit in memory. */
    private void requireFits(Strategy method, TrainedAgents.Learnt learnt) {
        var user = AgentContext.detached(agents.size(), learnt.spaces(), new Schedule(0, 1, 1), Budget.standard());
        method.cost(user).footprint().requireFitsOneRun(method.name());
        method.agents(List.of(user)).get(0).setParameters(learnt.parameters());
    }
}
