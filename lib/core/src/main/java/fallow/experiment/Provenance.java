package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;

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
                orOwnCode(() -> Scenarios.toJson(scenario).toString()),
                axes.stream()
                        .map(axis -> axis.values().stream()
                                .map(Axis::label)
                                .collect(Collectors.joining(", ", axis.name() + " = ", "")))
                        .toList(),
                methods.stream()
                        .map(method -> method.name() + " "
                                + orOwnCode(() -> Json.tree(method).toString()))
                        .toList(),
                seeds,
                budget);
    }

    private static String orOwnCode(Supplier<String> json) {
        try {
            return json.get();
        } catch (BadInputException holdsCode) {
            return "(the user's own code)";
        }
    }
}
