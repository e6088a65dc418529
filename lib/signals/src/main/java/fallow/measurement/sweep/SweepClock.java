package fallow.measurement.sweep;

import fallow.measurement.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The time from one sweep to the next, by the first sweeps' times of day. No date is read, so none is misread. */
final class SweepClock {
    private static final int SWEEPS = 1000;
    private static final double DAY_SECONDS = 86_400;
    private static final Pattern TIME = Pattern.compile(
            "(?<!\\d)(\\d\\d?):(\\d\\d)(?::(\\d\\d(?:[.,]\\d+)?)|(?![.,\\d]))\\h*([ap]m)?", Pattern.CASE_INSENSITIVE);

    private final List<Double> secondsOfDay = new ArrayList<>();
    private String start = "";
    private int sweeps;

    boolean wantsMore() {
        return sweeps < SWEEPS;
    }

    void add(String time) {
        start = sweeps++ == 0 ? time : start;
        Matcher parts = TIME.matcher(time);
        if (parts.find()) {
            int hour = Integer.parseInt(parts.group(1));
            if (parts.group(4) != null) {
                hour = hour % 12 + (parts.group(4).equalsIgnoreCase("pm") ? 12 : 0);
            }
            double seconds = parts.group(3) == null ? 0 : Numbers.parse(parts.group(3));
            secondsOfDay.add(3600.0 * hour + 60.0 * Integer.parseInt(parts.group(2)) + seconds);
        }
    }

    String start() {
        return start;
    }

    /** The mean, without pauses and changes of the clock. */
    OptionalDouble sweepSeconds() {
        double[] steps = IntStream.range(1, secondsOfDay.size())
                .mapToDouble(i -> (secondsOfDay.get(i) - secondsOfDay.get(i - 1) + DAY_SECONDS) % DAY_SECONDS)
                .sorted()
                .toArray();
        if (steps.length == 0 || secondsOfDay.size() < sweeps) {
            return OptionalDouble.empty();
        }
        // A spreadsheet may keep only the minutes, so a step of one is no pause.
        double pauseSeconds = 10 * steps[(steps.length - 1) / 2] + 60;
        return Arrays.stream(steps).filter(step -> step <= pauseSeconds).average().stream()
                .filter(mean -> mean > 0 && mean < DAY_SECONDS)
                .findFirst();
    }
}
