package fallow.input;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;

/**
 * Turns what a user gives for a setting into a value of its type. An object of that type replaces the present value.
 * Text, JSON or a count changes only what it mentions.
 */
final class Values {
    private static final String TYPE = "type";

    private Values() {}

    /** The setting's next value, where {@code present} is {@code Optional.empty()} if it has none. */
    static Object converted(Object value, Object present, JavaType type, String name) {
        Object given = value instanceof String text && !type.hasRawClass(String.class) ? literal(text, type) : value;
        if (type.hasRawClass(Optional.class)) {
            Object content = present instanceof Optional<?> optional && optional.isPresent() ? optional.get() : present;
            Optional<?> wanted = value instanceof Optional<?> optional ? optional : Optional.of(value);
            return wanted.map(each -> converted(each, content, type.containedTypeOrUnknown(0), name));
        } else if (type.hasRawClass(List.class)) {
            return entries(given)
                    .map(entry -> converted(entry, Optional.empty(), type.getContentType(), name))
                    .toList();
        } else if (given instanceof Path path && type.hasRawClass(Path.class)) {
            return FileAccess.expanded(path);
        } else if (ClassUtils.primitiveToWrapper(type.getRawClass()).isInstance(given)) {
            return given;
        }
        if (isCode(type)) {
            throw new BadInputException(name + " is code; it must be given in Java, as a "
                    + type.getRawClass().getSimpleName());
        }
        JsonNode tree = given instanceof JsonNode parsed ? parsed : Json.outline(given);
        if (present instanceof Counted counted && tree.isNumber()) {
            return counted.withCount((Integer) Json.bind(tree, int.class, name, Path.of("")));
        }
        return Json.bind(completed(tree, present, type.getRawClass()), type, name, Path.of(""));
    }

    /** Fills in what {@code given} leaves out from the present value. Another type takes the settings that it shares. */
    private static JsonNode completed(JsonNode given, Object present, Class<?> declared) {
        boolean tagged = declared.isAnnotationPresent(JsonSubTypes.class);
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        if (given.isTextual() && (tagged || keysOf(declared).contains(TYPE))) {
            fields.set(TYPE, given);
        } else if (given instanceof ObjectNode object) {
            fields.setAll(object);
        } else {
            return given;
        }
        Map<String, Object> components = Settings.components(present);
        for (var field : fields.properties()) {
            Object inner = components.get(field.getKey());
            if (inner instanceof Record) {
                field.setValue(completed(field.getValue(), inner, inner.getClass()));
            }
        }
        ObjectNode kept = written(present);
        if (tagged && fields.has(TYPE)) {
            kept.retain(keysOfSubtype(declared, fields.get(TYPE).asText()));
        }
        return kept.setAll(fields);
    }

    private static boolean isCode(JavaType type) {
        return type.isInterface()
                && !type.isContainerType()
                && !type.hasRawClass(Path.class)
                && !type.getRawClass().isAnnotationPresent(JsonSubTypes.class);
    }

    private static ObjectNode written(Object present) {
        try {
            if (present instanceof Record && Json.tree(present) instanceof ObjectNode fields) {
                return fields;
            }
        } catch (BadInputException codeOrDataInMemory) {
            // Text cannot continue it, and so replaces it.
        }
        return JsonNodeFactory.instance.objectNode();
    }

    private static List<String> keysOfSubtype(Class<?> family, String tag) {
        return Stream.of(family.getAnnotation(JsonSubTypes.class).value())
                .filter(subtype -> subtype.name().equalsIgnoreCase(tag.strip()))
                .flatMap(subtype -> keysOf(subtype.value()).stream())
                .toList();
    }

    private static List<String> keysOf(Class<?> type) {
        return type.isRecord()
                ? Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                : List.of();
    }

    private static Object literal(String text, JavaType type) {
        return type.hasRawClass(Path.class) ? JsonNodeFactory.instance.textNode(text) : Json.literal(text);
    }

    /** A single value stands for a list of one. */
    private static Stream<?> entries(Object value) {
        if (value instanceof List<?> list) {
            return list.stream();
        }
        Object plain = value.getClass().isArray() ? Json.tree(value) : value;
        return plain instanceof JsonNode tree && tree.isArray() ? tree.valueStream() : Stream.of(value);
    }
}
