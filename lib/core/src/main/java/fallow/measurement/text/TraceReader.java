package fallow.measurement.text;

import fallow.input.BadInputException;
import fallow.measurement.file.Words;
import fallow.measurement.text.TraceLayout.Role;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** A cursor over the rows of an occupancy trace. */
public final class TraceReader {
    private final TraceLayout layout;
    private final Lines lines;
    private final List<String> notes;
    private final double[] row;
    private final boolean indexed;
    private boolean mayBeDecimals;

    public TraceReader(Head head, InputStream input) {
        this.layout = TraceLayout.of(head);
        this.lines = new Lines(input);
        this.notes = new ArrayList<>(layout.notes());
        this.row = new double[layout.channelNames().size()];
        this.indexed = layout.columns().get(0).role() != Role.CHANNEL;
        this.mayBeDecimals =
                layout.separator() == ',' && layout.columns().size() == 2 && row.length == 2 && !layout.named();
    }

    /** Whether a header of these names would be read back as one, with a channel under each name. */
    public static boolean readsAsNames(List<String> names) {
        return names.stream().noneMatch(name -> TraceLayout.isLabel(name) || TraceLayout.isState(name));
    }

    public List<String> channelNames() {
        return layout.channelNames();
    }

    public boolean next() throws IOException {
        while (lines.next()) {
            if (lines.number() < layout.firstLine() || lines.blank()) {
                continue;
            }
            if (parsePlain() || parse(cells())) {
                mayBeDecimals = mayBeDecimals && row[1] == 0;
                return true;
            } else if (lines.terminated()) {
                throw lines.fault("it has " + cells().size() + " cells; the table has "
                        + layout.columns().size());
            }
            notes.add("Line " + lines.number() + ", the last, is cut short and was left out.");
        }
        if (mayBeDecimals) {
            throw new BadInputException("every row is 0,0 or 1,0, which is two channels, or one with a decimal comma;"
                    + " name two in a header such as a,b, or save one without decimals");
        }
        return false;
    }

    /** Each channel's 0, 1, or NaN if it is missing. The array is used again. */
    public double[] row() {
        return row;
    }

    public List<String> notes() {
        return notes;
    }

    private List<String> cells() {
        return lines.line().cells(layout.separator());
    }

    /** Fills {@link #row} without making strings, if the line is as nearly all are: an index or none, and bare 0s and 1s. */
    private boolean parsePlain() {
        byte[] bytes = lines.bytes();
        int at = lines.start();
        int end = lines.end();
        if (indexed) {
            while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
                at++;
            }
            if (at == lines.start() || at == end || bytes[at++] != layout.separator()) {
                return false;
            }
        }
        if (layout.columns().size() != row.length + (indexed ? 1 : 0) || end - at != 2 * row.length - 1) {
            return false;
        }
        for (int channel = 0; channel < row.length; channel++, at += 2) {
            if ((bytes[at] | 1) != '1' || (at + 1 < end && bytes[at + 1] != layout.separator())) {
                return false;
            }
            row[channel] = bytes[at] - '0';
        }
        return true;
    }

    /** Fills {@link #row}, and tells whether the line has every channel. */
    private boolean parse(List<String> cells) {
        int columns = layout.columns().size();
        int channel = 0;
        for (int column = 0; column < cells.size(); column++) {
            String cell = cells.get(column);
            Role role = column < columns ? layout.columns().get(column).role() : Role.OTHER;
            if (column >= columns && !cell.isEmpty()) {
                throw fault(column, cell, "the table has only " + columns + " columns");
            } else if (role == Role.COUNTER
                    && !TraceLayout.startsWithDigit(cell)
                    && Numbers.parse(cell) == Numbers.TEXT) {
                throw fault(column, cell, "the other rows have an index or a time there");
            } else if (role == Role.CHANNEL) {
                double state = TraceLayout.state(cell);
                if (state != 0 && state != 1 && !Double.isNaN(state)) {
                    throw fault(column, cell, "it must be 0, 1 or empty");
                }
                row[channel++] = state;
            }
        }
        return channel == row.length;
    }

    private BadInputException fault(int column, String cell, String rule) {
        return lines.fault("column " + (column + 1) + " is " + Words.quote(cell) + "; " + rule);
    }
}
