package fallow.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Json;
import fallow.input.Require;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Scenario files: JSON with an optional {@code "kind"} and {@code "version"} beside the scenario's own keys. */
public final class Scenarios {
    private static final int FORMAT_VERSION = 1;
    private static final String DEFAULT_KIND = "sharing";
    private static final List<Kind<?>> KINDS = ServiceLoader.load(Kind.class, Kind.class.getClassLoader()).stream()
            .<Kind<?>>map(ServiceLoader.Provider::get)
            .toList();

    private Scenarios() {}

    public static Scenario load(Path file) {
        return Json.read(file, tree -> fromJson(tree, FileAccess.folderOf(file)));
    }

    /** Also reads the file of a record of your own, whose kind is its name. */
    public static <S extends Scenario> S load(Path file, Class<S> type) {
        Scenario scenario =
                Json.read(file, tree -> fromJson(tree, FileAccess.folderOf(file), Optional.of(Kind.own(type))));
        if (!type.isInstance(scenario)) {
            throw new BadInputException(
                    file + ": its kind is " + scenario.kind().name() + ", which is no " + type.getSimpleName());
        }
        return type.cast(scenario);
    }

    /** Builds a scenario, whose paths are relative to {@code folder}. */
    public static Scenario fromJson(JsonNode tree, Path folder) {
        return fromJson(tree, folder, Optional.empty());
    }

    private static Scenario fromJson(JsonNode tree, Path folder, Optional<Kind<?>> own) {
        if (!(tree instanceof ObjectNode given)) {
            throw new BadInputException(
                    tree.isMissingNode() ? "the file is empty" : "a scenario must be one JSON object, {...}");
        }
        ObjectNode fields = given.objectNode().setAll(given);
        Json.requireVersion(fields, FORMAT_VERSION);
        fields.remove("version");
        JsonNode kind = fields.remove("kind");
        if (kind == null) {
            requireNoOtherKind(fields);
        } else if (!kind.isTextual()) {
            throw Require.refusal(
                    "kind", StringUtils.abbreviate(kind.toString(), 20), "one of " + String.join(", ", names(KINDS)));
        }
        String name = kind == null ? DEFAULT_KIND : kind.textValue();
        Kind<?> system = own.filter(each -> each.name().equals(name)).orElseGet(() -> kind(name));
        return Json.bind(fields, system.scenarioType(keys(fields)), folder);
    }

    public static ObjectNode toJson(Scenario scenario) {
        return toJson(scenario, Path.of(""));
    }

    public static ObjectNode toJson(Scenario scenario, Path folder) {
        return withKind(scenario, Json.tree(scenario, folder));
    }

    /** The scenario's file, or where it holds code, as much of it as can be written. */
    static ObjectNode outline(Scenario scenario) {
        return withKind(scenario, Json.outline(scenario));
    }

    private static ObjectNode withKind(Scenario scenario, JsonNode tree) {
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        fields.put("kind", scenario.kind().name()).put("version", FORMAT_VERSION);
        return tree instanceof ObjectNode own ? fields.setAll(own) : fields.set("scenario", tree);
    }

    static void save(Scenario scenario, Path file) {
        Path folder = FileAccess.folderOf(file);
        ObjectNode tree;
        try {
            tree = toJson(scenario, folder);
            if (!outline(fromJson(tree, folder, Optional.of(scenario.kind()))).equals(outline(scenario))) {
                throw new BadInputException("it holds code or data in memory, which a file cannot hold");
            }
        } catch (BadInputException fault) {
            throw fault.within(file + " is not saved, as it would not load back");
        }
        Json.write(file, tree);
    }

    /** The result columns of a kind, and none if no kind has that name. */
    static List<String> metricsOf(String kindName) {
        return KINDS.stream()
                .filter(kind -> kind.name().equals(kindName))
                .flatMap(kind -> kind.metrics().stream())
                .toList();
    }

    /** The built-in methods of a kind, and none if no kind has that name. */
    public static List<Method<?>> methodsOf(String kindName) {
        return KINDS.stream()
                .filter(kind -> kind.name().equals(kindName))
                .<Method<?>>flatMap(kind -> kind.methods().stream())
                .toList();
    }

    /** The system that a file calls by this name. */
    public static Kind<?> kind(String name) {
        return KINDS.stream()
                .filter(kind -> kind.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> Require.unknown("kind", name, names(KINDS)));
    }

    /** Where the keys are those of another system, the fault is the missing kind and not the first unknown key. */
    private static void requireNoOtherKind(ObjectNode fields) {
        List<String> keys = keys(fields);
        List<String> fitting = names(KINDS.stream()
                .filter(kind -> Stream.of(kind.scenarioType(keys).getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                        .containsAll(keys))
                .toList());
        if (!fitting.isEmpty() && !fitting.contains(DEFAULT_KIND)) {
            throw new BadInputException("\"kind\" is missing, which means " + DEFAULT_KIND
                    + ", but these keys are those of " + String.join(" or ", fitting));
        }
    }

    private static List<String> keys(ObjectNode fields) {
        return fields.propertyStream().map(Map.Entry::getKey).toList();
    }

    private static List<String> names(List<Kind<?>> kinds) {
        return kinds.stream().map(Kind::name).toList();
    }
}
