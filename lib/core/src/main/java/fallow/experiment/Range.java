package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The values of one setting among which {@link Experiment#tune} searches. The setting is named as in {@link
 * Experiment#set}, and {@code "ppo:gamma"} is that of one method alone.
 *
 * @param values the choices, or the two ends of a continuous range
 */
public record Range(String setting, List<Object> values, boolean continuous) {
    /** A drawn number is rounded to the fewest digits that move it by no more than this share of the range. */
    private static final double ROUNDING_SHARE = 0.01;

    public Range {
        if (values.isEmpty()) {
            throw new BadInputException("the range of " + setting + " is empty; give it some values");
        }
        values = List.copyOf(values);
    }

    /** Any number between two ends, on a logarithmic scale if both are above 0. A count stays a whole number. */
    public static Range between(String setting, double least, double most) {
        if (!(least < most && Double.isFinite(most - least))) {
            throw new BadInputException("the range of " + setting + ", from " + Require.plain(least) + " to "
                    + Require.plain(most) + ", is empty or endless; give two numbers, the lower one first");
        }
        return new Range(setting, List.of(least, most), true);
    }

    /** One of these values, which may be of any type that the setting takes. */
    public static Range of(String setting, Object... values) {
        return new Range(
                setting,
                values.length == 1 && values[0] instanceof List<?> list ? List.copyOf(list) : List.of(values),
                false);
    }

    Range renamed(String name) {
        return new Range(name, values, continuous);
    }

    /** The value that lies a share of the way through the range, from 0 to just below 1. */
    Object at(double share, boolean whole) {
        if (!continuous) {
            return values.get((int) (share * values.size()));
        }
        double exact = least() > 0 ? least() * Math.pow(most() / least(), share) : least() + share * (most() - least());
        double rounded = exact;
        for (int digits = MathContext.DECIMAL64.getPrecision(); digits > 0; digits--) {
            double shorter =
                    new BigDecimal(exact).round(new MathContext(digits)).doubleValue();
            if (shorter >= least() && shorter <= most() && Math.abs(shareOf(shorter) - share) <= ROUNDING_SHARE) {
                rounded = shorter;
            }
        }
        return whole ? Math.rint(rounded) : rounded;
    }

    @Override
    public String toString() {
        return values.stream().map(Axis::label).collect(Collectors.joining(continuous ? ".." : ",", setting + "=", ""));
    }

    private double shareOf(double value) {
        return least() > 0
                ? Math.log(value / least()) / Math.log(most() / least())
                : (value - least()) / (most() - least());
    }

    private double least() {
        return (Double) values.get(0);
    }

    private double most() {
        return (Double) values.get(1);
    }
}
