package fallow.input;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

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

    /**
     * A copy with one setting changed, checked by the record's constructor. Text is read as on the command line, and
     * keeps whatever it does not mention.
     */
    @SuppressWarnings("unchecked")
    public static <T> T with(T owner, String name, Object value) {
        Object copy = owner;
        for (String path : pathsOf(owner, name)) {
            copy = changed(copy, path, value);
        }
        return (T) copy;
    }

    /** What a setting needs before it can have an effect on its owner, or empty if it can have one now. */
    public static Optional<String> unusedUnless(Object owner, String name) {
        return inAll(pathsOf(owner, name).stream().map(path -> unmet(owner, path)));
    }

    /** The end of a path, unless that could mean another setting. */
    public static String shortName(Object owner, String path) {
        String end = path.substring(path.lastIndexOf('.') + 1);
        return matches(owner, end).equals(List.of(path)) ? end : path;
    }

    /** Whether a setting takes whole numbers only. */
    public static boolean isCount(Object owner, String name) {
        String path = pathsOf(owner, name).get(0);
        List<Class<?>> types = new ArrayList<>();
        forEachPart(
                owner,
                Record.class,
                (prefix, part) -> componentsOf(part).stream()
                        .filter(component -> path.equals(prefix + component.getName()))
                        .map(component -> TypeFactory.defaultInstance().constructType(component.getGenericType()))
                        .forEach(type -> types.add(
                                (type.containedTypeCount() == 1 ? type.containedType(0) : type).getRawClass())));
        return types.stream().anyMatch(List.of(int.class, Integer.class, long.class, Long.class)::contains);
    }

    /** Visits the owner and everything inside it that has a type, each with the start of its settings' paths. */
    public static <T> void forEachPart(Object owner, Class<T> type, BiConsumer<String, T> visit) {
        if (type.isInstance(owner)) {
            visit.accept("", type.cast(owner));
        }
        if (owner instanceof Optional<?> optional) {
            optional.ifPresent(content -> forEachPart(content, type, visit));
        } else if (owner instanceof List<?> list) {
            list.forEach(entry -> forEachPart(entry, type, visit));
        }
        for (RecordComponent component : componentsOf(owner)) {
            String step = component.isAnnotationPresent(Internal.class) ? "" : component.getName() + ".";
            forEachPart(valueOf(owner, component), type, (prefix, part) -> visit.accept(step + prefix, part));
        }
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

    /** The full path of a setting. Several only where entries of a list keep it in different places, as in a mix. */
    public static List<String> pathsOf(Object owner, String name) {
        List<String> matches = matches(owner, name);
        if (matches.isEmpty()) {
            throw Require.unknown("setting", name, names(owner));
        } else if (matches.size() > 1 && meanings(owner, name) > 1) {
            throw new BadInputException("\"" + name + "\" is ambiguous; write " + String.join(" or ", matches));
        }
        return matches;
    }

    /** How many settings a name can mean. The entries of a list count as one. */
    private static int meanings(Object owner, String name) {
        if (owner instanceof Optional<?> optional) {
            return optional.map(content -> meanings(content, name)).orElse(0);
        } else if (owner instanceof List<?> list) {
            return list.stream().mapToInt(entry -> meanings(entry, name)).max().orElse(0);
        }
        int count = 0;
        for (RecordComponent component : componentsOf(owner)) {
            Object value = valueOf(owner, component);
            String[] steps = name.split("\\.", 2);
            boolean here = isSetting(component, steps[0])
                    && (steps.length == 1 || paths(value).contains(steps[1]));
            count += meanings(value, name) + (here ? 1 : 0);
        }
        return count;
    }

    /** The first need, unless some have none. */
    private static Optional<String> inAll(Stream<Optional<String>> needs) {
        return needs.reduce((first, next) -> next.isEmpty() ? next : first).flatMap(need -> need);
    }

    /** Asks each record along the path. In a list, the setting is unused only if it is so in every entry. */
    private static Optional<String> unmet(Object owner, String path) {
        if (owner instanceof Optional<?> optional) {
            return optional.flatMap(content -> unmet(content, path));
        } else if (owner instanceof List<?> list) {
            return inAll(
                    list.stream().filter(entry -> paths(entry).contains(path)).map(entry -> unmet(entry, path)));
        }
        Optional<String> need = owner instanceof Conditional own ? own.unusedUnless(path) : Optional.empty();
        String[] steps = path.split("\\.", 2);
        for (RecordComponent component : componentsOf(owner)) {
            if (component.isAnnotationPresent(Internal.class)) {
                need = need.or(() -> unmet(valueOf(owner, component), path));
            } else if (steps.length == 2 && isSetting(component, steps[0])) {
                need = need.or(() -> unmet(valueOf(owner, component), steps[1]));
            }
        }
        return need;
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
                values[i] = steps.length == 1
                        ? Values.converted(value, values[i], type, steps[0])
                        : changed(values[i], steps[1], value);
            }
        }
        return construct(owner.getClass(), values);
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
