package fallow.experiment;

import java.util.List;

/**
 * One row of results.
 *
 * @param point the value of each varied setting, as text, in the order of {@link Results#varied}
 */
public record Run(List<String> point, String method, long seed, Outcome outcome, double seconds) {
    public Run {
        point = List.copyOf(point);
    }

    Run with(List<String> otherPoint, Outcome other) {
        return new Run(otherPoint, method, seed, other, seconds);
    }

    /** A metric or {@code seconds}; NaN where it does not exist. */
    public double value(String column) {
        return column.equals("seconds") ? seconds : outcome.metric(column);
    }

    /** One of the {@link Outcome#remarks}, such as {@code aids} or {@code tuned}; empty where it has none. */
    public String remark(String name) {
        return outcome.remarks().getOrDefault(name, "");
    }
}
