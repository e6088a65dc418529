package fallow.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What produced a set of results.
 *
 * @param scenario the scenario file's text; of several, a line for each, after its name
 * @param varied each varied setting with its values
 * @param methods each method's name and settings, and the ranges over which it was tuned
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

    /** @param starts each scenario with its methods, before any setting is varied */
    static Provenance of(
            List<? extends Point<?>> starts, List<Axis> axes, List<Long> seeds, Optional<SearchSpace> tuning) {
        return new Provenance(
                libraryVersion(),
                starts.stream()
                        .map(start -> (String.join("", start.labels()) + " "
                                        + text(Scenarios.outline(start.scenario())))
                                .strip())
                        .collect(Collectors.joining("\n")),
                axes.stream()
                        .map(axis -> axis.name() + " = " + String.join(", ", axis.labels()))
                        .toList(),
                starts.stream()
                        .flatMap(start -> start.methods().stream())
                        .map(method -> method.name() + " " + text(settings(method))
                                + tuning.map(space -> space.describe(method)).orElse(""))
                        .distinct()
                        .toList(),
                seeds,
                starts.get(0).budget());
    }

    static JsonNode settings(Method<?> method) {
        return Json.outline(Renamed.original(method));
    }

    static String text(JsonNode tree) {
        return tree.isTextual() ? tree.textValue() : tree.toString();
    }
}
