package fallow.measurement.sweep;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.occupancy.Hop;
import fallow.measurement.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The units of a table of levels. They are asked for unless the table states them or its numbers allow only one.
 *
 * @param given by the user, such as "MHz, dBm", or ""
 * @param title the lines above the table
 */
record TableUnits(String given, List<String> title) {
    private static final String HERTZ = "(?<![a-z/])([kmg]?)hz(?![a-z])";
    private static final String DECIBELS = "(?<![a-z])db[a-zµμ]{0,3}(?![a-z])(/\\w+)?";
    private static final String WATTS = "(?<![a-z])([munpµμ]?w|watts?|linear)(?![a-z])";
    private static final String NUMBER = "([-+−]?\\d(?:[\\d.,']*\\d)?(?:e[-+]?\\d+)?)";

    private static final Pattern FREQUENCY_UNIT = pattern(HERTZ);
    private static final Pattern LEVEL_UNIT = pattern(DECIBELS + "|" + WATTS);
    private static final Pattern UNIT = pattern("[(\\[]?(" + HERTZ + "|" + DECIBELS + "|" + WATTS + "|m?s|-|)[)\\]]?");
    private static final Pattern QUANTITY = pattern(NUMBER + "\\h*(" + HERTZ + "|" + DECIBELS + ")?");
    private static final Pattern HEADING =
            pattern("(?:x|f_?|[a-z_ (]*(?=.*hz))" + NUMBER + "[ _(]*(" + HERTZ + ")?\\)?");
    private static final Pattern SETTING =
            pattern("(?:start|first|stop|last|cent)\\D*" + NUMBER + "[\\h,;\"]*" + HERTZ);

    /** In kHz this would be 10 GHz, so a bare frequency from here up is in Hz. */
    private static final double SURELY_HZ = 1e7;

    TableUnits {
        if (!Stream.of(given.split("[, ]+")).allMatch(TableUnits::isUnit)) {
            throw Require.refusal("units", given, "Hz, kHz, MHz, GHz or s, and dB, dBm or mW, such as MHz,dBm");
        }
    }

    /** As {@link Numbers#parse}, also with a unit after it or marks between its thousands. */
    static double number(String cell) {
        double plain = Numbers.parse(cell);
        Matcher quantity = QUANTITY.matcher(plain == Numbers.TEXT ? cell : "");
        return quantity.matches() ? grouped(quantity.group(1)) : plain;
    }

    /** The number in a heading such as "868.1", "868.1 MHz" or R's "X868100000". It is not finite if there is none. */
    static double frequency(String heading) {
        Matcher parts = HEADING.matcher(heading);
        return parts.matches() ? grouped(parts.group(1)) : grouped(heading);
    }

    static boolean statesHertz(String text) {
        return FREQUENCY_UNIT.matcher(text).find();
    }

    static boolean isUnit(String cell) {
        return UNIT.matcher(cell).matches();
    }

    /** How many Hz the first unit of frequency in a text is. */
    static OptionalDouble hertzIn(String text) {
        Matcher unit = FREQUENCY_UNIT.matcher(text);
        return unit.find() ? OptionalDouble.of(hertz(unit.group(1))) : OptionalDouble.empty();
    }

    /**
     * How many Hz the unit of these numbers is, or nothing if they are only an index or a time.
     *
     * @param name what the table calls them, or ""
     */
    OptionalDouble hertz(String name, double[] numbers) {
        OptionalDouble stated = stated(name)
                .map(TableUnits::hertzIn)
                .flatMapToDouble(OptionalDouble::stream)
                .findFirst();
        double[] sorted = DoubleStream.of(numbers).sorted().toArray();
        double low = sorted[0];
        double high = sorted[sorted.length - 1];
        boolean index =
                (low == 0 || low == 1) && IntStream.range(0, sorted.length).allMatch(i -> sorted[i] == low + i);
        if (name.isEmpty()
                && (index || low > Hop.MAX_HZ || given.matches("(.*[, ])?m?s([, ].*)?"))
                && !statesHertz(given)) {
            return OptionalDouble.empty();
        } else if (stated.isPresent()) {
            return stated;
        }
        // A setting such as "Start: 863 MHz" gives the unit of the table's own 863.
        double[] scales = title.stream()
                .flatMap(line -> SETTING.matcher(line).results())
                .mapToDouble(setting -> grouped(setting.group(1)) * hertz(setting.group(2)))
                .flatMap(hz -> DoubleStream.of(1, 1e3, 1e6, 1e9)
                        .filter(scale -> hz > 0 && hz > 0.99 * low * scale && hz < 1.01 * high * scale))
                .distinct()
                .toArray();
        // Seconds since 1970 are as large as frequencies in Hz, but come closer together than bins do.
        boolean mayBeSeconds = name.isEmpty() && low > 1e9 && high - low < 1e3 * numbers.length;
        if (scales.length == 1) {
            return OptionalDouble.of(scales[0]);
        } else if (high >= SURELY_HZ && !mayBeSeconds) {
            return OptionalDouble.of(1);
        }
        throw ask(
                "the unit of its frequencies, " + Require.plain(low) + " to " + Require.plain(high)
                        + (name.isEmpty() ? ", or whether they are times (s)" : ""),
                "MHz");
    }

    /** Whether the levels are powers, and not dB. No power is negative, but a small sample of a waveform may be. */
    boolean linear(String name, double[] levels) {
        Optional<String> unit = stated(name)
                .flatMap(text -> LEVEL_UNIT.matcher(text).results())
                .map(found -> found.group().toLowerCase(Locale.ROOT))
                .findFirst();
        if (unit.isEmpty()
                && 4 * Arrays.stream(levels).filter(level -> level < -1).count() <= 3L * levels.length) {
            throw ask("whether its levels, such as " + Require.plain(levels[0]) + ", are in dB or linear (mW)", "dB");
        }
        return unit.filter(text -> !text.startsWith("db")).isPresent();
    }

    /** The texts that may name a unit, with the user's first. Of the title, only lines such as "x-Unit;Hz" do. */
    private Stream<String> stated(String name) {
        List<String> texts = new ArrayList<>(List.of(given, name));
        title.stream()
                .filter(line -> line.matches("(?i).*unit.*|\\W*freq\\w*\\W+\\w?hz.*"))
                .forEach(texts::add);
        return texts.stream();
    }

    private static BadInputException ask(String what, String example) {
        return new BadInputException("the table does not say " + what + "; say so with --units " + example
                + " or Spectrogram.read(file, \"" + example + "\"), or in its header");
    }

    private static double grouped(String number) {
        return Numbers.parse(number.replace(Numbers.thousandsMark(number), ""));
    }

    private static double hertz(String prefix) {
        return prefix.isEmpty() ? 1 : Math.pow(1e3, 1 + "kmg".indexOf(prefix.toLowerCase(Locale.ROOT)));
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
