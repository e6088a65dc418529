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

    Checkpoint {
        agents = Require.entries("agents", agents, 10_000);
    }

    static void write(TrainedAgents trained, Path file) {
        Strategy learner = essential(trained.method);
        JsonNode settings = Json.outline(learner);
        Optional<String> type = Optional.of(learner.getClass().getSimpleName())
                .filter(name -> rebuildsEqual(learner, trained.kind, name, settings));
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
        learnt.forEach(each -> requireFits(stored, each));
        return new TrainedAgents(own.orElse(stored), kind, sizes, learnt);
    }

    private static void requireSame(JsonNode given, JsonNode saved) {
        if (!given.equals(saved)) {
            throw new BadInputException("the method has the settings " + given + ", but was saved with " + saved);
        }
    }

    /** A damaged file is refused as it is opened, and cannot ask for a network that does not fit in memory. */
    private void requireFits(Strategy method, TrainedAgents.Learnt learnt) {
        var user = AgentContext.detached(agents.size(), learnt.spaces(), new Schedule(0, 1, 1), Budget.standard());
        method.cost(user).footprint().requireFitsOneRun(method.name());
        method.agents(List.of(user)).get(0).setParameters(learnt.parameters());
    }
}
