package fallow.measurement;

import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.measurement.Occupancy.State;
import fallow.measurement.iq.Periodograms;
import fallow.measurement.occupancy.ChannelMeter;
import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Hop;
import fallow.measurement.occupancy.Levels;
import fallow.measurement.occupancy.NoiseFloor;
import fallow.measurement.occupancy.Slots;
import fallow.measurement.occupancy.Survey;
import fallow.measurement.sweep.Sweeps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Levels in dB over frequency and time, from power sweeps or from samples. A slot is one sweep, or a stretch of
 * samples. Memory does not grow with the file: a large one is read once for the waterfall and the noise floor, and once
 * more for each {@link #occupancy}.
 */
public final class Spectrogram {
    /** The most bins in a sweep. */
    public static final int MAX_BINS = Hop.MAX_BINS;

    private static final int DEFAULT_FFT_SIZE = 256;
    private static final int DEFAULT_FRAMES = 16;

    private final Format format;
    private final Slots source;
    private final Grid grid;
    private final Survey survey;
    private final Waterfall waterfall;
    private final Slots.Reading reading;
    private @Nullable NoiseFloor floor;

    private Spectrogram(Format format, Slots source) {
        this.format = format;
        this.source = source;
        this.grid = source.grid();
        this.survey = new Survey(grid);
        this.waterfall = new Waterfall(grid, 0);
        this.reading = source.read(levelsDb -> {
            Require.between("the number of slots", survey.slots() + 1, 1, Occupancy.MAX_CELLS);
            survey.add(levelsDb);
            waterfall.add(levelsDb);
        });
    }

    /** Reads power sweeps, a table of levels, or samples as {@link #of(IqRecording)} does. */
    public static Spectrogram read(Path typed) {
        Path file = FileAccess.expanded(typed);
        Format format = Format.of(file);
        return switch (format) {
            case SWEEP_TEXT, SWEEP_BINARY -> survey(format, Sweeps.open(file, ""));
            case SIGMF, WAV, ARRAY, RAW -> of(IqRecording.open(file));
            case TRACE -> {
                Occupancy trace = Occupancy.read(file, Occupancy.One.IDLE);
                throw new BadInputException("it is an occupancy trace of " + trace.slots()
                                + " slots, which has no levels; use Occupancy.read(file, One.IDLE) or One.BUSY")
                        .within(file);
            }
        };
    }

    /** Reads a table of levels that does not state its units, such as "MHz" or "kHz, dBm". */
    public static Spectrogram read(Path typed, String units) {
        Path file = FileAccess.expanded(typed);
        if (units.isEmpty()) {
            return read(file);
        }
        Format format = Format.of(file);
        if (format != Format.SWEEP_TEXT) {
            throw new BadInputException("it holds " + format.description() + ", and only a table of levels takes units")
                    .within(file);
        }
        return survey(format, Sweeps.open(file, units));
    }

    /** The first channel in 256 bins. A slot is 4096 samples, doubled until there are at most 32,768 slots. */
    public static Spectrogram of(IqRecording recording) {
        return of(recording, 0);
    }

    /** The same for any channel. */
    public static Spectrogram of(IqRecording recording, int channel) {
        long longest = Periodograms.longestStretch(recording.source());
        long slotSamples = DEFAULT_FFT_SIZE * DEFAULT_FRAMES;
        while (recording.samples() / slotSamples > Survey.KEPT_LEVELS / DEFAULT_FFT_SIZE) {
            slotSamples *= 2;
        }
        return of(recording, channel, DEFAULT_FFT_SIZE, Math.min(slotSamples, longest));
    }

    /** Levels are in dB of full scale per bin. Samples after the last whole slot are left out. */
    public static Spectrogram of(IqRecording recording, int channel, int fftSize, long slotSamples) {
        Periodograms periodograms;
        try {
            periodograms = new Periodograms(recording.source(), channel, fftSize, slotSamples);
        } catch (BadInputException fault) {
            throw fault.within(recording.file());
        }
        return survey(recording.format(), periodograms);
    }

    public Path file() {
        return source.files().get(0);
    }

    public int slots() {
        return survey.slots();
    }

    public int bins() {
        return grid.distinctBins();
    }

    public double binHz() {
        return grid.stepHz();
    }

    /** As the file states it. For rtl_power and soapy_power it is the centre of the lowest bin. */
    public double lowHz() {
        return grid.lowHz();
    }

    public double highHz() {
        return grid.highHz();
    }

    /** The levels that are not finite numbers, or whose hop is absent from a sweep. */
    public long missing() {
        return survey.missing();
    }

    /** NaN if every level is missing. */
    public double maxDb() {
        return survey.maxDb();
    }

    /** When the recording began, as its file spells it, or "". */
    public String start() {
        return reading.start();
    }

    public OptionalDouble slotSeconds() {
        return reading.slotSeconds();
    }

    /** What was skipped or assumed in reading. */
    public List<String> notes() {
        return reading.notes();
    }

    public Waterfall waterfall() {
        return waterfall;
    }

    /** A closer look at the slots from {@code first} up to, but without, {@code end} or the last. */
    public Waterfall waterfall(int first, int end) {
        Require.between("end", end, Require.between("first", first, 0, slots() - 1) + 1, Integer.MAX_VALUE);
        var part = new Waterfall(grid, first);
        forEachSlot((levelsDb, slot) -> {
            if (slot >= first && slot < end) {
                part.add(levelsDb);
            }
        });
        return part;
    }

    /** From where the lowest bin begins to where the highest ends, divided evenly. */
    public ChannelPlan plan(int channels) {
        return ChannelPlan.even(grid.lowEdgeHz(), grid.highEdgeHz(), channels);
    }

    /** The channels' levels and their noise floor, without reading the file again. */
    public ChannelLevels levels(ChannelPlan plan) {
        return new ChannelLevels(this, plan, floor());
    }

    /** The same, with the floor of a recording of noise alone: at the same settings, and the gain that this starts with. */
    public ChannelLevels levels(ChannelPlan plan, Spectrogram noise) {
        return new ChannelLevels(this, plan, new NoiseFloor(source, survey, Optional.of(noise.floor())));
    }

    /** A channel is busy when it is clearly above its noise floor. It refuses where the floor is in doubt. */
    public Occupancy occupancy(ChannelPlan plan) {
        return levels(plan).occupancy();
    }

    public Occupancy occupancy(ChannelPlan plan, Spectrogram noise) {
        return levels(plan, noise).occupancy();
    }

    /**
     * A channel is busy when the mean power of its bins is above the threshold.
     *
     * @param thresholdsDb one for all channels, or one for each
     */
    public Occupancy occupancy(ChannelPlan plan, double... thresholdsDb) {
        List<ChannelMeter> plain = meters(plan);
        if (thresholdsDb.length != 1 && thresholdsDb.length != plain.size()) {
            throw Require.refusal("the number of thresholds", thresholdsDb.length, "1 or " + plain.size());
        }
        Arrays.stream(thresholdsDb).forEach(db -> Require.between("the threshold", db, -Levels.LIMIT, Levels.LIMIT));
        List<ChannelMeter> meters = IntStream.range(0, plain.size())
                .mapToObj(channel -> plain.get(channel).above(thresholdsDb[channel % thresholdsDb.length]))
                .toList();
        return occupancy(plan, meters, slot -> 0, List.of());
    }

    @Override
    public String toString() {
        return Inspection.of(this).toString();
    }

    Format format() {
        return format;
    }

    Slots source() {
        return source;
    }

    Survey survey() {
        return survey;
    }

    List<ChannelMeter> meters(ChannelPlan plan) {
        List<ChannelMeter> meters = new ArrayList<>();
        for (ChannelPlan.Channel channel : plan.channels()) {
            try {
                meters.add(ChannelMeter.of(grid, channel.lowHz(), channel.highHz()));
            } catch (BadInputException fault) {
                throw fault.within("the channel at " + channel);
            }
        }
        return meters;
    }

    /**
     * A channel with a missing bin is missing, even if its other bins are busy. It could never be found idle, so counting
     * it when it is busy would raise its duty cycle.
     */
    Occupancy occupancy(ChannelPlan plan, List<ChannelMeter> meters, IntToDoubleFunction gainDb, List<String> more) {
        Occupancy.requireSize(slots(), meters.size());
        int[] missingCells = {0};
        var cells = new Occupancy.Builder(plan.names());
        forEachSlot((levelsDb, slot) -> {
            double gain = gainDb.applyAsDouble(slot);
            for (ChannelMeter meter : meters) {
                boolean missing = meter.missing(levelsDb) > 0;
                missingCells[0] += missing ? 1 : 0;
                cells.add(missing ? State.MISSING : meter.busy(levelsDb, gain) ? State.BUSY : State.IDLE);
            }
        });
        List<String> all = new ArrayList<>(notes());
        all.addAll(more);
        int measured = slots() * meters.size() - missingCells[0];
        if (measured == 0) {
            throw new BadInputException(missing() + " of its " + (long) slots() * grid.size()
                            + " levels are missing, so that no channel was ever measured whole; try narrower channels")
                    .within(file());
        } else if (measured < missingCells[0]) {
            all.add("Only " + measured
                    + " cells were measured whole, and the duty cycles rest on those. Narrower channels"
                    + " lose less to a missing level.");
        }
        return cells.build(all).from(source.files());
    }

    static Spectrogram survey(Format format, Slots source) {
        var first = new Spectrogram(format, source);
        Grid found = first.reading.grid();
        return found.size() > first.grid.size() ? survey(format, source.on(found)) : first;
    }

    private synchronized NoiseFloor floor() {
        if (floor == null) {
            floor = new NoiseFloor(source, survey, Optional.empty());
        }
        return floor;
    }

    private void forEachSlot(ObjIntConsumer<float[]> action) {
        if (survey.blockSlots() == 1) {
            for (int slot = 0; slot < slots(); slot++) {
                action.accept(survey.kept().get(slot), slot);
            }
            return;
        }
        // A capture that is still running has grown since; its new slots are passed over.
        int[] matched = {0};
        source.read(levelsDb -> {
            if (matched[0] < slots() && !survey.matches(matched[0], levelsDb)) {
                throw changed();
            } else if (matched[0] < slots()) {
                action.accept(levelsDb, matched[0]++);
            }
        });
        if (matched[0] < slots()) {
            throw changed().within(file());
        }
    }

    private static BadInputException changed() {
        return new BadInputException("the file has changed since it was read; read it again");
    }
}
