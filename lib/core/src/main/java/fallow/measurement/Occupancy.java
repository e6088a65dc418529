package fallow.measurement;

import fallow.experiment.Csv;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.text.Head;
import fallow.measurement.text.TraceReader;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/**
 * Whether each channel was idle, busy or not measured in each slot. A missing cell is never idle. Two are equal when
 * their cells are, whatever their channels are called.
 */
public final class Occupancy {
    public static final int MAX_CHANNELS = 1 << 16;

    /** The most slots × channels. */
    public static final int MAX_CELLS = 1 << 28;

    /** What a 1 means in a trace file. Both conventions are in use, so there is no default. */
    public enum One {
        IDLE,
        BUSY
    }

    public enum State {
        IDLE,
        BUSY,
        MISSING
    }

    /** The state of any cell. */
    @FunctionalInterface
    public interface States {
        State at(int slot, int channel);
    }

    private final int slots;
    private final List<String> names;
    private final BitSet idle;
    private final BitSet missing;
    private final List<String> notes;

    /** Left out of a stored run's key, which has the cells themselves. */
    private final transient List<Path> sources;

    private Occupancy(Occupancy cells, List<Path> sources) {
        this.slots = cells.slots;
        this.names = cells.names;
        this.idle = cells.idle;
        this.missing = cells.missing;
        this.notes = cells.notes;
        this.sources = sources.stream().map(Path::toAbsolutePath).toList();
    }

    private Occupancy(Builder built, List<String> notes) {
        this.sources = List.of();
        this.slots = built.cells / built.names.size();
        this.names = built.names;
        this.idle = built.idle;
        this.missing = built.missing;
        this.notes = List.copyOf(notes);
    }

    /** Reads a CSV trace: a row per slot and a 0/1 column per channel, with or without a header and an index. */
    public static Occupancy read(Path typed, One one) {
        Path file = FileAccess.expanded(typed);
        Objects.requireNonNull(one, "say what 1 means: One.IDLE or One.BUSY");
        Source.requireText(
                file, "it is not text; make a trace of a recording with Spectrogram.read or fallow inspect --channels");
        Head head = Head.of(file);
        double idle = one == One.IDLE ? 1 : 0;
        return Source.stream(file, input -> {
            var trace = new TraceReader(head, input);
            var cells = new Builder(trace.channelNames());
            while (trace.next()) {
                for (double cell : trace.row()) {
                    cells.add(cell == idle ? State.IDLE : Double.isNaN(cell) ? State.MISSING : State.BUSY);
                }
            }
            return cells.build(trace.notes()).from(List.of(file));
        });
    }

    /** From {@code idle[slot][channel]}. */
    public static Occupancy ofIdle(boolean[][] idle) {
        int channels = idle.length == 0 ? 0 : idle[0].length;
        for (int slot = 0; slot < idle.length; slot++) {
            if (idle[slot].length != channels) {
                throw Require.refusal("the length of row " + slot, idle[slot].length, channels + ", as in row 0");
            }
        }
        return of(idle.length, channels, (slot, channel) -> idle[slot][channel] ? State.IDLE : State.BUSY);
    }

    /** Asks {@code states} for each cell once, slot by slot. */
    public static Occupancy of(int slots, int channels, States states) {
        requireSize(slots, channels);
        return tabulate(slots, numberedNames(channels), states, List.of());
    }

    public int slots() {
        return slots;
    }

    public int channels() {
        return names.size();
    }

    public List<String> channelNames() {
        return names;
    }

    /** What was skipped or doubtful in the source. */
    public List<String> notes() {
        return notes;
    }

    /** Whether the channel was measured and found free. */
    public boolean idle(int slot, int channel) {
        return idle.get(cell(slot, channel));
    }

    public boolean missing(int slot, int channel) {
        return missing.get(cell(slot, channel));
    }

    public State state(int slot, int channel) {
        int cell = cell(slot, channel);
        return idle.get(cell) ? State.IDLE : missing.get(cell) ? State.MISSING : State.BUSY;
    }

    public int missingCells() {
        return missing.cardinality();
    }

    /** The share of all slots in which a channel has a state. */
    public double share(int channel, State state) {
        int count = state == State.BUSY
                ? slots - count(idle, channel) - count(missing, channel)
                : count(state == State.IDLE ? idle : missing, channel);
        return (double) count / slots;
    }

    /** The busy share of the slots in which a channel was measured, or NaN if it never was. */
    public double dutyCycle(int channel) {
        double busy = share(channel, State.BUSY);
        return busy / (busy + share(channel, State.IDLE));
    }

    /** A row per channel: its duty cycle, and the shares of all slots that are idle and missing. */
    public Table dutyCycles() {
        return Table.create(
                "Duty cycles",
                StringColumn.create("channel", names),
                DoubleColumn.create("duty_cycle", IntStream.range(0, channels()).mapToDouble(this::dutyCycle)),
                shares("idle", State.IDLE),
                shares("missing", State.MISSING));
    }

    /** The slots from {@code first} up to, but without, {@code end}. */
    public Occupancy slice(int first, int end) {
        Require.between("first", first, 0, slots - 1);
        Require.between("end", end, first + 1, slots);
        return tabulate(end - first, names, (slot, channel) -> state(first + slot, channel), notes)
                .from(sources);
    }

    /** Only these channels, in this order. */
    public Occupancy select(int... channels) {
        requireSize(slots, channels.length);
        List<String> chosen = IntStream.of(channels)
                .mapToObj(channel -> names.get(Require.between("channel", channel, 0, channels() - 1)))
                .toList();
        return tabulate(slots, chosen, (slot, channel) -> state(slot, channels[channel]), notes)
                .from(sources);
    }

    /** The band as a secondary user must treat it, with every missing cell busy. */
    public Occupancy missingAsBusy() {
        return missing.isEmpty()
                ? this
                : tabulate(slots, names, (slot, channel) -> idle(slot, channel) ? State.IDLE : State.BUSY, notes)
                        .from(sources);
    }

    /** The files that the cells were made from, which {@link #save} will not replace. */
    public List<Path> sources() {
        return sources;
    }

    /** The same cells, with these as their {@link #sources}. */
    public Occupancy from(List<Path> files) {
        return new Occupancy(this, files);
    }

    /** Writes a trace that {@link #read} gives back equal. A missing cell is empty. */
    public void save(Path file, One one) {
        FileAccess.requireNotSource(file, sources);
        List<String> header = new ArrayList<>(List.of("slot"));
        header.addAll(TraceReader.readsAsNames(names) ? names : numberedNames(channels()));
        FileAccess.writeAtomically(file, bytes -> {
            var text = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            text.write(Csv.line(header));
            for (int slot = 0; slot < slots; slot++) {
                var row = new StringBuilder().append(slot);
                for (int channel = 0; channel < channels(); channel++) {
                    row.append(missing(slot, channel) ? "," : idle(slot, channel) == (one == One.IDLE) ? ",1" : ",0");
                }
                text.append(row).append("\r\n");
            }
            text.flush();
        });
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Occupancy that
                && slots == that.slots
                && channels() == that.channels()
                && idle.equals(that.idle)
                && missing.equals(that.missing);
    }

    @Override
    public int hashCode() {
        return Objects.hash(slots, channels(), idle, missing);
    }

    @Override
    public String toString() {
        String size = slots + " slots of " + channels() + " channels, " + missingCells() + " cells missing";
        return notes.isEmpty() ? size : size + "\n" + String.join("\n", notes);
    }

    Series idleSeries(int channel) {
        return Series.of(slots, slot -> !missing(slot, channel), slot -> idle(slot, channel));
    }

    private static List<String> numberedNames(int channels) {
        return IntStream.range(0, channels)
                .mapToObj(channel -> "channel " + channel)
                .toList();
    }

    /** Refuses a size past the limits, before any work is spent on it. */
    public static void requireSize(long slots, int channels) {
        Require.between("the number of slots", (double) slots, 1, MAX_CELLS);
        Require.between("the number of channels", channels, 1, MAX_CHANNELS);
        if (slots * channels > MAX_CELLS) {
            throw new BadInputException(
                    slots + " slots of " + channels + " channels are more than the limit of " + MAX_CELLS + " cells");
        }
    }

    private static Occupancy tabulate(int slots, List<String> names, States states, List<String> notes) {
        var builder = new Builder(names);
        for (int slot = 0; slot < slots; slot++) {
            for (int channel = 0; channel < names.size(); channel++) {
                builder.add(Objects.requireNonNull(states.at(slot, channel)));
            }
        }
        return builder.build(notes);
    }

    private DoubleColumn shares(String name, State state) {
        return DoubleColumn.create(name, IntStream.range(0, channels()).mapToDouble(channel -> share(channel, state)));
    }

    private int count(BitSet cells, int channel) {
        int count = 0;
        for (int cell = cell(0, channel), end = cells.length(); cell < end; cell += names.size()) {
            count += cells.get(cell) ? 1 : 0;
        }
        return count;
    }

    private int cell(int slot, int channel) {
        return Objects.checkIndex(slot, slots) * names.size() + Objects.checkIndex(channel, names.size());
    }

    /** Takes the cells slot by slot, for one {@link #build}. */
    public static final class Builder {
        private final List<String> names;
        private final BitSet idle = new BitSet();
        private final BitSet missing = new BitSet();
        private int cells;

        public Builder(List<String> names) {
            requireSize(1, names.size());
            this.names = List.copyOf(names);
        }

        public void add(State state) {
            if (cells == MAX_CELLS) {
                requireSize(cells / names.size() + 1L, names.size());
            }
            if (state == State.IDLE) {
                idle.set(cells);
            } else if (state == State.MISSING) {
                missing.set(cells);
            }
            cells++;
        }

        public Occupancy build(List<String> notes) {
            requireSize(cells / names.size(), names.size());
            return new Occupancy(this, notes);
        }
    }
}
