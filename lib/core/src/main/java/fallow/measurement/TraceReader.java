package fallow.measurement;

import fallow.input.BadInputException;
import fallow.measurement.Occupancy.One;
import fallow.measurement.Occupancy.State;
import fallow.measurement.TraceLayout.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Streams the rows of an occupancy trace. */
final class TraceReader {
    private final TraceLayout layout;
    private final Role[] roles;
    private final Cells cells;
    private final State[] statesOfBits;
    private final State[] row;

    private TraceReader(TraceLayout layout, One one) {
        this.layout = layout;
        this.roles = layout.columns().stream().map(TraceLayout.Column::role).toArray(Role[]::new);
        this.cells = new Cells(layout.separator());
        this.statesOfBits =
                one == One.IDLE ? new State[] {State.BUSY, State.IDLE} : new State[] {State.IDLE, State.BUSY};
        this.row = new State[layout.channelNames().size()];
    }

    static Occupancy read(Path file, One one) {
        Format format = Format.of(file);
        if (format != Format.TRACE) {
            throw new BadInputException("it holds " + format.description()
                            + ", not 0s and 1s; make a trace of it with Spectrogram.read or fallow inspect --channels")
                    .within(file);
        }
        Head head = Head.of(file);
        return Source.stream(file, input -> new TraceReader(TraceLayout.of(head), one).read(new Lines(input)));
    }

    private Occupancy read(Lines lines) throws IOException {
        var occupancy = new Occupancy.Builder(layout.channelNames());
        List<String> notes = new ArrayList<>(layout.notes());
        while (lines.next()) {
            if (lines.number() < layout.firstLine() || lines.blank()) {
                continue;
            }
            if (parse(lines)) {
                for (State state : row) {
                    occupancy.add(state);
                }
            } else if (lines.terminated()) {
                throw lines.fault("it has " + cells.column() + " cells; the table has " + roles.length);
            } else {
                notes.add("Line " + lines.number() + ", the last, is cut short and was left out.");
            }
        }
        return occupancy.build(notes);
    }

    /** Fills {@link #row}, and tells whether the line has every channel. */
    private boolean parse(Lines line) {
        int channel = 0;
        for (cells.of(line); cells.next(); ) {
            if (cells.column() > roles.length) {
                if (!cells.empty()) {
                    throw fault(line, "the table has only " + roles.length + " columns");
                }
            } else if (roles[cells.column() - 1] == Role.CHANNEL) {
                row[channel++] = state(line);
            } else if (roles[cells.column() - 1] == Role.COUNTER && isWord()) {
                throw fault(line, "the other rows have an index or a time there");
            }
        }
        return channel == row.length;
    }

    private boolean isWord() {
        return !cells.startsWithDigit() && cells.number() == Numbers.TEXT;
    }

    private State state(Lines line) {
        double value = cells.number();
        if (value == Numbers.TEXT) {
            value = TraceLayout.state(cells.text());
        }
        if (value == 0 || value == 1) {
            return statesOfBits[(int) value];
        } else if (Double.isNaN(value)) {
            return State.MISSING;
        }
        throw fault(line, "it must be 0, 1 or empty");
    }

    private BadInputException fault(Lines line, String rule) {
        return line.fault("column " + cells.column() + " is " + Cells.quote(cells.text()) + "; " + rule);
    }
}
