package fallow.learn;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.env.Spaces;
import fallow.input.Json;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Turns the two files of version 1, of sharing's agents and of a DQSA network, into a {@link Checkpoint}. */
final class FirstCheckpoints {
    private record Agents(String format, int version, JsonNode learner, Shape shape, List<String> weights) {}

    private record Shape(int channels, int powerLevels, int users, boolean partialSensing) {}

    private record DqsaNetwork(String format, int version, JsonNode learner, JsonNode trainedOn, String weights) {}

    private FirstCheckpoints() {}

    /** Empty for any other file. */
    static Optional<Checkpoint> migrated(JsonNode tree) {
        String format = tree.path("format").asText();
        if (format.equals("fallow-dqsa")) {
            Json.requireVersion(tree, 1);
            return Optional.of(of(Json.bind(tree, DqsaNetwork.class, Path.of(""))));
        } else if (format.equals(Checkpoint.FORMAT) && tree.path("version").asDouble() == 1) {
            return Optional.of(of(Json.bind(tree, Agents.class, Path.of(""))));
        }
        return Optional.empty();
    }

    private static Checkpoint of(Agents file) {
        Shape shape = file.shape();
        Require.between("the number of users' weights", file.weights().size(), shape.users(), shape.users());
        int perChannel = shape.partialSensing() ? 2 : 1;
        var spaces = Spaces.of(perChannel * shape.channels(), shape.channels() * shape.powerLevels() + 1);
        var sizes =
                Map.of("channels", shape.channels(), "powerLevels", shape.powerLevels(), "inputs", spaces.stateSize());
        return of("sharing", sizes, "QLearning", file.learner(), spaces, file.weights());
    }

    private static Checkpoint of(DqsaNetwork file) {
        int channels = file.trainedOn().path("channels").asInt();
        var spaces = Spaces.of(2 * channels + 2, channels + 1);
        return of(
                "random-access", Map.of("channels", channels), "Dqsa", file.learner(), spaces, List.of(file.weights()));
    }

    private static Checkpoint of(
            String kind,
            Map<String, Integer> sizes,
            String type,
            JsonNode settings,
            Spaces spaces,
            List<String> weights) {
        List<Checkpoint.Entry> agents =
                weights.stream().map(text -> new Checkpoint.Entry(spaces, text)).toList();
        return new Checkpoint(
                Checkpoint.FORMAT,
                Checkpoint.VERSION,
                kind,
                Json.tree(new TreeMap<>(sizes)),
                List.of(),
                Optional.empty(),
                false,
                Optional.of(type),
                List.of(),
                settings,
                agents);
    }
}
