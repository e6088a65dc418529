package fallow.measurement;

import fallow.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lines of rtl_power, hackrf_sweep and soapy_power: {@code date, time, hz_low, hz_high, step, samples, dB...}. */
final class TextHops implements Hop.Reader {
    private static final List<String> FIELDS = List.of("hz_low", "hz_high", "the step", "samples");

    /** rtl_power repeats its last bin, and writes up to two more when it crops. One more is left for rounding. */
    private static final int MAX_EXTRA_LEVELS = 4;

    /** The tools print the step to a hundredth of a hertz. */
    private static final double STEP_ERROR_HZ = 0.005;

    /**
     * @param timeColumns the columns before hz_low: two, unless a spreadsheet joined them or added an index
     * @param thousandsMark what a spreadsheet put between the thousands of the frequencies, or ""
     */
    record Layout(char separator, int timeColumns, String thousandsMark, long firstLine) {
        static Optional<Layout> of(Head head) {
            for (Head.Line line : head.lines()) {
                List<String> texts = head.cells(line).texts(8);
                String mark = texts.stream()
                        .map(Numbers::thousandsMark)
                        .max(Comparator.naturalOrder())
                        .orElse("");
                double[] values = texts.stream()
                        .mapToDouble(text -> Numbers.parse(text.replace(mark, "")))
                        .toArray();
                for (int at : new int[] {2, 1, 3}) {
                    if (at + FIELDS.size() < values.length && isHop(values[at], values[at + 1], values[at + 2])) {
                        return Optional.of(new Layout(head.separator(), at, mark, firstLike(head, line, at)));
                    }
                }
            }
            return Optional.empty();
        }

        /** Tells frequencies from a trace's index, time and first channel. */
        private static boolean isHop(double lowHz, double highHz, double stepHz) {
            return highHz >= 1000
                    && highHz <= IqRecording.MAX_HZ
                    && lowHz >= -IqRecording.MAX_HZ
                    && stepHz > 0
                    && stepHz < 2 * (highHz - lowHz)
                    && (stepHz != 1 || (lowHz >= 1e5 && highHz - lowHz <= 1 << 22));
        }

        /** A damaged line above the first good one is data too, and must not pass for a title. */
        private static long firstLike(Head head, Head.Line good, int at) {
            return head.lines().stream()
                    .filter(line -> head.cells(line).texts(at + FIELDS.size() + 1).stream()
                                    .skip(at)
                                    .filter(cell -> Double.isFinite(Numbers.parse(cell)))
                                    .count()
                            >= FIELDS.size())
                    .findFirst()
                    .orElse(good)
                    .number();
        }
    }

    /** A line's frequencies and the line that followed it. Every sweep repeats them, so they are compared, not parsed. */
    private static final class Tuning {
        final Hop hop;

        /** By how many bins the printed step may miscount. */
        final int doubt;

        byte[] text = {};

        @Nullable
        Tuning next;

        Tuning(Hop hop) {
            this.hop = hop;
            this.doubt = (int) Math.min(hop.bins() / 50.0, hop.bins() * STEP_ERROR_HZ / hop.stepHz() + 0.5);
        }
    }

    private final Layout layout;
    private final Lines lines;
    private final Cells cells;
    private final List<String> notes = new ArrayList<>();
    private final Map<Hop, Tuning> tunings = new HashMap<>();
    private Tuning tuning = new Tuning(new Hop(0, 0, 1, 0));
    private byte[] time = {};
    private float[] levels = {};
    private Hop hop = new Hop(0, 0, 0, 0);
    private int levelsInLastLine;
    private boolean linesAreTimed;

    TextHops(InputStream input, Layout layout) throws IOException {
        this.layout = layout;
        this.lines = new Lines(input);
        this.cells = new Cells(layout.separator());
        if (layout.firstLine() > 2) {
            notes.add("The data start on line " + layout.firstLine() + ".");
        }
    }

    @Override
    public boolean next() throws IOException {
        if (!nextLine()) {
            return false;
        }
        long number = lines.number();
        try {
            parse();
            return true;
        } catch (BadInputException fault) {
            // Only the last line can have been cut by Ctrl-C, and only if good ones came before it.
            boolean broken = !lines.terminated() || cells.atEnd();
            if (!broken || nextLine() || number == layout.firstLine()) {
                throw fault.within("line " + number);
            }
            notes.add("Line " + number + ", the last, is cut short and was left out.");
            return false;
        }
    }

    @Override
    public Hop hop() {
        return hop;
    }

    @Override
    public float[] levelsDb() {
        return levels;
    }

    @Override
    public String time() {
        List<String> time = cells.of(lines).texts(layout.timeColumns());
        return Cells.printable(String.join(" ", time.subList(Math.max(0, time.size() - 2), time.size())));
    }

    @Override
    public BadInputException fault(String cause) {
        return lines.fault(cause);
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    private boolean nextLine() throws IOException {
        while (lines.next()) {
            if (lines.number() >= layout.firstLine() && !lines.blank()) {
                return true;
            }
        }
        return false;
    }

    private void parse() {
        cells.of(lines);
        if (!cells.skip(time, layout.timeColumns())) {
            parseTime();
        }
        if (tuning.next == null || !cells.skip(tuning.next.text, FIELDS.size() - 1)) {
            tuning.next = parseTuning();
        }
        tuning = tuning.next;
        parseField(FIELDS.size() - 1);
        Hop claimed = tuning.hop;
        int bins = claimed.bins();
        int doubt = tuning.doubt;
        int count = parseLevels(bins + doubt);
        if (count < bins - doubt) {
            throw new BadInputException("it has " + count + " levels, but (hz_high - hz_low) / step is " + bins);
        } else if (!lines.terminated() && endsEarly(count, bins)) {
            throw new BadInputException("it is cut short");
        }
        levelsInLastLine = count;
        if (doubt == 0) {
            hop = claimed;
        } else {
            // The step is too coarsely printed to count this many bins, so the line itself must say.
            while (count > bins - doubt && Float.isNaN(levels[count - 1]) && cells.empty()) {
                count--;
            }
            bins = count % 2 == 1 && Float.compare(levels[count - 1], levels[count - 2]) == 0 ? count - 1 : count;
            hop = new Hop(claimed.lowHz(), claimed.highHz(), (claimed.highHz() - claimed.lowHz()) / bins, bins);
        }
    }

    private void parseTime() {
        boolean timed = false;
        for (int column = 0; column < layout.timeColumns(); column++) {
            requireCell();
            timed |= cells.startsWithDigit();
        }
        if (linesAreTimed && !timed) {
            throw new BadInputException("it has no date or time, as the lines above have; remove a row of totals");
        }
        linesAreTimed = timed;
        time = cells.passedSince(lines.start());
    }

    private Tuning parseTuning() {
        int start = cells.position();
        double lowHz = parseField(0);
        double highHz = parseField(1);
        double stepHz = parseField(2);
        if (tunings.size() > Sweeps.MAX_HOPS) {
            tunings.clear();
        }
        Tuning found =
                tunings.computeIfAbsent(new Hop(lowHz, highHz, stepHz, Hop.binsOf(lowHz, highHz, stepHz)), Tuning::new);
        found.text = cells.passedSince(start);
        return found;
    }

    private double parseField(int field) {
        requireCell();
        String mark = layout.thousandsMark();
        double value =
                mark.isEmpty() ? cells.number() : Numbers.parse(cells.text().replace(mark, ""));
        if (!Double.isFinite(value)) {
            throw notANumber(FIELDS.get(field), "a number");
        }
        return value;
    }

    private void requireCell() {
        if (!cells.next()) {
            throw new BadInputException("it has " + cells.column()
                    + " cells; a sweep line has date, time, hz_low, hz_high, step, samples and levels");
        }
    }

    /** How many levels the line has. Empty cells and remarks after its bins are a spreadsheet's. */
    private int parseLevels(int bins) {
        int room = Math.min(bins + MAX_EXTRA_LEVELS, lines.end() - lines.start());
        if (levels.length < room) {
            levels = new float[room];
        }
        int count = cells.plainNumbers(levels, 0, room);
        for (int start = cells.position(); cells.next(); start = cells.position()) {
            double level = cells.number();
            if (Double.isNaN(level)) {
                cells.learnMissing(start);
            }
            if (Math.abs(level) >= Levels.LIMIT && count < bins) {
                throw notANumber("column " + cells.column(), "a level in dB, or nan");
            } else if (count < room) {
                levels[count++] = Math.abs(level) < Levels.LIMIT ? (float) level : Float.NaN;
            } else if (!cells.empty()) {
                throw new BadInputException("it has more levels than (hz_high - hz_low) / step, " + tuning.hop.bins());
            }
            count = cells.plainNumbers(levels, count, room);
        }
        return count;
    }

    /** Whether a line with no line end stops within its last bin, as "-2" for "-27.35" or "" for "nan". */
    private boolean endsEarly(int count, int bins) {
        if (count > bins) {
            return false;
        }
        List<String> texts = cells.of(lines).texts(Integer.MAX_VALUE);
        int[] decimals = texts.stream()
                .skip(texts.size() - count)
                .mapToInt(text -> Double.isNaN(Numbers.parse(text)) && !text.isEmpty()
                        ? 2
                        : Math.min(2, text.replaceFirst("^[^.,]*[.,]?", "").length()))
                .toArray();
        int usual = Arrays.stream(decimals, 0, count - 1).min().orElse(0);
        return decimals[count - 1] < usual || (hop.bins() == bins && count < levelsInLastLine && usual == 0);
    }

    private BadInputException notANumber(String place, String allowed) {
        return new BadInputException(place + " is " + Cells.quote(cells.text()) + "; it must be " + allowed);
    }
}
