package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One combination of a sweep's values, applied to the scenario and the methods. */
record Point<S extends Scenario>(List<String> labels, S scenario, List<Method<S>> methods) {
    Stream<Point<S>> along(Axis axis) {
        String name = axis.name();
        boolean ofScenario = Settings.has(scenario, name);
        if (!ofScenario && methods.stream().noneMatch(method -> Settings.has(method, name))) {
            throw Require.unknown(
                    "setting",
                    name,
                    Stream.concat(Settings.names(scenario).stream(), methodSettings())
                            .toList());
        }
        return IntStream.range(0, axis.values().size()).mapToObj(i -> {
            Progress.stopIfInterrupted();
            Object value = axis.values().get(i);
            List<String> longer = Stream.concat(
                            labels.stream(), Stream.of(axis.labels().get(i)))
                    .toList();
            return ofScenario
                    ? new Point<>(longer, Settings.with(scenario, name, value), methods)
                    : new Point<>(longer, scenario, set(name, value).methods());
        });
    }

    /** Gives a setting to the methods that have it. */
    Point<S> set(String name, Object value) {
        if (Settings.has(scenario, name) && methods.stream().noneMatch(method -> Settings.has(method, name))) {
            throw new BadInputException(
                    name + " is a setting of the scenario, not of a method; change it there, or vary it");
        } else if (name.equals("name") || methods.stream().noneMatch(method -> Settings.has(method, name))) {
            throw Require.unknown(
                    "setting of these methods", name, methodSettings().toList());
        }
        return new Point<>(
                labels,
                scenario,
                methods.stream()
                        .map(method -> Settings.has(method, name) ? Settings.with(method, name, value) : method)
                        .toList());
    }

    private Stream<String> methodSettings() {
        return methods.stream()
                .flatMap(method -> Settings.names(method).stream())
                .filter(name -> !name.equals("name") && !name.equals("method"))
                .distinct();
    }
}
