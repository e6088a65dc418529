package fallow.measurement.sweep;

import fallow.input.BadInputException;
import fallow.measurement.file.Words;
import fallow.measurement.occupancy.Levels;
import fallow.measurement.text.Head;
import fallow.measurement.text.Line;
import fallow.measurement.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Where a table of levels starts and what each column is, told from its first lines. */
final class TableLayout {
    private static final Pattern LEVEL = named("^(?!snr).*((?<![a-z])dB|rss|level|power|pwr|ampl|magn|signal|psd)");
    private static final Pattern FREQUENCY = named("freq|hz|^f\\b");
    private static final Pattern CHANNEL = named("^ch(an(nel)?)?$");
    private static final Pattern LABEL =
            named("time|date|sec|index|^(t|ms|n|id|idx|row|slot|scan|sweep|sample)\\b(?!.*\\d)");

    /** The last rows show the table's shape, however long its title is. Most of them are whole. */
    private static final int TAIL_ROWS = 5;

    private static final int NAMED_COLUMNS = 4;

    final char separator;
    final boolean quoted;
    final long firstLine;

    /** The row that names the columns, or an empty one. */
    final List<String> header;

    /** The columns of levels. */
    final int[] levels;

    /** Whether the header gives their frequencies. */
    final boolean wide;

    private final List<List<String>> body;
    private final int width;

    private TableLayout(char separator, List<Line> lines, List<String> comments) {
        this.separator = separator;
        List<List<String>> rows =
                lines.stream().map(line -> line.cells(separator)).toList();
        List<List<String>> tail = rows.subList(Math.max(rows.size() / 2, rows.size() - TAIL_ROWS), rows.size());
        this.width = tail.stream().mapToInt(TableLayout::filled).max().orElseThrow();
        Predicate<List<String>> isData = likeRows(tail);
        int first = firstFrom(0, rows, isData);
        // A header of frequencies may look like data, and NumPy writes it as a comment.
        List<List<String>> above = new ArrayList<>();
        comments.forEach(text -> above.add(new Line(0, text).cells(separator)));
        above.addAll(rows.subList(0, Math.min(rows.size() - 1, first + 1)));
        int top = above.size() - 1;
        while (top >= 0 && frequencies(above.get(top), tail).length == 0) {
            top--;
        }
        this.wide = top >= 0;
        first = wide ? firstFrom(Math.max(0, top + 1 - comments.size()), rows, isData) : first;
        this.firstLine = lines.get(Math.min(first, rows.size() - 1)).number();
        this.quoted = lines.stream().skip(first).anyMatch(Line::hasQuotes);
        this.body = rows.subList(first, rows.size());
        this.header = wide
                ? aligned(above.get(top))
                : names(above.subList(0, Math.min(above.size(), comments.size() + first)));
        this.levels = wide ? frequencies(above.get(top), tail) : levelColumns();
    }

    /** Empty if the file is something else, such as a trace of 0s and 1s. */
    static Optional<TableLayout> of(Head head, List<String> comments) {
        // A lone column with decimal commas would split into a level and a positive number.
        boolean decimals = head.separator() == ','
                && head.lines().stream()
                        .skip(head.lines().size() / 2)
                        .allMatch(line -> line.text().matches("\"?-\\d+(,\\d+)?\"?"))
                && head.lines().stream().noneMatch(line -> line.text().matches("[^-\\d].*,.*[a-zA-Z].*"));
        return Optional.of(new TableLayout(decimals ? ';' : head.separator(), head.lines(), comments))
                .filter(layout -> layout.values(layout.levels).length > 0 && !layout.holdsStates(layout.levels));
    }

    /** The column that gives each row's frequency or channel, or that counts up and so may do that, or −1. */
    int key() {
        if (wide) {
            return -1;
        }
        int[] named = columns(at -> isNumeric(at) && (is(FREQUENCY, at) || is(CHANNEL, at)) && !isLevel(at));
        int[] unnamed = columns(at -> at == levels[0] - 1 && !is(LABEL, at) && counts(at));
        return named.length > 0 ? named[0] : unnamed.length > 0 ? unnamed[0] : -1;
    }

    boolean namesFrequencies(int column) {
        return is(FREQUENCY, column);
    }

    boolean numbersChannels(int column) {
        return is(CHANNEL, column);
    }

    /** The columns that hold an index, a date or a time in every row. */
    int[] counters() {
        return columns(at -> !isLevel(at) && most(cells(body, at), TableLayout::startsWithDigit));
    }

    /** The first few columns that are not read although their numbers are negative, as levels are. */
    int[] passedOver(int[] read) {
        return IntStream.of(columns(at -> Arrays.binarySearch(read, at) < 0 && median(values(at)) < 0))
                .limit(NAMED_COLUMNS)
                .toArray();
    }

    /** Refuses columns side by side that may be different things, such as a level and a temperature. */
    void requireAlike() {
        List<String> names =
                IntStream.of(levels).mapToObj(at -> cell(header, at)).toList();
        long sorts = names.stream().map(TableLayout::shape).distinct().count();
        if (!wide && sorts > 1) {
            throw new BadInputException("its levels may be any of "
                    + names.stream().limit(NAMED_COLUMNS).map(Words::quote).collect(Collectors.joining(", "))
                    + "; keep one of them, or head each with its frequency");
        }
    }

    /** The finite values of some columns in the first rows. */
    double[] values(int... columns) {
        return values(body, columns);
    }

    String firstCell(int column) {
        return cell(body.get(0), column);
    }

    /** In characters. A last one that is shorter still, and has no line end, was cut. */
    int shortestLevel() {
        List<List<String>> whole = body.subList(0, body.size() - 1);
        return IntStream.of(levels)
                .flatMap(at -> cells(whole, at).stream().mapToInt(String::length))
                .min()
                .orElse(0);
    }

    int width() {
        return width;
    }

    /** Tells rows of data from titles. A damaged row is data too, so that it is refused and not passed over. */
    private Predicate<List<String>> likeRows(List<List<String>> tail) {
        int[] numeric = columns(at -> most(cells(tail, at), cell -> Double.isFinite(TableUnits.number(cell))));
        int lead = numeric.length == 0 ? 0 : numeric[0];
        if (!most(cells(tail, 0), TableLayout::startsWithDigit)) {
            return row -> row.size() > lead
                    && TableUnits.number(row.get(lead)) != Numbers.TEXT
                    && !row.get(lead).isEmpty();
        }
        List<String> shapes = cells(tail, 0).stream().map(TableLayout::shape).toList();
        return row -> startsWithDigit(cell(row, 0))
                && (Double.isFinite(TableUnits.number(cell(row, lead))) || shapes.contains(shape(row.get(0))));
    }

    private int[] levelColumns() {
        int[] possible = columns(at -> isNumeric(at)
                && (is(LEVEL, at) || !(is(LABEL, at) || is(FREQUENCY, at) || is(CHANNEL, at) || counts(at)))
                && !holdsStates(at));
        int[] named = IntStream.of(possible).filter(at -> is(LEVEL, at)).toArray();
        boolean trace = columns(at -> isNumeric(at) && holdsStates(at) && (at > 0 || !counts(at))).length > 0;
        boolean large = IntStream.of(possible).anyMatch(at -> Math.abs(median(values(at))) > Levels.LIMIT);
        return named.length > 0 ? named : trace || large ? new int[0] : possible;
    }

    /** The columns that a row heads with frequencies: numbers side by side that are unlike the levels below them. */
    private int[] frequencies(List<String> unaligned, List<List<String>> tail) {
        List<String> row = aligned(unaligned);
        int end = row.size();
        while (end > 0 && !Double.isFinite(TableUnits.frequency(row.get(end - 1)))) {
            end--;
        }
        int first = end;
        while (first > 0 && Double.isFinite(TableUnits.frequency(row.get(first - 1)))) {
            first--;
        }
        int[] run = IntStream.range(first, end).toArray();
        double[] stated = IntStream.of(run)
                .mapToDouble(at -> TableUnits.frequency(row.get(at)))
                .toArray();
        double[] below = values(tail, run);
        boolean levelsBelow = below.length > 0
                && cells(tail, first).stream().noneMatch(TableUnits::statesHertz)
                && IntStream.of(run).noneMatch(at -> Math.abs(median(values(tail, at))) > Levels.LIMIT);
        if (!levelsBelow || 2 * run.length < width - first) {
            return new int[0];
        }
        boolean ordered =
                IntStream.range(1, run.length).allMatch(i -> (stated[i] - stated[i - 1]) * (stated[1] - stated[0]) > 0);
        double lowest = Arrays.stream(stated).min().orElseThrow();
        long large = Arrays.stream(stated)
                .filter(value -> Math.abs(value) > Levels.LIMIT)
                .count();
        boolean unlike = large > 1 || (run.length > 1 && ordered && lowest >= 0 && lowest > median(below));
        return unlike || TableUnits.statesHertz(row.get(first)) ? run : new int[0];
    }

    /** R leaves out the name of the index, and a date with its time may be two cells with one name. */
    private List<String> aligned(List<String> row) {
        List<String> padded = new ArrayList<>(row.subList(0, filled(row)));
        if (row.size() == width - 1 && width > 2) {
            padded.add(0, "");
        }
        return padded;
    }

    /** The row just above the data if it names each column. If that has only units, they join the names above it. */
    private List<String> names(List<List<String>> above) {
        List<String> last = above.isEmpty() ? List.of() : above.get(above.size() - 1);
        if (last.isEmpty() || !last.stream().allMatch(TableUnits::isUnit)) {
            return filled(last) == width && last.stream().noneMatch(TableLayout::startsWithDigit) ? last : List.of();
        }
        List<String> names = names(above.subList(0, above.size() - 1));
        return IntStream.range(0, width)
                .mapToObj(at -> (cell(names, at) + " " + cell(last, at)).strip())
                .toList();
    }

    /** Whether a column mostly rises, as an index, a time or the frequencies of a sweep do. Levels fall as often. */
    private boolean counts(int column) {
        double[] values = values(column);
        long rises = IntStream.range(1, values.length)
                .filter(i -> values[i] > values[i - 1])
                .count();
        long falls = IntStream.range(1, values.length)
                .filter(i -> values[i] < values[i - 1])
                .count();
        return column < width - 1 && median(values) >= 0 && Math.max(rises, falls) > 2 * Math.min(rises, falls);
    }

    private boolean holdsStates(int... columns) {
        List<String> cells = IntStream.of(columns)
                .boxed()
                .flatMap(at -> cells(body, at).stream())
                .toList();
        return most(
                cells,
                cell -> Numbers.parse(cell) == 0
                        || Numbers.parse(cell) == 1
                        || cell.equalsIgnoreCase("true")
                        || cell.equalsIgnoreCase("false"));
    }

    private boolean isNumeric(int column) {
        return most(cells(body, column), cell -> Double.isFinite(TableUnits.number(cell)));
    }

    private boolean isLevel(int column) {
        return Arrays.binarySearch(levels, column) >= 0;
    }

    private boolean is(Pattern name, int column) {
        return name.matcher(cell(header, column)).find();
    }

    private int[] columns(IntPredicate wanted) {
        return IntStream.range(0, width).filter(wanted).toArray();
    }

    private static double[] values(List<List<String>> rows, int... columns) {
        return rows.stream()
                .flatMapToDouble(row -> IntStream.of(columns).mapToDouble(at -> TableUnits.number(cell(row, at))))
                .filter(Double::isFinite)
                .toArray();
    }

    /** Those that are not missing. */
    private static List<String> cells(List<List<String>> rows, int column) {
        return rows.stream()
                .map(row -> cell(row, column))
                .filter(cell -> !Double.isNaN(Numbers.parse(cell)))
                .toList();
    }

    private static int firstFrom(int from, List<List<String>> rows, Predicate<List<String>> wanted) {
        return IntStream.range(from, rows.size())
                .filter(row -> wanted.test(rows.get(row)))
                .findFirst()
                .orElse(rows.size());
    }

    private static boolean most(List<String> cells, Predicate<String> test) {
        return 2 * cells.stream().filter(test).count() > cells.size();
    }

    private static double median(double[] values) {
        return Arrays.stream(values)
                .sorted()
                .skip(values.length / 2)
                .findFirst()
                .orElse(Double.NaN);
    }

    private static int filled(List<String> row) {
        int filled = row.size();
        while (filled > 0 && row.get(filled - 1).isEmpty()) {
            filled--;
        }
        return filled;
    }

    static String cell(List<String> row, int column) {
        return column < row.size() ? row.get(column) : "";
    }

    private static boolean startsWithDigit(String cell) {
        return !cell.isEmpty() && Character.isDigit(cell.charAt(0));
    }

    private static String shape(String cell) {
        return cell.replaceAll("\\d+", "0");
    }

    private static Pattern named(String words) {
        return Pattern.compile(words, Pattern.CASE_INSENSITIVE);
    }
}
