package fallow.experiment;

import fallow.input.Require;
import java.util.List;
import java.util.Locale;

/** One system. The command line finds it through a line in {@code META-INF/services/fallow.experiment.Kind}. */
public interface Kind<S extends Scenario> {
    /** The system of one record, with no built-in methods. Where no metrics are named, {@code reward} leads. */
    static <S extends Scenario> Kind<S> own(Class<? extends S> scenarioType, String... metrics) {
        return new OwnKind<>(scenarioType, List.of(metrics));
    }

    /** The {@code "kind"} of its scenario files. */
    String name();

    Class<? extends S> scenarioType();

    /** The record for a file with these keys, where the system has several. */
    default Class<? extends S> scenarioType(List<String> keys) {
        return scenarioType();
    }

    /** The result columns between {@code seed} and {@code seconds}. The first is the one that summaries lead with. */
    List<String> metrics();

    /** The built-in methods, with default settings. */
    List<? extends Method<? super S>> methods();

    default Method<? super S> method(String name) {
        List<? extends Method<? super S>> methods = methods();
        return methods.stream()
                .filter(method -> method.name().equals(name.strip().toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> Require.unknown(
                        "method", name, methods.stream().map(Method::name).toList()));
    }
}
