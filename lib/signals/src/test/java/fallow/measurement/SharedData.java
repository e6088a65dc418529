package fallow.measurement;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.Json;
import java.nio.file.Files;
import java.nio.file.Path;

/** Public recordings that other people's tools wrote. They are not part of the project, so tests skip without them. */
final class SharedData {
    private SharedData() {}

    static Path file(String name) {
        Path file = Path.of(System.getProperty("fallow.home", "."), "..", "shared", "data", name);
        assumeTrue(Files.exists(file), "the public recordings are absent");
        return file.normalize();
    }

    static JsonNode expected(String group) {
        return Json.read(file("expected.json")).get(group);
    }
}
