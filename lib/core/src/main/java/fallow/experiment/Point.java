package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import java.util.List;
import java.util.stream.Stream;

/** One combination of a sweep's values, applied to the scenario, the length of the runs and the methods. */
record Point<S extends Scenario>(List<String> labels, S scenario, Budget budget, List<Method<S>> methods) {
    /** Before a name, it means the methods' setting even where the scenario has one of that name. */
    private static final String OF_METHODS = "method.";

    private static final List<String> OF_BUDGET = List.of("slots", "evalSlots");

    /** What varying a setting would change: the scenario, or else the budget, or else the methods that have it. */
    List<?> owners(String setting) {
        if (Settings.has(scenario, setting)) {
            return List.of(scenario);
        }
        return OF_BUDGET.contains(setting)
                ? List.of(budget)
                : methodsWith(setting).toList();
    }

    boolean isOfMethods(String setting) {
        return !Settings.has(scenario, setting) && !OF_BUDGET.contains(setting);
    }

    /** This point with one more value. Where nothing has the setting, only the label changes. */
    Point<S> with(String setting, Object value, List<String> newLabels) {
        if (Settings.has(scenario, setting)) {
            return new Point<>(newLabels, Settings.with(scenario, setting, value), budget, methods);
        }
        return OF_BUDGET.contains(setting)
                ? new Point<>(newLabels, scenario, Settings.with(budget, setting, value), methods)
                : new Point<>(newLabels, scenario, budget, changedMethods(setting, value));
    }

    /** Gives a setting to the methods that have it. */
    Point<S> set(String setting, Object value) {
        if (methodsWith(setting).findAny().isPresent()) {
            return new Point<>(labels, scenario, budget, changedMethods(setting, value));
        } else if (Settings.has(scenario, setting)) {
            throw new BadInputException(
                    setting + " is a setting of the scenario, not of a method; change it there, or vary it");
        } else if (OF_BUDGET.contains(setting)) {
            return with(setting, value, labels);
        }
        throw Require.unknown("setting of these methods", setting, settingsOf(methods.stream()));
    }

    Stream<Method<S>> methodsWith(String setting) {
        return methods.stream().filter(method -> has(method, setting));
    }

    BadInputException unknown(String setting) {
        return Require.unknown(
                "setting",
                setting,
                Stream.of(Settings.names(scenario), OF_BUDGET, settingsOf(methods.stream()))
                        .flatMap(List::stream)
                        .toList());
    }

    static String withinOwner(String setting) {
        return setting.startsWith(OF_METHODS) ? setting.substring(OF_METHODS.length()) : setting;
    }

    static boolean has(Method<?> method, String setting) {
        return !withinOwner(setting).equals("name") && Settings.has(method, withinOwner(setting));
    }

    static List<String> settingsOf(Stream<? extends Method<?>> methods) {
        return methods.flatMap(method -> Settings.names(method).stream())
                .filter(name -> !name.equals("name"))
                .distinct()
                .toList();
    }

    private List<Method<S>> changedMethods(String setting, Object value) {
        return methods.stream()
                .map(method -> has(method, setting) ? Settings.with(method, withinOwner(setting), value) : method)
                .toList();
    }
}
