package fallow.plot.still;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** The labelled places along an axis, chosen so that no two labels touch. Upright labels read from the bottom up. */
record Ticks(List<Tick> all, boolean upright) {
    record Tick(double pixel, TextBlock label) {}

    private static final int MAX_LEVEL_LINES = 4;

    /** For the x axis. Names that do not fit side by side are turned upright, and wrapped to {@code depth} pixels. */
    static Ticks across(Ruler ruler, double size, double depth) {
        List<String> names = ruler.axis().categories();
        if (names.isEmpty()) {
            return numbers(ruler, size, ruler.pixels() / (6 * size), true);
        }
        double room = ruler.pixels() / ruler.span() - 0.4 * size;
        double widestWord = namedPlaces(ruler, size)
                .mapToDouble(i -> TextBlock.widestWord(names.get(i), size))
                .max()
                .orElse(0);
        if (widestWord <= room) {
            Ticks level = named(ruler, size, room, false);
            if (level.all.stream().allMatch(tick -> tick.label.lines().size() <= MAX_LEVEL_LINES)) {
                return level;
            }
        }
        if (names.size() > 12 && names.stream().allMatch(name -> name.matches("[-\\d.]{1,6}"))) {
            // Of many numbers, such as channels, some are enough.
            return named(ruler, size, depth, false).spaced(true);
        }
        Ticks shallow = named(ruler, size, Math.min(depth, Math.max(widestWord, depth / 2)), true);
        return shallow.spaced(true).equals(shallow)
                ? shallow
                : named(ruler, size, depth, true).spaced(true);
    }

    /** For the y axis or a colour bar. Names are wrapped to {@code depth} pixels. */
    static Ticks up(Ruler ruler, double size, double depth) {
        return ruler.axis().categories().isEmpty()
                ? numbers(ruler, size, ruler.pixels() / (3.2 * size), false)
                : named(ruler, size, depth, false).spaced(false);
    }

    double widest() {
        return all.stream().mapToDouble(tick -> tick.label.width()).max().orElse(0);
    }

    double tallest() {
        return all.stream().mapToDouble(tick -> tick.label.height()).max().orElse(0);
    }

    private static Ticks named(Ruler ruler, double size, double width, boolean upright) {
        List<String> names = ruler.axis().categories();
        return new Ticks(
                namedPlaces(ruler, size)
                        .mapToObj(i -> new Tick(ruler.pixel(i), TextBlock.wrapped(names.get(i), size, width)))
                        .toList(),
                upright);
    }

    /** The categories in view, less those that could not have a label even if it were one letter. */
    private static IntStream namedPlaces(Ruler ruler, double size) {
        double stride = Math.max(1, Math.ceil(size * ruler.span() / ruler.pixels()));
        return IntStream.range(0, ruler.axis().categories().size())
                .filter(i -> i % stride == 0 && ruler.shows(ruler.pixel(i)));
    }

    private static Ticks numbers(Ruler ruler, double size, double wanted, boolean across) {
        if (ruler.axis().time()) {
            return new Ticks(TimeTicks.of(ruler, size, wanted), false).spaced(across);
        }
        double[] values = ruler.axis().ticks();
        if (values.length == 0) {
            values = ruler.axis().log() ? logValues(ruler, wanted) : evenValues(ruler.least(), ruler.most(), wanted);
        }
        double[] shown = Arrays.stream(values)
                .filter(value -> ruler.shows(ruler.pixel(value)))
                .toArray();
        boolean extreme = Arrays.stream(shown)
                .map(Math::abs)
                .anyMatch(value ->
                        value >= 1e7 || (value > 0 && value < (ruler.axis().log() ? 1e-3 : 1e-4)));
        // Close values far from zero, such as frequencies in hertz, read better in full.
        boolean offset = !ruler.axis().log() && Math.abs(ruler.least()) > 100 * ruler.span() && ruler.span() > 1e-3;
        DoubleFunction<String> label = extreme && !offset ? Ticks::withPower : Ticks::plain;
        List<Tick> ticks = Arrays.stream(shown)
                .mapToObj(value -> new Tick(ruler.pixel(value), TextBlock.of(label.apply(value), size)))
                .sorted(Comparator.comparingDouble(Tick::pixel))
                .toList();
        return new Ticks(ticks, false).spaced(across);
    }

    /** Every tick, or every second, third and so on: the most that leave each label clear of the next. */
    private Ticks spaced(boolean across) {
        for (int stride = 1; ; stride++) {
            int step = stride;
            List<Tick> kept = IntStream.iterate(0, i -> i < all.size(), i -> i + step)
                    .mapToObj(all::get)
                    .toList();
            if (IntStream.range(1, kept.size()).allMatch(i -> areClear(kept.get(i - 1), kept.get(i), across))) {
                return new Ticks(kept, upright);
            }
        }
    }

    private boolean areClear(Tick one, Tick other, boolean across) {
        double needed = across && !upright
                ? (one.label.width() + other.label.width() + one.label.size()) / 2
                : 0.45 * (one.label.height() + other.label.height());
        return Math.abs(one.pixel - other.pixel) >= needed;
    }

    /** Steps of 1, 2 or 5 times a power of ten. */
    private static double[] evenValues(double least, double most, double wanted) {
        double count = Math.max(3, Math.min(8, wanted));
        double rough = most / count - least / count;
        if (!(rough > 0 && Double.isFinite(rough))) {
            return new double[0];
        }
        int exponent = (int) Math.floor(Math.log10(rough));
        double leading = rough / Math.pow(10, exponent);
        var step = BigDecimal.valueOf(leading < 1.5 ? 1 : leading < 3.2 ? 2 : leading < 7.5 ? 5 : 10, -exponent);
        long first = (long) Math.floor(least / step.doubleValue());
        return IntStream.rangeClosed(0, (int) (2 * count + 2))
                .mapToDouble(i -> step.multiply(BigDecimal.valueOf(first + i)).doubleValue())
                .toArray();
    }

    private static double[] logValues(Ruler ruler, double wanted) {
        double decades = ruler.span();
        if (decades < 0.8) {
            return evenValues(Math.pow(10, ruler.least()), Math.pow(10, ruler.most()), wanted);
        }
        int[] leading = decades < 2 || 3 * decades < wanted ? new int[] {1, 2, 5} : new int[] {1};
        int stride = (int) Math.max(1, Math.round(decades / Math.max(4, 1.5 * wanted)));
        List<Double> values = new ArrayList<>();
        for (int power = stride * (int) Math.floor(ruler.least() / stride); power <= ruler.most(); power += stride) {
            for (int digit : leading) {
                values.add(BigDecimal.valueOf(digit, -power).doubleValue());
            }
        }
        return values.stream().mapToDouble(value -> value).toArray();
    }

    private static String plain(double value) {
        return new DecimalFormat("#,##0.############", DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(value)
                .replace('-', '−');
    }

    private static String withPower(double value) {
        if (value == 0) {
            return "0";
        }
        BigDecimal exact = BigDecimal.valueOf(value);
        int exponent = exact.precision() - exact.scale() - 1;
        String digits = plain(exact.scaleByPowerOfTen(-exponent).doubleValue());
        return (digits + "×10").replaceFirst("^(−?)1×", "$1") + TextBlock.raised(exponent);
    }
}
