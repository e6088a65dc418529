package fallow.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Changes one setting of a scenario or method by its name. The settings are the components of the record and of the
 * records inside it. A name is a dotted path, {@code reward.sinrDb}, or its end where that is unique, {@code sinrDb}.
 */
public final class Settings {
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
        return (T) rebuilt(owner, List.of(matches.get(0).split("\\.")), value);
    }

    private static List<String> matches(Object owner, String name) {
        List<String> paths = paths(owner);
        return paths.contains(name)
                ? List.of(name)
                : paths.stream().filter(path -> path.endsWith("." + name)).toList();
    }

    private static List<String> paths(Object owner) {
        List<String> paths = new ArrayList<>();
        if (owner instanceof Record) {
            for (RecordComponent component : owner.getClass().getRecordComponents()) {
                paths.add(component.getName());
                paths(unwrapped(valueOf(owner, component)))
                        .forEach(path -> paths.add(component.getName() + "." + path));
            }
        }
        return paths;
    }

    private static Object rebuilt(Object owner, List<String> path, Object value) {
        RecordComponent[] components = owner.getClass().getRecordComponents();
        Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = valueOf(owner, components[i]);
            if (components[i].getName().equals(path.get(0))) {
                boolean last = path.size() == 1;
                Object next = last ? value : rebuilt(unwrapped(values[i]), path.subList(1, path.size()), value);
                values[i] = converted(next, components[i]);
            }
        }
        try {
            var constructor = owner.getClass()
                    .getDeclaredConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        } catch (InvocationTargetException fault) {
            throw fault.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(fault);
        } catch (ReflectiveOperationException fault) {
            throw new IllegalStateException(fault);
        }
    }

    private static Object converted(Object value, RecordComponent component) {
        // A list goes through JSON, which checks the type of its entries.
        if (component.getType().isInstance(value) && !(value instanceof List)) {
            return value;
        } else if (component.getType() == Optional.class && value instanceof Record) {
            return Optional.of(value);
        }
        JsonNode tree = value instanceof String text ? Json.literal(text) : Json.tree(value);
        if (value instanceof Double number) {
            tree = Json.literal(number.toString());
        }
        if (component.getType() == List.class && !tree.isArray()) {
            tree = Json.literal("[" + tree + "]");
        }
        return Json.bind(tree, component.getGenericType(), component.getName(), Path.of(""));
    }

    private static Object unwrapped(Object value) {
        return value instanceof Optional<?> optional && optional.isPresent() ? optional.get() : value;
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
