package fallow.input;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;

/**
 * Changes one setting of a scenario or method by its name. The settings are the components of the record and of the
 * records inside it. A name is a dotted path, {@code reward.sinrDb}, or its end where that is unique, {@code sinrDb}.
 * A path through a list, {@code channels.stayIdle}, sets every entry that has it.
 */
public final class Settings {
    /** Reflection makes these anew at each call, which a sweep would make for every channel of every point. */
    private static final ClassValue<List<RecordComponent>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
            return List.of(type.getRecordComponents());
        }
    };

    private Settings() {}

    /** The last part of every setting's path. */
    public static List<String> names(Object owner) {
        return paths(owner).stream()
                .map(path -> path.substring(path.lastIndexOf('.') + 1))
                .distinct()
                .toList();
    }

    public static boolean has(Object owner, String name) {
        return !matches(owner, name).isEmpty();
    }

    /** A copy with one setting changed, checked by the record's constructor. Text is read as on the command line. */
    @SuppressWarnings("unchecked")
    public static <T> T with(T owner, String name, Object value) {
        List<String> matches = matches(owner, name);
        if (matches.isEmpty()) {
            throw Require.unknown("setting", name, names(owner));
        } else if (matches.size() > 1) {
            throw new BadInputException("\"" + name + "\" is ambiguous; write " + String.join(" or ", matches));
        }
        return (T) changed(owner, matches.get(0), value);
    }

    /** A record's components by name, and none for anything else. */
    static Map<String, Object> components(Object owner) {
        Map<String, Object> components = new LinkedHashMap<>();
        componentsOf(owner).forEach(component -> components.put(component.getName(), valueOf(owner, component)));
        return components;
    }

    private static List<RecordComponent> componentsOf(Object owner) {
        return owner instanceof Record ? COMPONENTS.get(owner.getClass()) : List.of();
    }

    private static boolean isSetting(RecordComponent component, String name) {
        return component.getName().equals(name) && !component.isAnnotationPresent(Internal.class);
    }

    private static List<String> matches(Object owner, String name) {
        boolean direct = componentsOf(owner).stream().anyMatch(component -> isSetting(component, name));
        Set<String> paths = direct ? Set.of(name) : paths(owner);
        return paths.contains(name)
                ? List.of(name)
                : paths.stream().filter(path -> path.endsWith("." + name)).toList();
    }

    private static Set<String> paths(Object owner) {
        Set<String> paths = new LinkedHashSet<>();
        for (RecordComponent component : componentsOf(owner)) {
            Set<String> inner = paths(valueOf(owner, component));
            if (component.isAnnotationPresent(Internal.class)) {
                paths.addAll(inner);
            } else {
                paths.add(component.getName());
                inner.forEach(path -> paths.add(component.getName() + "." + path));
            }
        }
        if (owner instanceof Optional<?> optional) {
            optional.ifPresent(content -> paths.addAll(paths(content)));
        } else if (owner instanceof List<?> list) {
            list.forEach(entry -> paths.addAll(paths(entry)));
        }
        return paths;
    }

    private static Object changed(Object owner, String path, Object value) {
        if (owner instanceof Optional<?> optional) {
            return optional.map(content -> changed(content, path, value));
        } else if (owner instanceof List<?> list) {
            return list.stream()
                    .map(entry -> paths(entry).contains(path) ? changed(entry, path, value) : entry)
                    .toList();
        }
        String[] steps = path.split("\\.", 2);
        List<RecordComponent> components = componentsOf(owner);
        Object[] values = new Object[components.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = valueOf(owner, components.get(i));
            if (components.get(i).isAnnotationPresent(Internal.class)
                    && paths(values[i]).contains(path)) {
                values[i] = changed(values[i], path, value);
            } else if (isSetting(components.get(i), steps[0])) {
                JavaType type = TypeFactory.defaultInstance()
                        .constructType(components.get(i).getGenericType());
                values[i] = steps.length == 1 ? converted(value, type, steps[0]) : changed(values[i], steps[1], value);
            }
        }
        return construct(owner.getClass(), values);
    }

    private static Object converted(Object value, JavaType type, String name) {
        Object given = value instanceof String text && !type.hasRawClass(String.class) ? literal(text, type) : value;
        if (type.hasRawClass(Optional.class)) {
            return given instanceof Optional<?> optional
                    ? optional.map(content -> converted(content, type.containedTypeOrUnknown(0), name))
                    : Optional.of(converted(value, type.containedTypeOrUnknown(0), name));
        } else if (type.hasRawClass(List.class)) {
            return entries(given)
                    .map(entry -> converted(entry, type.getContentType(), name))
                    .toList();
        } else if (ClassUtils.primitiveToWrapper(type.getRawClass()).isInstance(given)) {
            return given;
        }
        JsonNode tree = given instanceof JsonNode parsed ? parsed : Json.outline(given);
        if (tree.isTextual() && type.getRawClass().isAnnotationPresent(JsonTypeInfo.class)) {
            tree = JsonNodeFactory.instance.objectNode().set("type", tree);
        }
        return Json.bind(tree, type, name, Path.of(""));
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

    private static Object construct(Class<?> type, Object[] values) {
        try {
            var constructor = type.getDeclaredConstructor(
                    COMPONENTS.get(type).stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        } catch (InvocationTargetException fault) {
            throw fault.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(fault);
        } catch (ReflectiveOperationException fault) {
            throw new IllegalStateException(fault);
        }
    }

    private static Object valueOf(Object owner, RecordComponent component) {
        try {
            var accessor = component.getAccessor();
            accessor.setAccessible(true);
            return accessor.invoke(owner);
        } catch (ReflectiveOperationException fault) {
            throw new IllegalStateException(fault);
        }
    }
}
