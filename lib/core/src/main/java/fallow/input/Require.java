package fallow.input;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Checks whose messages name the setting, its value and what is allowed. NaN fails every one. */
public final class Require {
    private Require() {}

    public static double probability(String name, double value) {
        return between(name, value, 0, 1);
    }

    public static double between(String name, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw refusal(name, plain(value), "from " + plain(least) + " to " + plain(most));
        }
        return value;
    }

    public static int between(String name, int value, int least, int most) {
        return (int) between(name, (double) value, least, most);
    }

    public static double positive(String name, double value, double most) {
        if (!(value > 0 && value <= most)) {
            throw refusal(name, plain(value), "above 0 and at most " + plain(most));
        }
        return value;
    }

    /** An unmodifiable copy of a list that has from 1 to {@code most} entries. */
    public static <T> List<T> entries(String name, List<T> values, int most) {
        if (values.isEmpty() || values.size() > most) {
            throw new BadInputException(name + " has " + values.size() + " entries; it must have from 1 to " + most)
                    .about(name);
        }
        return List.copyOf(values);
    }

    public static BadInputException refusal(String name, Object value, String allowed) {
        return new BadInputException(name + " is " + value + "; it must be " + allowed).about(name);
    }

    /** The error for a name that is not among {@code known}, with the nearest one where it is close. */
    public static BadInputException unknown(String what, String name, Collection<String> known) {
        String hint = known.stream()
                .min(Comparator.comparingInt(candidate -> distance(name, candidate)))
                .filter(nearest -> distance(name, nearest) <= Math.max(2, nearest.length() / 2))
                .map(nearest -> "; did you mean \"" + nearest + "\"?")
                .orElse(".");
        String allowed = known.isEmpty() ? "none" : String.join(", ", known);
        return new BadInputException(
                "unknown " + what + " \"" + JsonFaults.excerpt(name) + "\"" + hint + " Allowed: " + allowed);
    }

    /** A number as people write it: no trailing zeros, and an exponent only when very large or small. */
    public static String plain(double value) {
        double size = Math.abs(value);
        boolean ordinary = size == 0 || (size >= 1e-6 && size < 1e15);
        return ordinary ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() : Double.toString(value);
    }

    private static int distance(String typed, String known) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(JsonFaults.excerpt(typed).toLowerCase(Locale.ROOT), known.toLowerCase(Locale.ROOT));
    }
}
