package fallow.measurement.text;

import fallow.input.BadInputException;
import fallow.measurement.file.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a trace's data start, and what each column is. A column with a few wrong cells is still a channel, so that the
 * reader refuses those cells and never drops the channel.
 */
record TraceLayout(char separator, long firstLine, boolean named, List<Column> columns, List<String> notes) {
    /** A few more than an occupancy may have channels. */
    private static final int MAX_COLUMNS = (1 << 16) + 16;

    private static final int MAX_LABELS = 4;
    private static final Pattern LABEL_NAME = Pattern.compile(
            "(index|idx|id|row|slot|sweep|sample|step|t|time|time.?(slot|stamp|step)|date|date.?time|seconds|notes?"
                    + "|comments?|unnamed: 0)([ _]*[(\\[].*|_[mun]?s)?",
            Pattern.CASE_INSENSITIVE);

    enum Role {
        CHANNEL,
        /** An index or a time, which starts with a digit in every row. */
        COUNTER,
        OTHER
    }

    record Column(String name, Role role) {}

    static TraceLayout of(Head head) {
        List<List<String>> rows = head.lines().stream()
                .map(line ->
                        line.cells(head.separator()).stream().limit(MAX_COLUMNS).toList())
                .toList();
        // A first guess from rows that are surely data finds the header. Then all rows below it decide.
        List<Role> guess = roles(List.of(), lastRows(rows));
        int first = IntStream.range(0, rows.size())
                .filter(row -> isData(rows.get(row), guess))
                .findFirst()
                .orElseThrow(() -> noTrace(head, rows));
        List<String> header = header(rows.subList(0, first), guess);
        List<Role> roles = roles(header, rows.subList(first, rows.size()));
        long channels = roles.stream().filter(Role.CHANNEL::equals).count();
        // A table of other things may have a column of 1s by chance.
        if (channels == 0 || roles.size() - channels > Math.max(MAX_LABELS, channels)) {
            throw noTrace(head, rows);
        }
        List<Column> columns = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        int channel = 0;
        for (Role role : roles) {
            String name = Words.printable(cell(header, columns.size()));
            if (role == Role.CHANNEL) {
                name = name.isEmpty() ? "channel " + channel : name;
                channel++;
            } else if (!columns.isEmpty() && !isLabel(name)) {
                notes.add("Column " + (columns.size() + 1) + " is not read as a channel: it holds no 0s and 1s.");
            }
            columns.add(new Column(name, role));
        }
        if (first > 1) {
            notes.add("The data start on line " + head.lines().get(first).number() + ".");
        }
        return new TraceLayout(head.separator(), head.lines().get(first).number(), !header.isEmpty(), columns, notes);
    }

    /** 0, 1, NaN for missing, or anything else for a cell that is no state. */
    static double state(String cell) {
        if (cell.length() == 1 && startsWithDigit(cell)) {
            return cell.charAt(0) - '0';
        }
        return cell.equalsIgnoreCase("true") ? 1 : cell.equalsIgnoreCase("false") ? 0 : Numbers.parse(cell);
    }

    List<String> channelNames() {
        return columns.stream()
                .filter(column -> column.role() == Role.CHANNEL)
                .map(Column::name)
                .toList();
    }

    /** The later half of the rows from the first with a 0 or 1. */
    private static List<List<String>> lastRows(List<List<String>> rows) {
        int first = 0;
        while (first < rows.size() - 1 && rows.get(first).stream().noneMatch(TraceLayout::isBit)) {
            first++;
        }
        return rows.subList((first + rows.size()) / 2, rows.size());
    }

    private static List<Role> roles(List<String> header, List<List<String>> rows) {
        int usual = rows.stream().mapToInt(List::size).sorted().toArray()[(rows.size() - 1) / 2];
        int filled = rows.stream().mapToInt(TraceLayout::width).max().orElseThrow();
        // Empty columns at the end are a spreadsheet's padding, unless the header names them or there are no others.
        int width = Math.max(
                width(header), Math.min(usual, header.isEmpty() && filled <= 1 && counted(rows) ? usual : filled));
        List<Role> roles = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            int at = column;
            roles.add(role(
                    cell(header, at),
                    rows.stream()
                            .map(row -> cell(row, at))
                            .filter(cell -> !Double.isNaN(state(cell)))
                            .toList()));
        }
        return roles;
    }

    private static boolean counted(List<List<String>> rows) {
        return role("", rows.stream().map(row -> cell(row, 0)).toList()) != Role.CHANNEL;
    }

    private static Role role(String name, List<String> cells) {
        long bits = cells.stream().filter(TraceLayout::isBit).count();
        boolean noBits = bits == 0 && !cells.isEmpty();
        if (!(isLabel(name) || noBits || (bits < cells.size() && counts(cells)))) {
            return Role.CHANNEL;
        }
        long numbered = cells.stream().filter(TraceLayout::startsWithDigit).count();
        return numbered > 0 && numbered >= cells.size() - 1 && numbered * 2 > cells.size() ? Role.COUNTER : Role.OTHER;
    }

    /** Whether the numbers only rise or only fall, as an index or a time does, and too often for a channel. */
    private static boolean counts(List<String> cells) {
        double[] values = cells.stream()
                .mapToDouble(Numbers::parse)
                .filter(Double::isFinite)
                .toArray();
        int rises = 0;
        int falls = 0;
        for (int i = 1; i < values.length; i++) {
            rises += values[i] > values[i - 1] ? 1 : 0;
            falls += values[i] < values[i - 1] ? 1 : 0;
        }
        int steps = Math.max(rises, falls);
        boolean mostlyOther = 2 * cells.stream().filter(TraceLayout::isBit).count() <= cells.size();
        // Joined files start their index again, so a few steps may go the other way.
        return Math.min(rises, falls) <= steps / 4 && (steps == values.length - 1 || (steps >= 2 && mostlyOther));
    }

    private static boolean isData(List<String> row, List<Role> roles) {
        List<String> cells = channelCells(row, roles);
        long bits = cells.stream().filter(TraceLayout::isBit).count();
        long others = cells.stream().filter(cell -> !isState(cell)).count();
        boolean counted = IntStream.range(0, roles.size())
                .allMatch(column -> roles.get(column) != Role.COUNTER || startsWithDigit(cell(row, column)));
        if (cells.isEmpty() || bits < others) {
            return false;
        }
        // "0, 1" is a row of data if it has its index, and channel numbers otherwise.
        return isNumbering(cells) ? counted && others == 0 : counted || bits == cells.size();
    }

    /** Whether these are channel numbers, 0, 1, 2 or 1, 2, 3, as pandas writes above unnamed columns. */
    private static boolean isNumbering(List<String> cells) {
        double first = state(cells.get(0));
        return IntStream.range(0, cells.size()).allMatch(i -> state(cells.get(i)) == first + i);
    }

    /** The row above the data with the most different names. Titles, group names and units have fewer. */
    private static List<String> header(List<List<String>> above, List<Role> roles) {
        List<String> best = List.of();
        long most = 0;
        for (List<String> row : above) {
            List<String> names = channelCells(row, roles);
            long different =
                    names.stream().filter(name -> !name.isEmpty()).distinct().count();
            if (different >= most && !names.contains("") && row.size() >= roles.size()) {
                best = row;
                most = different;
            }
        }
        return best;
    }

    private static List<String> channelCells(List<String> row, List<Role> roles) {
        return IntStream.range(0, Math.min(row.size(), roles.size()))
                .filter(column -> roles.get(column) == Role.CHANNEL)
                .mapToObj(row::get)
                .toList();
    }

    private static BadInputException noTrace(Head head, List<List<String>> rows) {
        int shown = Math.min(1, rows.size() - 1);
        return new BadInputException("line " + head.lines().get(shown).number() + " is "
                + Words.quote(String.join(String.valueOf(head.separator()), rows.get(shown)))
                + "; a trace has rows of 0s and 1s. Spectrogram.read or fallow inspect --channels makes one of a table"
                + " of levels in dB, or of rows of date, time, hz_low, hz_high, step, samples and levels");
    }

    private static int width(List<String> row) {
        int width = row.size();
        while (width > 0 && row.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    private static String cell(List<String> row, int column) {
        return column < row.size() ? row.get(column) : "";
    }

    static boolean isLabel(String name) {
        return LABEL_NAME.matcher(name).matches();
    }

    private static boolean isBit(String cell) {
        double value = state(cell);
        return value == 0 || value == 1;
    }

    static boolean isState(String cell) {
        return isBit(cell) || Double.isNaN(state(cell));
    }

    static boolean startsWithDigit(String cell) {
        return !cell.isEmpty() && cell.charAt(0) >= '0' && cell.charAt(0) <= '9';
    }
}
