package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.experiment.store.Fingerprints;
import fallow.input.BadInputException;
import fallow.input.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the runner asks of every system, tried on each scenario file that the project ships. */
class EveryKindTest {
    private static final Path FOLDER = Path.of(System.getProperty("fallow.home"), "data", "scenarios");

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void savesLoadsAndCanBeStored(Path file, @TempDir Path folder) {
        Scenario scenario = Scenarios.load(file);
        scenario.save(folder.resolve("copy.json"));
        Scenario copy = Scenarios.load(folder.resolve("copy.json"));
        assertThat(copy).isEqualTo(scenario);
        var fingerprints = new Fingerprints();
        assertThat(fingerprints.of(copy)).isEqualTo(fingerprints.of(scenario));
        assertThat(scenario.kind().methods().stream().map(fingerprints::of)).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @MethodSource("files")
    void aWrongValueAnywhereGivesOneClearLine(Path file) {
        ObjectNode tree = Scenarios.toJson(Scenarios.load(file), FOLDER);
        visit(tree, (original, replace) -> {
            for (String wrong :
                    List.of("NaN", "Infinity", "-1", "0", "2147483647", "1e300", "null", "[]", "{}", "word")) {
                replace.accept(Json.literal(wrong));
                Throwable refusal = catchThrowable(() -> Scenarios.fromJson(tree, FOLDER));
                if (refusal != null || wrong.equals("NaN")) {
                    assertThat(refusal).as("%s in %s", wrong, tree).isInstanceOf(BadInputException.class);
                    assertThat(refusal.getMessage())
                            .hasLineCount(1)
                            .doesNotContain("java.", "jackson", "Cannot ", "out of bounds");
                }
            }
            replace.accept(original);
        });
    }

    /** Visits each value, but only the first entry of a list, with the means to replace it. */
    private static void visit(JsonNode parent, BiConsumer<JsonNode, Consumer<JsonNode>> action) {
        if (parent instanceof ObjectNode fields) {
            for (var field : fields.properties()) {
                action.accept(field.getValue(), field::setValue);
                visit(field.getValue(), action);
            }
        } else if (parent instanceof ArrayNode list && !list.isEmpty()) {
            action.accept(list.get(0), value -> list.set(0, value));
            visit(list.get(0), action);
        }
    }
}
