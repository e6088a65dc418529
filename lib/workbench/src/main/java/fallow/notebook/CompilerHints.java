package fallow.notebook;

import static java.util.stream.Collectors.joining;

import fallow.access.Access;
import fallow.access.Contention;
import fallow.experiment.Method;
import fallow.hetnet.Association;
import fallow.hetnet.Hetnet;
import fallow.modulation.Classifiers;
import fallow.modulation.Transmission;
import fallow.sensing.Detection;
import fallow.sensing.Detectors;
import fallow.sensing.FusionRules;
import fallow.sensing.SensorNetwork;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says what to write when a cell fails to compile for a common slip, such as calling another system's method. */
public final class CompilerHints {
    private record Catalogue(Class<?> scenario, Class<?> factories) {
        /** The factory methods with such a name, as a cell would call them. */
        Stream<String> calls(Predicate<String> named) {
            String prefix = factories.equals(Methods.class) ? "" : factories.getSimpleName() + ".";
            return Arrays.stream(factories.getMethods())
                    .filter(call -> Modifier.isStatic(call.getModifiers()) && named.test(call.getName()))
                    .filter(call -> Method.class.isAssignableFrom(call.getReturnType()))
                    .map(call -> prefix + call.getName() + (call.getParameterCount() == 0 ? "()" : "(...)"))
                    .distinct()
                    .sorted();
        }
    }

    private static final List<Catalogue> CATALOGUES = List.of(
            new Catalogue(Band.class, Methods.class),
            new Catalogue(Detection.class, Detectors.class),
            new Catalogue(SensorNetwork.class, FusionRules.class),
            new Catalogue(Transmission.class, Classifiers.class),
            new Catalogue(Contention.class, Access.class),
            new Catalogue(Hetnet.class, Association.class));

    private static final Pattern UNKNOWN_NAME = Pattern.compile("symbol: +(?:method|variable) (\\w+)");

    /** The compiler's account of an overload that does not fit. */
    private static final Pattern OVERLOAD = Pattern.compile(" {4,}(method |\\(|[a-z][\\w ,:-]*: )");

    private CompilerHints() {}

    /** The lines of a compiler's message, with a hint at the end where there is one. */
    public static List<String> added(List<String> lines) {
        String message = String.join("\n", lines);
        List<String> names = UNKNOWN_NAME
                .matcher(message)
                .results()
                .map(name -> name.group(1))
                .toList();
        String meant = CATALOGUES.stream()
                .flatMap(catalogue -> catalogue.calls(call -> names.stream().anyMatch(call::equalsIgnoreCase)))
                .collect(joining(", "));
        for (Catalogue catalogue : CATALOGUES) {
            if (message.contains(Method.class.getName() + "<? super " + catalogue.scenario.getName() + ">")) {
                return with(
                        lines.stream().filter(line -> !OVERLOAD.matcher(line).lookingAt()),
                        "The methods for a " + catalogue.scenario.getSimpleName() + " are "
                                + catalogue.calls(name -> true).collect(joining(", ")) + ".");
            }
        }
        if (message.contains("stronger access privileges; was public")) {
            return with(lines.stream(), "Write public before it. Records and interfaces in a cell are public.");
        }
        return meant.isEmpty() ? lines : with(lines.stream(), "Fallow has " + meant + ".");
    }

    private static List<String> with(Stream<String> lines, String hint) {
        return Stream.concat(lines, Stream.of(hint)).toList();
    }
}
