package fallow.modulation;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Json;
import fallow.input.Require;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Objects;

/**
 * A weights file: JSON that says how a network was trained, and holds its weights.
 *
 * @param parameters little-endian 32-bit floats, in Base64
 */
record Weights(int version, String network, Training training, Transmission trainedOn, long seed, String parameters) {
    private static final int VERSION = 1;

    static Weights of(String network, Training training, Transmission trainedOn, long seed, float[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return new Weights(
                VERSION, network, training, trainedOn, seed, Base64.getEncoder().encodeToString(bytes.array()));
    }

    static Weights shipped(String network) {
        try (InputStream file = Weights.class.getResourceAsStream("/fallow/data/weights/" + network + ".json")) {
            byte[] bytes =
                    Objects.requireNonNull(file, "the jar has no weights").readAllBytes();
            return from(Json.literal(new String(bytes, StandardCharsets.UTF_8)));
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    static Weights read(Path file) {
        JsonNode tree = Json.read(file);
        try {
            return from(tree);
        } catch (BadInputException fault) {
            throw fault.within(file);
        }
    }

    private static Weights from(JsonNode tree) {
        if (!tree.has("parameters")) {
            throw new BadInputException("this is no weights file, as it has no \"parameters\"");
        } else if (tree.path("version").asInt(VERSION) != VERSION) {
            throw Require.refusal(
                    "version", tree.path("version").asInt(), VERSION + "; a later one needs a later Fallow");
        }
        return Json.bind(tree, Weights.class, Path.of(""));
    }

    void save(Path file) {
        FileAccess.writeAtomically(file, (Json.tree(this).toPrettyString() + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** The weights, which must be {@code count} finite numbers. */
    float[] values(int count) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(parameters);
        } catch (IllegalArgumentException fault) {
            throw new BadInputException("parameters is not Base64", fault);
        }
        if (bytes.length != Float.BYTES * count) {
            throw new BadInputException(
                    "parameters holds " + bytes.length / Float.BYTES + " weights; this network has " + count);
        }
        var values = new float[count];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new BadInputException("a weight is " + value + ": the training diverged; lower learningRate");
            }
        }
        return values;
    }
}
