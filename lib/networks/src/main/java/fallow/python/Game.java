package fallow.python;

import fallow.env.SlottedScenario;
import fallow.experiment.Scenario;
import fallow.experiment.Scenarios;
import fallow.hetnet.Hetnet;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import fallow.learn.Learners;
import fallow.learn.SlottedKind;
import fallow.learn.Strategy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A scenario, and who plays in it: Python for every user, or for user 0 beside built-in methods. */
public final class Game {
    final SlottedScenario scenario;

    /** The method of each user from 1, or none. */
    private final List<Strategy> others;

    private Game(Scenario given, List<Strategy> others) {
        if (!(given instanceof SlottedScenario slotted)) {
            throw new BadInputException("in a scenario of kind " + given.kind().name()
                    + " no user acts slot by slot, so it is no environment");
        }
        scenario = slotted;
        this.others = others;
    }

    public static Game load(String file) {
        return new Game(Scenarios.load(Path.of(file)), List.of());
    }

    /** From a scenario's JSON, whose paths are relative to a folder. */
    public static Game parse(String json, String folder) {
        return new Game(Scenarios.fromJson(Json.literal(json), Path.of(folder)), List.of());
    }

    /** The game in which the users from 1 follow one method, or each its own of several joined by {@code +}. */
    public Game beside(String names) {
        List<Strategy> methods =
                Stream.of(names.split("\\+", -1)).map(this::method).toList();
        int count = scenario.userCount() - 1;
        if (methods.size() > 1 && methods.size() != count) {
            throw Require.refusal("others", names, "one method, or one for each of the " + count + " other users");
        }
        return new Game(scenario, methods.size() == 1 ? Collections.nCopies(count, methods.get(0)) : methods);
    }

    /** The system's plain rule, which needs no training. */
    public String usualBaseline() {
        return scenario instanceof Hetnet ? "max-rsrp" : "aloha";
    }

    /** How many users, from user 0, Python plays. */
    public int guests() {
        return scenario.userCount() - others.size();
    }

    boolean hasOthers() {
        return !others.isEmpty();
    }

    Strategy method(String name) {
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
