package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A setting that a sweep varies, the values that it takes, and those values as results show them. */
record Axis(String name, List<Object> values, List<String> labels) {
    private static final int MAX_VALUES = 10_000;
    private static final int SURE_DIGITS = 13;
    private static final int TYPED_DIGITS = 9;

    static Axis of(String name, List<?> given) {
        List<Object> values = List.copyOf(Require.entries("the list of values of " + name, given, MAX_VALUES));
        List<String> labels = values.stream().map(Axis::label).toList();
        if (labels.stream().distinct().count() < values.size()) {
            labels = values.stream().map(value -> label(value, exact -> exact)).toList();
        }
        if (labels.stream().distinct().count() == values.size()) {
            return new Axis(name, values, labels);
        }
        boolean allText = values.stream().allMatch(value -> value instanceof String || value instanceof Number);
        if (allText || values.stream().distinct().count() < values.size()) {
            throw new BadInputException("the list of values of " + name + " repeats a value");
        }
        // Lambdas all look alike, so their places in the list tell them apart.
        return new Axis(
                name,
                values,
                IntStream.range(0, labels.size())
                        .mapToObj(i -> (i + 1) + " " + label(values.get(i)))
                        .toList());
    }

    static Axis named(String name, Map<String, ?> given) {
        Map<String, ?> ordered = ordered(given);
        if (ordered.keySet().stream().anyMatch(String::isBlank)) {
            throw new BadInputException("a value of " + name + " has an empty name");
        }
        return new Axis(name, List.copyOf(ordered.values()), of(name, List.copyOf(ordered.keySet())).labels);
    }

    /** Most maps have no order of their own, or one that changes whenever Java starts. */
    static <T> Map<String, T> ordered(Map<String, T> given) {
        return given instanceof LinkedHashMap ? given : new TreeMap<>(given);
    }

    static String label(Object value) {
        return label(value, Axis::asMeant);
    }

    /** Of these labels, the one for a value: with all its digits if two differ in their last alone. */
    static String labelAmong(Object value, List<String> labels) {
        String exact = label(value, number -> number);
        return labels.contains(exact) ? exact : label(value);
    }

    private static String label(Object value, DoubleUnaryOperator rounding) {
        var tree = value instanceof String text ? Json.literal(text) : Json.outline(value);
        if (tree.isFloatingPointNumber()) {
            return Require.plain(rounding.applyAsDouble(tree.doubleValue()));
        } else if (tree.size() == 1 && tree.has("type")) {
            return Provenance.text(tree.get("type"));
        }
        return Provenance.text(tree);
    }

    /** 3 * 0.1 is 0.30000000000000004, and means 0.3. A number with many digits of its own keeps them all. */
    private static double asMeant(double value) {
        if (!Double.isFinite(value)) {
            return value;
        }
        BigDecimal rounded =
                new BigDecimal(value).round(new MathContext(SURE_DIGITS)).stripTrailingZeros();
        return rounded.precision() <= TYPED_DIGITS ? rounded.doubleValue() : value;
    }
}
