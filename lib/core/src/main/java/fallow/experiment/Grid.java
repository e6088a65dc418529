package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every combination of a sweep's values, with the first setting changing slowest. Each setting must count somewhere. */
final class Grid {
    private Grid() {}

    static <S extends Scenario> List<Point<S>> of(List<Point<S>> starts, List<Axis> axes) {
        List<Point<S>> points = starts;
        for (Axis axis : axes) {
            // An earlier setting may bring this one with it, as the reward "threshold" brings sinrDb.
            if (points.stream().allMatch(point -> point.owners(axis.name()).isEmpty())) {
                throw points.get(0).unknown(axis.name());
            }
            points = points.stream().flatMap(point -> along(point, axis)).toList();
        }
        for (int index = 0; index < axes.size(); index++) {
            String setting = axes.get(index).name();
            requireEffect(setting, points.stream().flatMap(point -> point.owners(setting).stream()));
            if (axes.get(index).values().size() > 1
                    && changesNothing(points, starts.get(0).labels().size() + index)) {
                throw new BadInputException("all values of " + setting
                        + " give the same runs: they mean the same, or another varied setting replaces them");
            }
        }
        return points;
    }

    static <S extends Scenario> List<Cell<S>> cells(List<Point<S>> points, List<Long> seeds) {
        return points.stream()
                .flatMap(point -> point.methods().stream()
                        .map(method -> new Cell<>(point.labels(), point.scenario(), point.budget(), method, "", seeds)))
                .toList();
    }

    /** A method only takes its scenario in, so one for a wider type of scenario serves for this one. */
    @SuppressWarnings("unchecked")
    static <S extends Scenario> List<Method<S>> narrowed(List<? extends Method<? super S>> methods) {
        return List.copyOf((List<Method<S>>) methods);
    }

    static void requireDistinctNames(List<? extends Method<?>> methods) {
        var names = new HashSet<String>();
        for (Method<?> method : methods) {
            if (method.name().isBlank()) {
                throw new BadInputException("a method has no name; give it one with named(\"...\")");
            } else if (!names.add(method.name())) {
                throw new BadInputException("two methods are called \"" + method.name()
                        + "\"; list each once, or tell them apart with named(\"...\")");
            }
        }
    }

    /** Refuses a setting that has no effect on any of its owners. */
    static void requireEffect(String setting, Stream<?> owners) {
        String need = "the other varied settings keep it";
        for (Object owner : owners.toList()) {
            Optional<String> unmet = Settings.unusedUnless(owner, Point.withinOwner(setting));
            if (unmet.isEmpty()) {
                return;
            }
            need = unmet.get();
        }
        throw new BadInputException(setting + " can have no effect here; it counts only where " + need);
    }

    private static <S extends Scenario> Stream<Point<S>> along(Point<S> point, Axis axis) {
        return IntStream.range(0, axis.values().size()).mapToObj(i -> {
            Progress.stopIfInterrupted();
            List<String> labels = new ArrayList<>(point.labels());
            labels.add(axis.labels().get(i));
            return point.with(axis.name(), axis.values().get(i), List.copyOf(labels));
        });
    }

    private static boolean changesNothing(List<? extends Point<?>> points, int axis) {
        Map<List<String>, List<Object>> byOtherLabels = new HashMap<>();
        return points.stream().allMatch(point -> {
            List<String> others = new ArrayList<>(point.labels());
            others.remove(axis);
            List<Object> runs = List.of(point.scenario(), point.budget(), point.methods());
            return byOtherLabels.computeIfAbsent(others, unused -> runs).equals(runs);
        });
    }
}
