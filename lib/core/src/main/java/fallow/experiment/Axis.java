package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import java.util.List;

/** A setting that a sweep varies, and the values that it takes. */
record Axis(String name, List<Object> values) {
    private static final int MAX_VALUES = 10_000;

    Axis {
        values = Require.entries("the list of values of " + name, values, MAX_VALUES);
        if (values.stream().map(Axis::label).distinct().count() < values.size()) {
            throw new BadInputException("the list of values of " + name + " repeats a value");
        }
    }

    /** A value as results show it. */
    static String label(Object value) {
        var tree = value instanceof String text ? Json.literal(text) : Json.tree(value);
        if (tree.isNumber()) {
            return Require.plain(tree.doubleValue());
        }
        return tree.isTextual() ? tree.textValue() : tree.toString();
    }
}
