package fallow.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Schedule;
import fallow.env.SlottedScenario.Meaning;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import fallow.input.Default;
import fallow.input.Floats;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The file of {@link TrainedAgents}, as JSON.
 *
 * @param layout see {@link SlottedScenario#layout}. Before version 3 it was called {@code sizes}
 * @param aids what the agents were given in training
 * @param meaning see {@link Blueprint.Setting}, and for {@code masked} too
 * @param type the class of a built-in learner; empty where the method holds a user's own code
 * @param classes of a method without {@code type}, from its outermost wrapper inwards; empty before version 3
 * @param settings the method's; for a user's own they only serve to recognise it
 */
record Checkpoint(
        String format,
        int version,
        String kind,
        JsonNode layout,
        @Default("[]") List<String> aids,
        Optional<Meaning> meaning,
        @Default("false") boolean masked,
        Optional<String> type,
        @Default("[]") List<String> classes,
        JsonNode settings,
        List<Entry> agents) {
    static final String FORMAT = "fallow-agents";
    static final int VERSION = 3;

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
        if (!layout.isObject()) {
            throw Require.refusal("layout", layout, "an object, {...}");
        }
    }

    static void write(TrainedAgents trained, Path file) {
        TrainedAgents.Training training = trained.training;
        Strategy learner = essential(trained.method);
        Learner named = Learner.of(learner);
        Optional<String> type = Optional.of(named.type())
                .filter(name -> rebuildsEqual(learner, training.kind(), name, named.settings()));
        JsonNode settings = type.isPresent() ? named.settings() : Json.outline(learner);
        List<Entry> agents = trained.learnt.stream()
                .map(own -> new Entry(own.spaces(), Floats.encode(own.parameters())))
                .toList();
        Json.write(
                file,
                Json.tree(new Checkpoint(
                        FORMAT,
                        VERSION,
                        training.kind(),
                        training.keys(),
                        training.aids(),
                        training.meaning(),
                        training.masked(),
                        type,
                        type.isPresent() ? List.of() : classesOf(learner),
                        settings,
                        agents)));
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
        if (tree.path("version").asDouble() == 2 && tree instanceof ObjectNode fields && fields.has("sizes")) {
            fields.put("version", VERSION).set("layout", fields.remove("sizes"));
            // Those learners had no back-off, which is now the default on queues.
            for (JsonNode learner : fields.findParents("seesOutcome")) {
                ((ObjectNode) (learner.has("learning") ? learner.get("learning") : learner)).put("backOff", false);
            }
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
        return method instanceof Wrapper wrapper && wrapper.onlyDescribes() ? essential(wrapper.inner()) : method;
    }

    private static List<String> classesOf(Strategy method) {
        Stream<String> own = Stream.of(method.getClass().getSimpleName());
        if (method instanceof Wrapper wrapper) {
            List<String> inner = classesOf(wrapper.inner());
            return wrapper.onlyDescribes()
                    ? inner
                    : Stream.concat(own, inner.stream()).toList();
        }
        return method instanceof Mix mix
                ? mix.members().stream()
                        .flatMap(member -> classesOf(member).stream())
                        .toList()
                : own.toList();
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
        Stream.concat(Learners.all(), Scenarios.methodsOf(kind).stream()).forEach(method -> {
            if (method instanceof Strategy strategy) {
                Class<? extends Strategy> known = essential(strategy).getClass();
                types.put(known.getSimpleName(), known);
            }
        });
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
        var training = new TrainedAgents.Training(kind, layout.toString(), aids, meaning, masked);
        if (type.isEmpty()) {
            Strategy given = own.orElseThrow(() -> new BadInputException("these agents are of your own code, which no"
                    + " file can hold; give their method too, as in TrainedAgents.load(file, method)"));
            Strategy method = matching(given, settings);
            requireClasses(classesOf(method));
            return new TrainedAgents(method, training, learnt);
        }
        Strategy stored = builtIn(kind, type.get(), settings);
        Strategy method =
                own.map(given -> matching(given, Json.outline(stored))).orElse(stored);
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
        return new TrainedAgents(method, training, learnt);
    }

    /** These now follow the problem unless they are set, and before version 3 a file had their values. */
    private static final List<String> ONCE_FIXED = List.of("seesOutcome", "backOff", "gamma", "learningRate", "lambda");

    private static Strategy matching(Strategy given, JsonNode saved) {
        Strategy method = withOnceFixed(given, saved);
        requireSame(method, saved);
        return method;
    }

    private static Strategy withOnceFixed(Strategy given, JsonNode saved) {
        if (given instanceof Mix mix) {
            return new Mix(IntStream.range(0, mix.members().size())
                    .mapToObj(user -> withOnceFixed(
                            mix.member(user), saved.path("members").path(user)))
                    .toList());
        }
        Strategy method = given;
        for (String setting : ONCE_FIXED) {
            if (Json.outline(given).findValue(setting) == null
                    && saved.findValue(setting) != null
                    && Settings.has(given, setting)) {
                method = method.set(setting, saved.findValue(setting).toString());
            }
        }
        return method;
    }

    /** Settings alone cannot tell apart two wrappers or learners that have the same ones. */
    private void requireClasses(List<String> given) {
        if (!given.subList(Math.max(0, given.size() - classes.size()), given.size())
                .equals(classes)) {
            throw new BadInputException(
                    "the method is not the one that was saved: it is made of " + given + ", and was of " + classes);
        }
    }

    /** The given method may have further wrappers of the user's own, which earlier versions left out of the file. */
    private static void requireSame(Strategy given, JsonNode saved) {
        Optional<String> difference = SettingsDiff.first(Json.outline(essential(given)), saved);
        if (difference.isEmpty()) {
            return;
        } else if (essential(given) instanceof Wrapper own
                && !(own instanceof Rewarded || own instanceof Shown)
                && !saved.has("inner")) {
            requireSame(own.inner(), saved);
        } else {
            throw new BadInputException("the method is not the one that was saved: " + difference.get());
        }
    }

    /** A damaged file is refused as it is opened, and cannot ask for a network that does not fit in memory. */
    private void requireFits(Strategy method, TrainedAgents.Learnt learnt) {
        var user = AgentContext.detached(agents.size(), learnt.spaces(), new Schedule(0, 1, 1), Budget.standard());
        method.cost(user).footprint().requireFitsOneRun(method.name());
        method.agents(List.of(user)).get(0).setParameters(learnt.parameters());
    }
}
