package fallow.measurement.sweep;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.file.Words;
import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Hop;
import fallow.measurement.occupancy.Slots;
import fallow.measurement.text.Head;
import fallow.measurement.text.Lines;
import fallow.measurement.text.Numbers;
import fallow.radio.Decibels;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A table of levels from any tool. Either a row is a sweep, with a column for each frequency or only one, or a row is
 * one frequency and its level, and a sweep ends when a frequency repeats.
 */
final class LevelTable implements Slots {
    /** No receiver measures a level this far from 0 dB. Loggers write −999 where they have none. */
    private static final double MAX_DB = 500;

    /** Just under what {@link Head} keeps of a line. */
    private static final int MAX_ROW_CHARACTERS = 2_000_000;

    private static final int TITLE_LINES = 400;

    private final Path file;
    private final TableLayout layout;
    private final List<String> notes = new ArrayList<>();
    private final boolean linear;

    /** The column with each row's frequency, or −1 if a row is a sweep. */
    private final int key;

    /** The frequencies as the table writes them, from the lowest up. */
    private final double[] written;

    /** For each column, which bin it holds, or −1. With a key, the level's column has 0. */
    private final int[] binOfColumn;

    private final Grid grid;

    private LevelTable(Path file, TableLayout layout, TableUnits units, Lines lines) throws IOException {
        this.file = file;
        this.layout = layout;
        int candidate = layout.key();
        String name = candidate >= 0 && layout.namesFrequencies(candidate) ? layout.header.get(candidate) : "";
        double[] stated = layout.wide ? headings() : candidate < 0 ? new double[0] : firstSweep(lines, candidate);
        boolean channels = candidate >= 0 && layout.numbersChannels(candidate);
        OptionalDouble hertz = stated.length == 0 || channels
                ? OptionalDouble.empty()
                : units.hertz(layout.wide ? wideName(stated) : name + unitsBeside(candidate), stated);
        this.key = hertz.isPresent() || channels ? candidate : -1;
        if (key < 0) {
            layout.requireAlike();
        }
        int[] columns = key < 0 ? layout.levels : new int[] {layout.levels[0]};
        double[] frequencies = hertz.isPresent() || channels
                ? stated
                : IntStream.range(0, columns.length).asDoubleStream().toArray();
        this.written = DoubleStream.of(frequencies).sorted().toArray();
        this.binOfColumn = new int[Math.max(key, columns[columns.length - 1]) + 1];
        Arrays.fill(binOfColumn, -1);
        for (int i = 0; i < columns.length; i++) {
            binOfColumn[columns[i]] = key < 0 ? Arrays.binarySearch(written, frequencies[i]) : 0;
        }
        this.grid = gridOf(DoubleStream.of(written)
                .map(value -> toHertz(value, hertz.orElse(1)))
                .toArray());
        this.linear = units.linear(
                (layout.wide ? String.join(" ", layout.header) : TableLayout.cell(layout.header, columns[0]))
                        + unitsBeside(columns[0]),
                layout.values(columns));
        if (layout.firstLine > 2) {
            notes.add("The data start on line " + layout.firstLine + ".");
        }
        if (hertz.isEmpty()) {
            notes.add("The table has no frequencies, so a channel's number stands for its frequency in Hz.");
        }
        for (int column : layout.passedOver(columns)) {
            String heading = TableLayout.cell(layout.header, column);
            if (layout.wide && (Numbers.parse(heading) != Numbers.TEXT || heading.matches(".*\\p{Nd}.*"))) {
                throw new BadInputException("column " + (column + 1) + " holds levels, but its heading, "
                        + Words.quote(heading) + ", is not one of a row of frequencies");
            }
            notes.add("Column " + (column + 1) + " is not read as levels.");
        }
        if (linear) {
            notes.add("The levels are linear powers, and were converted to dB.");
        }
    }

    static Optional<TableLayout> layoutOf(Path file) {
        Head head = Head.of(file);
        Optional<TableLayout> layout =
                TableLayout.of(head, top(file, head.lines().get(0).number()));
        if (layout.isPresent()
                && head.lines().stream().anyMatch(line -> line.text().length() > MAX_ROW_CHARACTERS)) {
            throw new BadInputException("a row is longer than the limit of " + MAX_ROW_CHARACTERS
                            + " characters; save a row for each frequency and its level")
                    .within(file);
        }
        return layout;
    }

    static LevelTable open(Path file, String units) {
        TableLayout layout = layoutOf(file).orElseThrow();
        List<String> title = top(file, layout.firstLine);
        return Source.peek(file, input -> new LevelTable(file, layout, new TableUnits(units, title), new Lines(input)));
    }

    @Override
    public List<Path> files() {
        return List.of(file);
    }

    @Override
    public Grid grid() {
        return grid;
    }

    /** An analyser has no spike, and its user centres it on a station. */
    @Override
    public boolean tuned() {
        return false;
    }

    @Override
    public Reading read(Consumer<float[]> slots) {
        return Source.stream(file, input -> new Pass(input, slots).run());
    }

    /** The lines before one, with comments but without their marks. */
    private static List<String> top(Path file, long endLine) {
        return Source.peek(file, input -> {
            List<String> texts = new ArrayList<>();
            for (var lines = new Lines(input); lines.next() && lines.number() < Math.min(endLine, TITLE_LINES); ) {
                texts.add(lines.line().text().replaceFirst("^[#!%] *", ""));
            }
            return texts;
        });
    }

    /** The header's frequencies, all in the unit of the first. */
    private double[] headings() {
        double unitHz = TableUnits.hertzIn(layout.header.get(layout.levels[0])).orElse(Double.NaN);
        return IntStream.of(layout.levels)
                .mapToObj(layout.header::get)
                .mapToDouble(heading -> TableUnits.frequency(heading)
                        * (Double.isNaN(unitHz)
                                ? 1
                                : TableUnits.hertzIn(heading).orElse(unitHz) / unitHz))
                .toArray();
    }

    /** Numbers from 0 or 1 are those of columns, as pandas writes them. Any others are meant as frequencies. */
    private String wideName(double[] stated) {
        boolean numbered =
                IntStream.range(0, stated.length).allMatch(i -> stated[i] == stated[0] + i) && stated[0] <= 1;
        String name = layout.header.get(layout.levels[0]) + " "
                + String.join(" ", layout.header.subList(0, layout.levels[0]));
        return numbered && !TableUnits.statesHertz(name) ? "" : name;
    }

    private String unitsBeside(int column) {
        return layout.firstCell(column).replaceAll("^[-+−\\d.,eE ]*", "");
    }

    /** The frequencies in a column, until one repeats. */
    private double[] firstSweep(Lines lines, int column) throws IOException {
        Set<Double> met = new LinkedHashSet<>();
        while (met.size() <= Hop.MAX_BINS && nextRow(lines)) {
            double value = TableUnits.number(TableLayout.cell(lines.line().cells(layout.separator), column));
            if (Double.isFinite(value) && !met.add(value)) {
                break;
            }
        }
        return met.stream().mapToDouble(value -> value).toArray();
    }

    private boolean nextRow(Lines lines) throws IOException {
        while (lines.next()) {
            if (lines.number() >= layout.firstLine && !lines.blank()) {
                return true;
            }
        }
        return false;
    }

    private static double toHertz(double value, double unitHz) {
        return BigDecimal.valueOf(value).multiply(BigDecimal.valueOf(unitHz)).doubleValue();
    }

    /** One hop if the bins are evenly spaced but for rounding. Otherwise each reaches halfway to its nearest neighbour. */
    private static Grid gridOf(double[] hz) {
        int bins = Require.between("the number of frequencies", hz.length, 1, Hop.MAX_BINS);
        Require.between("the lowest frequency in Hz", hz[0], -Hop.MAX_HZ, Hop.MAX_HZ);
        Require.between("the highest frequency in Hz", hz[bins - 1], -Hop.MAX_HZ, Hop.MAX_HZ);
        double[] gapsHz = IntStream.range(1, bins)
                .mapToDouble(bin -> hz[bin] - hz[bin - 1])
                .toArray();
        for (int bin = 1; bin < bins; bin++) {
            if (gapsHz[bin - 1] < 16 * Math.ulp(Math.abs(hz[bin]) + 1)) {
                throw new BadInputException("two columns have the frequency " + Words.frequency(hz[bin])
                        + "; write the header with more digits, or remove one");
            }
        }
        double stepHz = bins == 1 ? 1 : (hz[bins - 1] - hz[0]) / (bins - 1);
        if (IntStream.range(0, bins).allMatch(bin -> Math.abs(hz[bin] - hz[0] - bin * stepHz) < stepHz / 4)) {
            return new Grid(List.of(new Hop(hz[0], hz[0] + bins * stepHz, bins, 0)));
        }
        return new Grid(IntStream.range(0, bins)
                .mapToObj(bin -> {
                    double halfHz = Math.min(gapsHz[Math.max(0, bin - 1)], gapsHz[Math.min(bins - 2, bin)]) / 2;
                    return new Hop(hz[bin] - halfHz, hz[bin] + halfHz, 1, 0.5);
                })
                .toList());
    }

    private final class Pass {
        private final Lines lines;
        private final Consumer<float[]> slots;
        private final Cells cells = new Cells();
        private final SweepClock clock = new SweepClock();
        private final List<String> found = new ArrayList<>(notes);
        private final BitSet counters = new BitSet();
        private final float[] sweep = new float[written.length];
        private final float[] row = key < 0 ? sweep : new float[1];
        private final BitSet seen = new BitSet();
        private int bin;
        private long sweeps;
        private long rows;

        Pass(InputStream input, Consumer<float[]> slots) {
            this.lines = new Lines(input);
            this.slots = slots;
            IntStream.of(layout.counters()).forEach(counters::set);
            Arrays.fill(sweep, Float.NaN);
        }

        Reading run() throws IOException {
            while (nextRow(lines)) {
                long number = lines.number();
                try {
                    parse();
                    place();
                } catch (BadInputException fault) {
                    // Joined files repeat their header. The last line may be cut, or a footer such as END.
                    boolean cut = !lines.terminated() || cells.column() <= 1;
                    if (lines.line().cells(layout.separator).equals(layout.header)) {
                        continue;
                    } else if (rows == 0 || !cut || nextRow(lines)) {
                        throw fault.within("line " + number);
                    }
                    found.add("Line " + number + ", the last, is no whole row and was left out.");
                }
            }
            if (rows == 0) {
                throw new BadInputException("it has no rows of levels");
            } else if (seen.cardinality() == sweep.length || (sweeps == 0 && key >= 0)) {
                finishSweep();
            } else if (key >= 0) {
                found.add("The last sweep is partial, with " + seen.cardinality() + " of " + sweep.length
                        + " frequencies, and was left out.");
            }
            return new Reading(grid, clock.start(), clock.sweepSeconds(), found);
        }

        private void parse() {
            cells.reset(lines, layout.separator, layout.quoted);
            for (int column = 0; column < binOfColumn.length; column++) {
                if (!cells.next()) {
                    throw new BadInputException("it has " + column + " cells; the table has " + binOfColumn.length);
                } else if (column == key) {
                    bin = Arrays.binarySearch(written, number());
                    require(bin >= 0, "a frequency of the first sweep, with the rows in order of time");
                } else if (binOfColumn[column] >= 0) {
                    row[binOfColumn[column]] = level();
                } else if (counters.get(column)) {
                    require(cells.startsWithDigit() || cells.number() != Numbers.TEXT, "an index or a time, as above");
                }
            }
            if (!lines.terminated() && cells.atEnd() && cells.text().length() < layout.shortestLevel()) {
                throw new BadInputException("it is cut short");
            }
            while (cells.next()) {
                require(cells.column() <= layout.width() || cells.empty(), "empty, as the table ends before it");
            }
        }

        private float level() {
            double value = number();
            double db = !linear || value == Numbers.TEXT ? value : value == 0 ? Double.NaN : Decibels.fromLinear(value);
            require(
                    !(Math.abs(db) > MAX_DB || (linear && value < 0)),
                    linear ? "a power, or nan" : "a level in dB, or nan");
            return (float) db;
        }

        private double number() {
            double value = cells.number();
            return value == Numbers.TEXT ? TableUnits.number(cells.text()) : value;
        }

        private void require(boolean right, String allowed) {
            if (!right) {
                throw new BadInputException(
                        "column " + cells.column() + " is " + Words.quote(cells.text()) + "; it must be " + allowed);
            }
        }

        private void place() {
            rows++;
            if (key >= 0 && seen.get(bin)) {
                finishSweep();
            }
            if (seen.isEmpty() && clock.wantsMore()) {
                List<String> texts = lines.line(Cells.MAX_TEXT_BYTES).cells(layout.separator);
                clock.add(Words.printable(counters.stream()
                        .mapToObj(at -> TableLayout.cell(texts, at))
                        .filter(text -> TableUnits.number(text) == Numbers.TEXT)
                        .collect(Collectors.joining(" "))));
            }
            if (key < 0) {
                slots.accept(sweep);
            } else {
                sweep[bin] = row[0];
                seen.set(bin);
            }
        }

        private void finishSweep() {
            if (++sweeps * sweep.length > Sweeps.MAX_ABSENT_LEVELS + 10 * rows) {
                throw new BadInputException("most sweeps up to here lack most frequencies; sort the rows by time");
            }
            slots.accept(sweep);
            Arrays.fill(sweep, Float.NaN);
            seen.clear();
        }
    }
}
