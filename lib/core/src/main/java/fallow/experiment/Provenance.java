package fallow.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/**
 * What produced a set of results.
 *
 * @param scenario the scenario file's text
 * @param varied each varied setting with its values
 * @param methods each method's name and settings
 */
public record Provenance(
        String version, String scenario, List<String> varied, List<String> methods, List<Long> seeds, Budget budget) {

    /** This library's version. */
    public static String libraryVersion() {
        try (InputStream text = Objects.requireNonNull(Provenance.class.getResourceAsStream("/fallow/version.txt"))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    static Provenance of(
            Scenario scenario, List<Axis> axes, List<? extends Method<?>> methods, List<Long> seeds, Budget budget) {
        return new Provenance(
                libraryVersion(),
                text(Scenarios.outline(scenario)),
                axes.stream()
                        .map(axis -> axis.name() + " = " + String.join(", ", axis.labels()))
                        .toList(),
                methods.stream()
                        .map(method -> method.name() + " " + text(settings(method)))
                        .toList(),
                seeds,
                budget);
    }

    static JsonNode settings(Method<?> method) {
        return Json.outline(Renamed.original(method));
    }

    static String text(JsonNode tree) {
        return tree.isTextual() ? tree.textValue() : tree.toString();
    }
}
