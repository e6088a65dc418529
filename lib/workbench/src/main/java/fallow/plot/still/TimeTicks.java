package fallow.plot.still;

import fallow.plot.still.Ticks.Tick;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Ticks at whole years, months, days, hours and so on. */
final class TimeTicks {
    private record Step(ChronoUnit unit, String pattern) {}

    private static final List<Step> STEPS = List.of(
            new Step(ChronoUnit.YEARS, "uuuu"),
            new Step(ChronoUnit.MONTHS, "uuuu-MM"),
            new Step(ChronoUnit.DAYS, "uuuu-MM-dd"),
            new Step(ChronoUnit.HOURS, "HH:mm\nuuuu-MM-dd"),
            new Step(ChronoUnit.MINUTES, "HH:mm\nuuuu-MM-dd"),
            new Step(ChronoUnit.SECONDS, "HH:mm:ss\nuuuu-MM-dd"),
            new Step(ChronoUnit.MILLIS, "HH:mm:ss.SSS\nuuuu-MM-dd"));

    private TimeTicks() {}

    /** In the longest unit of which the axis spans two. */
    static List<Tick> of(Ruler ruler, double size, double wanted) {
        Step step = STEPS.stream()
                .filter(each -> ruler.span() >= 2 * millis(each.unit))
                .findFirst()
                .orElse(STEPS.get(STEPS.size() - 1));
        long count = (long) Math.ceil(ruler.span() / millis(step.unit) / Math.max(2, wanted));
        LocalDateTime least = LocalDateTime.ofInstant(Instant.ofEpochMilli((long) ruler.least()), ZoneOffset.UTC);
        LocalDateTime first = switch (step.unit) {
            case YEARS -> least.truncatedTo(ChronoUnit.DAYS).withDayOfYear(1);
            case MONTHS -> least.truncatedTo(ChronoUnit.DAYS).withDayOfMonth(1);
            default -> least.truncatedTo(step.unit);
        };
        var format = DateTimeFormatter.ofPattern(step.pattern, Locale.ROOT);
        return Stream.iterate(first, time -> value(time) <= ruler.most(), time -> time.plus(count, step.unit))
                .map(time -> new Tick(ruler.pixel(value(time)), TextBlock.of(format.format(time), size)))
                .filter(tick -> ruler.shows(tick.pixel()))
                .toList();
    }

    private static double millis(ChronoUnit unit) {
        return (double) unit.getDuration().toMillis();
    }

    private static double value(LocalDateTime time) {
        return (double) time.toInstant(ZoneOffset.UTC).toEpochMilli();
    }
}
