package fallow.modulation;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.BadInputException;
import fallow.input.Floats;
import fallow.input.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/**
 * A weights file: JSON that says how a network was trained, and holds its weights.
 *
 * @param parameters as {@link Floats} writes them
 */
record Weights(int version, String network, Training training, Transmission trainedOn, long seed, String parameters) {
    private static final int VERSION = 1;

    static Weights of(String network, Training training, Transmission trainedOn, long seed, float[] values) {
        return new Weights(VERSION, network, training, trainedOn, seed, Floats.encode(values));
    }

    static String fileName(String network, Noise.Type noise) {
        return network + "-" + noise.name().toLowerCase(Locale.ROOT) + ".json";
    }

    /** Those trained on Gaussian noise for that, and those trained on uncertain noise for the other three types. */
    static Weights shipped(String network, Noise.Type noise) {
        String name = fileName(network, noise == Noise.Type.GAUSSIAN ? noise : Noise.Type.UNCERTAIN);
        try (InputStream file = Weights.class.getResourceAsStream("/fallow/data/weights/" + name)) {
            byte[] bytes =
                    Objects.requireNonNull(file, "the jar has no weights").readAllBytes();
            return from(Json.literal(new String(bytes, StandardCharsets.UTF_8)));
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    static Weights from(JsonNode tree) {
        if (!tree.has("parameters")) {
            throw new BadInputException("this is no weights file, as it has no \"parameters\"");
        }
        Json.requireVersion(tree, VERSION);
        return Json.bind(tree, Weights.class, Path.of(""));
    }
}
