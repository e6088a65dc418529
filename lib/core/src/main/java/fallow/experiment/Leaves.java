package fallow.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Turns stored scenarios, or one method's stored settings, back into the names and labels that a sweep gives them. */
final class Leaves {
    private static final int LONGEST_LABEL = 40;

    private Leaves() {}

    /** For each tree, its settings by name. Two labels of a setting are equal only where their values are. */
    static List<Map<String, String>> of(List<JsonNode> trees) {
        Map<String, Map<Integer, JsonNode>> byPath = new LinkedHashMap<>();
        for (int index = 0; index < trees.size(); index++) {
            collect("", trees.get(index), index, byPath);
        }
        List.copyOf(byPath.keySet()).forEach(path -> liftSharedNumbers(path, byPath));
        Map<String, Long> endings =
                byPath.keySet().stream().collect(Collectors.groupingBy(Leaves::ending, Collectors.counting()));
        List<Map<String, String>> settings = new ArrayList<>();
        trees.forEach(tree -> settings.add(new LinkedHashMap<>()));
        byPath.forEach((path, values) -> {
            String name = endings.getOrDefault(ending(path), 0L) == 1 ? ending(path) : path;
            Map<JsonNode, String> labels = labels(values.values());
            values.forEach((index, value) -> settings.get(index).put(name, labels.getOrDefault(value, "")));
        });
        return settings;
    }

    private static void collect(String path, JsonNode tree, int index, Map<String, Map<Integer, JsonNode>> byPath) {
        if (!tree.isObject() || tree.has("listed")) {
            byPath.computeIfAbsent(path.isEmpty() ? "settings" : path, unseen -> new LinkedHashMap<>())
                    .put(index, tree);
            return;
        }
        tree.forEachEntry((key, value) -> {
            // A type is varied under its group's name, as in reward=capacity.
            String inner = path.isEmpty() ? key : key.equals("type") ? path : path + "." + key;
            if (!inner.equals("version") && !inner.equals("name")) {
                collect(inner, value, index, byPath);
            }
        });
    }

    /** A number that all entries of each list share, such as a varied stayIdle, becomes a setting of its own. */
    private static void liftSharedNumbers(String path, Map<String, Map<Integer, JsonNode>> byPath) {
        Map<Integer, JsonNode> lists = byPath.getOrDefault(path, Map.of());
        if (!lists.values().stream().allMatch(Leaves::isListOfRecords)) {
            return;
        }
        lists.replaceAll((index, list) -> list.deepCopy());
        List<String> keys = lists.values()
                .iterator()
                .next()
                .get(0)
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> lists.values().stream()
                        .allMatch(list -> list.valueStream()
                                .allMatch(entry -> entry.path(key).isNumber()
                                        && entry.get(key).equals(list.get(0).get(key)))))
                .toList();
        for (String key : keys) {
            Map<Integer, JsonNode> shared = byPath.computeIfAbsent(path + "." + key, unseen -> new LinkedHashMap<>());
            lists.forEach((index, list) -> {
                shared.put(index, list.get(0).get(key));
                list.forEach(entry -> ((ObjectNode) entry).remove(key));
            });
        }
    }

    /** Long lists go by their length, and are numbered where that leaves two alike. */
    private static Map<JsonNode, String> labels(Collection<JsonNode> values) {
        Map<String, List<JsonNode>> alike = values.stream().distinct().collect(Collectors.groupingBy(Leaves::label));
        Map<JsonNode, String> labels = new HashMap<>();
        alike.forEach((label, group) -> {
            for (int i = 0; i < group.size(); i++) {
                labels.put(group.get(i), group.size() == 1 ? label : label + " #" + (i + 1));
            }
        });
        return labels;
    }

    private static String label(JsonNode value) {
        if (value.isObject()) {
            return value.path("count").asText();
        } else if (isListOfRecords(value)
                || (value.isArray() && value.toString().length() > LONGEST_LABEL)) {
            return Integer.toString(value.size());
        } else if (value instanceof ArrayNode list
                && (list.size() != 1 || list.get(0).isArray())) {
            return list.valueStream().map(Leaves::entry).collect(Collectors.joining(",", "[", "]"));
        }
        return Axis.label(value.isArray() ? value.get(0) : value);
    }

    private static String entry(JsonNode value) {
        return value.isNumber() ? Axis.label(value) : value.toString();
    }

    private static boolean isListOfRecords(JsonNode value) {
        return value.isArray() && !value.isEmpty() && value.valueStream().allMatch(JsonNode::isObject);
    }

    private static String ending(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }
}
