package fallow.learn;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says where settings differ from the saved ones. */
final class SettingsDiff {
    private SettingsDiff() {}

    /** Such as "learning.gamma is 0.5, and was 0.9". Empty where nothing differs but a method's name. */
    static Optional<String> first(JsonNode now, JsonNode saved) {
        return all("", now, saved).findFirst();
    }

    private static Stream<String> all(String path, JsonNode now, JsonNode saved) {
        if (now.isObject() && saved.isObject()) {
            return Stream.concat(saved.propertyStream(), now.propertyStream())
                    .map(field -> field.getKey())
                    .filter(key -> !key.equals("name"))
                    .flatMap(key -> all(path.isEmpty() ? key : path + "." + key, now.path(key), saved.path(key)));
        } else if (now.isArray() && saved.isArray() && now.size() == saved.size()) {
            return IntStream.range(0, now.size())
                    .boxed()
                    .flatMap(i -> all(path + "[" + i + "]", now.get(i), saved.get(i)));
        }
        // As text, since a file does not keep a long apart from an int, or a float from a double.
        return now.toString().equals(saved.toString())
                ? Stream.empty()
                : Stream.of((path.isEmpty() ? "it" : path) + " is " + shown(now) + ", and was " + shown(saved));
    }

    private static String shown(JsonNode value) {
        return value.isMissingNode() ? "absent" : value.toString();
    }
}
