package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import java.util.List;
import java.util.stream.Stream;

/** One combination of a sweep's values, applied to the scenario and the methods. */
record Point<S extends Scenario>(List<String> labels, S scenario, List<Method<S>> methods) {
    /** Before a name, it means the methods' setting even where the scenario has one of that name. */
    private static final String OF_METHODS = "method.";

    /** What varying a setting would change: the scenario, or else the methods that have it. */
    List<?> owners(String setting) {
        return Settings.has(scenario, setting)
                ? List.of(scenario)
                : methodsWith(setting).toList();
    }

    Stream<Method<S>> methodsWith(String setting) {
        return methods.stream().filter(method -> has(method, setting));
    }

    /** This point with one more value. Where nothing has the setting, only the label changes. */
    Point<S> with(String setting, Object value, List<String> newLabels) {
        return Settings.has(scenario, setting)
                ? new Point<>(newLabels, Settings.with(scenario, setting, value), methods)
                : new Point<>(newLabels, scenario, changedMethods(setting, value));
    }

    /** Gives a setting to the methods that have it. */
    Point<S> set(String setting, Object value) {
        if (methodsWith(setting).findAny().isPresent()) {
            return new Point<>(labels, scenario, changedMethods(setting, value));
        } else if (Settings.has(scenario, setting)) {
            throw new BadInputException(
                    setting + " is a setting of the scenario, not of a method; change it there, or vary it");
        }
        throw Require.unknown(
                "setting of these methods", setting, methodSettings().toList());
    }

    BadInputException unknown(String setting) {
        return Require.unknown(
                "setting",
                setting,
                Stream.concat(Settings.names(scenario).stream(), methodSettings())
                        .toList());
    }

    static String withinOwner(String setting) {
        return setting.startsWith(OF_METHODS) ? setting.substring(OF_METHODS.length()) : setting;
    }

    private List<Method<S>> changedMethods(String setting, Object value) {
        return methods.stream()
                .map(method -> has(method, setting) ? Settings.with(method, withinOwner(setting), value) : method)
                .toList();
    }

    private static boolean has(Method<?> method, String setting) {
        return !withinOwner(setting).equals("name") && Settings.has(method, withinOwner(setting));
    }

    private Stream<String> methodSettings() {
        return methods.stream()
                .flatMap(method -> Settings.names(method).stream())
                .filter(name -> !name.equals("name"))
                .distinct();
    }
}
