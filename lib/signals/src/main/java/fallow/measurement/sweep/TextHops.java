package fallow.measurement.sweep;

import fallow.input.BadInputException;
import fallow.measurement.file.Words;
import fallow.measurement.occupancy.Levels;
import fallow.measurement.text.Lines;
import fallow.measurement.text.Numbers;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lines of rtl_power, hackrf_sweep and soapy_power: {@code date, time, hz_low, hz_high, step, samples, dB...}. */
final class TextHops extends HopReader {
    private final SweepLayout layout;
    private final Lines lines;
    private final Cells cells = new Cells();
    private final Map<Tuning, Known> known = new HashMap<>();
    private Known last = new Known(new Tuning(0, 1, 1));
    private byte[] time = {};
    private boolean linesAreTimed;
    private int levelsInLastLine;

    /** A tuning that has been met, and the one that followed it. Every sweep repeats them, so they are compared, not parsed. */
    private static final class Known {
        final Tuning tuning;
        final int claimedBins;
        byte[] text = {};

        @Nullable
        Known next;

        Tuning.@Nullable Placement placement;

        Known(Tuning tuning) {
            this.tuning = tuning;
            this.claimedBins = tuning.claimedBins();
        }
    }

    TextHops(InputStream input, SweepLayout layout) {
        this.layout = layout;
        this.extreme = false;
        this.lines = new Lines(input);
        if (layout.firstLine() > 2) {
            notes.add("The data start on line " + layout.firstLine() + ".");
        }
    }

    @Override
    boolean next() throws IOException {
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
            return cutShort("Line " + number);
        }
    }

    @Override
    String time() {
        int columns = layout.timeColumns();
        return Words.printable(String.join(
                " ",
                lines.line(Cells.MAX_TEXT_BYTES).cells(layout.separator()).stream()
                        .limit(columns)
                        .skip(Math.max(0, columns - 2))
                        .toList()));
    }

    @Override
    String place() {
        return "line " + lines.number();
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
        cells.reset(lines, layout.separator(), layout.quoted());
        if (!cells.skip(time, layout.timeColumns())) {
            parseTime();
        }
        if (last.next == null || !cells.skip(last.next.text, SweepLayout.FIELDS - 1)) {
            last.next = parseTuning();
        }
        last = last.next;
        double samples = parseField("samples");
        int count = parseLevels();
        if (last.placement == null) {
            last.placement = last.tuning.place(samples, values, count);
        }
        Tuning.Placement placement = last.placement;
        int needed = placement.skipped() + placement.hop().bins();
        if (cells.column() - layout.timeColumns() - SweepLayout.FIELDS < needed) {
            throw new BadInputException(
                    "it has " + count + " levels, but (hz_high - hz_low) / step is " + last.claimedBins);
        } else if (!lines.terminated() && count <= needed && endsEarly(needed)) {
            throw new BadInputException("it is cut short");
        }
        System.arraycopy(values, placement.skipped(), values, 0, placement.hop().bins());
        hop = placement.hop();
        levelsInLastLine = count;
    }

    private void parseTime() {
        int start = cells.position();
        boolean timed = false;
        for (int column = 0; column < layout.timeColumns(); column++) {
            requireCell();
            timed |= cells.startsWithDigit();
        }
        if (linesAreTimed && !timed) {
            throw new BadInputException("it has no date or time, as the lines above have; remove a row of totals");
        }
        linesAreTimed = timed;
        time = cells.passedSince(start);
    }

    private Known parseTuning() {
        int start = cells.position();
        var tuning = new Tuning(parseField("hz_low"), parseField("hz_high"), parseField("the step"));
        if (known.size() > Sweeps.MAX_HOPS) {
            known.clear();
        }
        Known found = known.computeIfAbsent(tuning, Known::new);
        found.text = cells.passedSince(start);
        return found;
    }

    private double parseField(String name) {
        requireCell();
        String mark = layout.thousandsMark();
        double value =
                mark.isEmpty() ? cells.number() : Numbers.parse(cells.text().replace(mark, ""));
        if (!Double.isFinite(value)) {
            throw notANumber(name, "a number");
        }
        return value;
    }

    private void requireCell() {
        if (!cells.next()) {
            throw new BadInputException("it has " + cells.column()
                    + " cells; a sweep line has date, time, hz_low, hz_high, step, samples and levels");
        }
    }

    /** How many levels the line has. Empty cells and remarks after them are a spreadsheet's. */
    private int parseLevels() {
        int room = Math.min(Tuning.mostLevels(last.claimedBins), lines.end() - lines.start());
        values = values.length < room ? new float[room] : values;
        int filled = cells.usualLevels(values, 0, room);
        int count = filled;
        while (cells.next()) {
            double value = cells.number();
            if (value == Numbers.TEXT && filled < last.claimedBins) {
                throw notANumber("column " + cells.column(), "a level in dB, or nan");
            } else if (filled < room) {
                values[filled++] = value == Numbers.TEXT ? Float.NaN : (float) value;
                extreme |= Math.abs(value) >= Levels.LIMIT && value != Numbers.TEXT;
                int before = filled;
                boolean isLevel = value != Numbers.TEXT && !cells.empty();
                filled = cells.usualLevels(values, filled, room);
                count = isLevel || filled > before ? filled : count;
            } else if (!cells.empty()) {
                throw new BadInputException("it has more levels than (hz_high - hz_low) / step, " + last.claimedBins);
            }
        }
        return count;
    }

    /** Whether a line with no line end stops within its last bin, as "-2" for "-27.35" or "" for "nan". */
    private boolean endsEarly(int needed) {
        List<String> texts = lines.line().cells(layout.separator());
        int[] decimals = texts.stream()
                .skip(layout.timeColumns() + SweepLayout.FIELDS)
                .mapToInt(text -> Double.isNaN(Numbers.parse(text)) && !text.isEmpty()
                        ? 2
                        : Math.min(2, text.replaceFirst("^[^.,]*[.,]?", "").length()))
                .toArray();
        if (decimals.length != needed) {
            return false;
        }
        int usual = Arrays.stream(decimals, 0, needed - 1).min().orElse(0);
        return decimals[needed - 1] < usual || (needed < levelsInLastLine && usual == 0);
    }

    private BadInputException notANumber(String place, String allowed) {
        return new BadInputException(place + " is " + Words.quote(cells.text()) + "; it must be " + allowed);
    }
}
