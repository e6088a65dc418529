package fallow.python;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.env.SlottedScenario;
import fallow.experiment.Method;
import fallow.experiment.Scenario;
import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Json;
import fallow.input.Require;
import fallow.learn.Learners;
import fallow.learn.SlottedKind;
import fallow.learn.Strategy;
import fallow.learn.TrainedAgents;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A scenario, and who plays in it: Python for every user, or for user 0 beside built-in methods. */
public final class Game {
    /** The scenario as it was given, and the folder that its paths are relative to. {@link #parse} takes them. */
    public final String json;

    public final String folder;

    final SlottedScenario scenario;

    /** The method of each user from 1, or none. */
    private final List<Strategy> others;

    private Game(Scenario given, String json, String folder, List<Strategy> others) {
        if (!(given instanceof SlottedScenario slotted)) {
            throw new BadInputException("in a scenario of kind " + given.kind().name()
                    + " no user acts slot by slot, so it is no environment");
        }
        scenario = slotted;
        this.json = json;
        this.folder = folder;
        this.others = others;
    }

    public static Game load(String file) {
        Path path = Path.of(file);
        return Json.read(path, tree -> of(tree, FileAccess.folderOf(path)));
    }

    /** From a scenario's JSON, whose paths are relative to a folder. */
    public static Game parse(String json, String folder) {
        return of(Json.literal(json), Path.of(folder));
    }

    private static Game of(JsonNode tree, Path folder) {
        String json = tree.toString();
        return new Game(Scenarios.fromJson(tree, folder), json, folder.toString(), List.of());
    }

    /** The game in which the users from 1 follow one method, or each its own. */
    public Game beside(String... names) {
        List<Strategy> methods = Stream.of(names).map(this::method).toList();
        int count = scenario.userCount() - 1;
        if (methods.size() != 1 && methods.size() != count) {
            throw Require.refusal(
                    "others", String.join("+", names), "one method, or one for each of the " + count + " other users");
        }
        return new Game(
                scenario, json, folder, methods.size() == 1 ? Collections.nCopies(count, methods.get(0)) : methods);
    }

    /** The system's plain rule, which needs no training. */
    public String usualBaseline() {
        List<String> names =
                scenario.kind().methods().stream().map(Method::name).toList();
        return Stream.of("aloha", "max-rsrp", "full-power")
                .filter(names::contains)
                .findFirst()
                .orElse("random");
    }

    /** How many users, from user 0, Python plays. */
    public int guests() {
        return scenario.userCount() - others.size();
    }

    boolean hasOthers() {
        return !others.isEmpty();
    }

    /** A built-in method, or the trained agents in a file, which are named after it. */
    Strategy method(String name) {
        if (Path.of(name).isAbsolute()) {
            return TrainedAgents.load(Path.of(name))
                    .named(Path.of(name).getFileName().toString().replaceFirst("(?i)\\.json$", ""));
        }
        return ((SlottedKind<?>) scenario.kind()).method(name);
    }

    /** The method of all users, where Python's follow {@code guests}. */
    Strategy with(Guests guests) {
        if (others.isEmpty()) {
            return guests;
        }
        List<Strategy> members = new ArrayList<>(List.of(guests));
        members.addAll(others);
        return Learners.mix(members.toArray(Strategy[]::new)).named("the other users' methods");
    }

    /** Python's keyword arguments come as JSON, so that a wrong one is refused in the same words as in a file. */
    static <T> T options(String json, Class<T> type) {
        return Json.bind(Json.literal(json), type, Path.of(""));
    }
}
