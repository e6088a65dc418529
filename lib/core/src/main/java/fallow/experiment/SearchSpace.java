package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What tuning searches, and how hard: each method's own ranges, with the user's added or in their place.
 *
 * @param fixed the methods' settings that the experiment sets or varies, which are not searched
 */
record SearchSpace(int trials, List<Range> given, Collection<String> fixed) {
    /** Refuses a user's range that no method can search. */
    void check(List<? extends Method<?>> methods) {
        for (Range range : given) {
            String setting = settingOf(range);
            List<? extends Method<?>> owners =
                    methods.stream().filter(method -> appliesTo(range, method)).toList();
            if (owners.isEmpty()) {
                throw unknown(range, methods);
            }
            Grid.requireEffect(setting, owners.stream());
            for (Method<?> method : owners) {
                if (isFixed(method, setting)) {
                    throw new BadInputException(setting + " has a range and is also set or varied; keep one");
                }
                try {
                    range.values().forEach(value -> Settings.with(method, setting, value));
                } catch (BadInputException fault) {
                    throw fault.within("the range of " + setting + " for " + method.name());
                }
            }
        }
        if (methods.stream().allMatch(method -> rangesOf(method).isEmpty())) {
            throw new BadInputException("none of these methods has settings to tune; give a range, as in"
                    + " Range.between(\"name\", 0.1, 10) or --range name=0.1..10");
        }
    }

    List<Range> rangesOf(Method<?> method) {
        Map<String, Range> bySetting = new LinkedHashMap<>();
        Settings.forEachPart(
                method,
                Tunable.class,
                (prefix, part) -> part.ranges()
                        .forEach(range -> Settings.pathsOf(part, range.setting())
                                .forEach(path -> bySetting.putIfAbsent(prefix + path, range))));
        // One for a single method comes last, and so replaces one for all.
        Stream.concat(
                        given.stream().filter(range -> ownerOf(range).isEmpty()),
                        given.stream().filter(range -> !ownerOf(range).isEmpty()))
                .filter(range -> appliesTo(range, method))
                .forEach(range ->
                        Settings.pathsOf(method, settingOf(range)).forEach(path -> bySetting.put(path, range)));
        return bySetting.entrySet().stream()
                .filter(entry -> !isFixed(method, entry.getKey())
                        && Settings.unusedUnless(method, entry.getKey()).isEmpty())
                .map(entry -> entry.getValue().renamed(Settings.shortName(method, entry.getKey())))
                .toList();
    }

    /**
     * The settings of each trial, as a Latin hypercube: every range is cut into as many stretches as there are trials,
     * and each stretch is tried once. They depend on the settings' names alone.
     */
    List<Map<String, Object>> trialsOf(Method<?> method) {
        List<Map<String, Object>> drawn = new ArrayList<>();
        IntStream.range(0, trials).forEach(trial -> drawn.add(new LinkedHashMap<>()));
        for (Range range : rangesOf(method)) {
            boolean whole = Settings.isCount(method, range.setting());
            List<Integer> stretches =
                    new ArrayList<>(IntStream.range(0, trials).boxed().toList());
            Collections.shuffle(
                    stretches,
                    new Random(RunContext.of(0).random(range.setting()).nextLong()));
            for (int trial = 0; trial < trials; trial++) {
                drawn.get(trial).put(range.setting(), range.at((stretches.get(trial) + 0.5) / trials, whole));
            }
        }
        return drawn.stream().filter(settings -> !settings.isEmpty()).distinct().toList();
    }

    String describe(Method<?> method) {
        List<Range> ranges = rangesOf(method);
        return ranges.isEmpty() ? "" : ", tuned in " + trials + " trials over " + ranges;
    }

    /** As the column {@code tuned} shows them. */
    static String json(Map<String, Object> settings) {
        return settings.entrySet().stream()
                .map(setting -> Json.tree(setting.getKey()) + ":" + json(setting.getValue()))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String json(Object value) {
        var tree = value instanceof String text ? Json.literal(text) : Json.outline(value);
        return tree.isNumber() ? Require.plain(tree.doubleValue()) : tree.toString();
    }

    private boolean isFixed(Method<?> method, String setting) {
        List<String> paths = Settings.pathsOf(method, setting);
        return fixed.stream()
                .filter(name -> Point.has(method, name))
                .flatMap(name -> Settings.pathsOf(method, Point.withinOwner(name)).stream())
                .anyMatch(held -> paths.stream().anyMatch(path -> (path + ".").startsWith(held + ".")));
    }

    private static BadInputException unknown(Range range, List<? extends Method<?>> methods) {
        List<String> names = methods.stream().map(Method::name).distinct().toList();
        if (!ownerOf(range).isEmpty() && !names.contains(ownerOf(range))) {
            return Require.unknown("method", ownerOf(range), names).within("the range of " + range.setting());
        }
        return Require.unknown(
                "setting to tune",
                settingOf(range),
                Point.settingsOf(methods.stream().filter(method -> isFor(range, method))));
    }

    private static boolean appliesTo(Range range, Method<?> method) {
        return isFor(range, method) && Point.has(method, settingOf(range));
    }

    private static boolean isFor(Range range, Method<?> method) {
        return ownerOf(range).isEmpty() || ownerOf(range).equals(method.name());
    }

    private static String ownerOf(Range range) {
        return range.setting().substring(0, Math.max(0, range.setting().lastIndexOf(':')));
    }

    private static String settingOf(Range range) {
        return Point.withinOwner(range.setting().substring(range.setting().lastIndexOf(':') + 1));
    }
}
