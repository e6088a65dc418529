package fallow.measurement;

import fallow.measurement.ChannelPlan.Channel;
import fallow.measurement.Occupancy.State;
import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.NoiseFloor;
import fallow.plot.Chart;
import fallow.plot.Palette;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/** Figures on the way from a recording to occupancy and a fitted scenario. */
public final class RecordingPlots {
    private static final int SHOWN_SLOTS = 120;
    private static final int FLOOR_POINTS = 1000;
    private static final int HISTOGRAM_BINS = 120;
    private static final String IDLE_COLOR = "#009E73";
    private static final String BUSY_COLOR = "#D55E00";
    private static final String IDLE_FILL = "#E3F2EC";

    private RecordingPlots() {}

    /** The whole recording. Where nothing was measured it is blank. */
    public static Figure waterfall(Spectrogram recording) {
        return waterfall(recording, recording.waterfall());
    }

    /** The slots from {@code first} up to, but without, {@code end}. */
    public static Figure waterfall(Spectrogram recording, int first, int end) {
        return waterfall(recording, recording.waterfall(first, end));
    }

    /** The floor that was used, and above it the signals that never stop. A point is the strongest of its bins. */
    public static Figure floor(ChannelLevels levels) {
        Grid grid = levels.recording().source().grid();
        NoiseFloor floor = levels.floor();
        var unit = Unit.of(grid.lowHz(), grid.highHz());
        int points = Math.min(FLOOR_POINTS, levels.recording().bins());
        double pointHz = (grid.highEdgeHz() - grid.lowEdgeHz()) / points;
        double[] hz = each(points, point -> grid.lowEdgeHz() + (point + 0.5) * pointHz);
        ToDoubleBiFunction<Double, IntToDoubleFunction> strongest =
                (centreHz, levelDb) -> grid.within(centreHz - pointHz / 2, centreHz + pointHz / 2).stream()
                        .flatMapToInt(run -> IntStream.range(run.first(), run.end()))
                        .mapToDouble(levelDb)
                        .filter(Double::isFinite)
                        .max()
                        .orElse(Double.NaN);
        double[] x = each(points, point -> hz[point] / unit.hz());
        return Chart.of("Noise floor")
                .x(unit.title())
                .y("Level of a bin (dB)")
                .line(
                        "in its quietest slots",
                        x,
                        each(points, point -> strongest.applyAsDouble(hz[point], floor::quietDb)))
                .line("noise floor", x, each(points, point -> strongest.applyAsDouble(hz[point], floor::floorDb)))
                .dashed()
                .figure();
    }

    /** How far the floor was moved in each slot, to follow the receiver's gain. */
    public static Figure gain(ChannelLevels levels) {
        double[] gainsDb = levels.gainsDb().toArray();
        int points = Math.min(FLOOR_POINTS, gainsDb.length);
        double stride = (double) gainsDb.length / points;
        int blockSlots = levels.recording().survey().blockSlots();
        return Chart.of("Gain")
                .x("Slot")
                .y("Above the first slot's (dB)")
                .line(
                        "gain",
                        each(points, point -> Math.floor(point * stride) * blockSlots),
                        each(points, point -> gainsDb[(int) (point * stride)]))
                .figure();
    }

    /** How often a channel is how far above its floor, with the highest of the channels' thresholds. */
    public static Figure threshold(ChannelLevels levels) {
        int channels = levels.plan().channels().size();
        double[] aboveDb = IntStream.range(0, channels)
                .mapToObj(levels::aboveFloorDb)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        double marginDb = Arrays.stream(each(channels, at -> levels.thresholdDb(at) - levels.noiseFloorDb(at)))
                .filter(Double::isFinite)
                .max()
                .orElseThrow();
        return histogram("Level above the noise floor (dB)", aboveDb, marginDb);
    }

    /** How often each recorded level occurs, with a threshold of your own. */
    public static Figure threshold(ChannelLevels levels, double thresholdDb) {
        return histogram("Channel level (dB)", levels.levelsDb(), thresholdDb);
    }

    /** Each channel's quiet, usual and loud level at the first slot's gain, with its floor and threshold. */
    public static Figure levels(ChannelLevels levels) {
        return byChannel(levels, levels::withoutGainDb, levels::thresholdDb);
    }

    /** The same as recorded, which shows whether a threshold of your own suits them all. */
    public static Figure levels(ChannelLevels levels, double thresholdDb) {
        return byChannel(levels, levels::recordedDb, channel -> thresholdDb);
    }

    /** The first 120 slots. {@link Occupancy#slice} picks others. */
    public static Figure occupancy(Occupancy occupancy) {
        int slots = Math.min(SHOWN_SLOTS, occupancy.slots());
        List<State> states = List.of(State.IDLE, State.BUSY, State.MISSING);
        var cells = new int[occupancy.channels()][slots];
        for (int channel = 0; channel < cells.length; channel++) {
            int row = channel;
            Arrays.setAll(cells[row], slot -> states.indexOf(occupancy.state(slot, row)));
        }
        return Chart.of("Occupancy in the first " + slots + " slots")
                .x("Slot")
                .y("Channel")
                .categoryMap(
                        each(slots, slot -> slot),
                        each(cells.length, channel -> channel),
                        cells,
                        List.of("idle", "busy", "missing"),
                        List.of(IDLE_FILL, BUSY_COLOR, Palette.BLACK))
                .figure();
    }

    public static Figure dutyCycles(Occupancy occupancy) {
        int channels = occupancy.channels();
        Chart chart = Chart.of("Duty cycles").x("Channel").y("Share of slots").yRange(0, 1);
        chart.bars("busy, of those measured", occupancy.channelNames(), each(channels, occupancy::dutyCycle))
                .color(BUSY_COLOR);
        if (occupancy.missingCells() > 0) {
            chart.bars("missing", occupancy.channelNames(), each(channels, at -> occupancy.share(at, State.MISSING)))
                    .color(Palette.GREY);
        }
        return chart.figure();
    }

    /** A channel's idle and busy runs beside its chain's, which are straight lines. */
    public static Figure runLengths(MarkovFit fit, int channel) {
        Chart chart = Chart.of("").x("Length (slots)").y("Share of runs at least this long");
        for (State state : List.of(State.IDLE, State.BUSY)) {
            Table runs = fit.runLengths(channel, state);
            runs = runs.where(runs.doubleColumn("recorded").isPositive());
            String name = state.name().toLowerCase(Locale.ROOT);
            String color = state == State.IDLE ? IDLE_COLOR : BUSY_COLOR;
            double[] lengths = runs.intColumn("slots").asDoubleArray();
            chart.points(
                            name + ", recorded",
                            lengths,
                            runs.doubleColumn("recorded").asDoubleArray())
                    .color(color);
            chart.line(name + ", fitted", lengths, runs.doubleColumn("fitted").asDoubleArray())
                    .color(color)
                    .dashed();
        }
        return chart.title("Runs on " + fit.occupancy().channelNames().get(channel))
                .logY()
                .figure();
    }

    private static Figure waterfall(Spectrogram recording, Waterfall picture) {
        var unit = Unit.of(recording.lowHz(), recording.highHz());
        double[][] levelsDb = IntStream.range(0, picture.rows())
                .mapToObj(row -> each(picture.columns(), column -> picture.levelDb(row, column)))
                .toArray(double[][]::new);
        double[] slots = each(picture.rows(), picture::middleSlot);
        double halfRow = picture.slotsPerRow() / 2.0;
        String rows = picture.slotsPerRow() == 1 ? "" : ", " + picture.slotsPerRow() + " slots to a row";
        return Chart.of(recording.file().getFileName() + rows)
                .x(unit.title())
                .y("Slot")
                .heatMap("dB", each(picture.columns(), column -> picture.centreHz(column) / unit.hz()), slots, levelsDb)
                .yRange(slots[slots.length - 1] + halfRow, slots[0] - halfRow)
                .figure();
    }

    private static Figure histogram(String axis, double[] levelsDb, double thresholdDb) {
        return Chart.of("Levels of all channels")
                .x(axis)
                .y("Count")
                .histogram("levels", levelsDb, HISTOGRAM_BINS)
                .vertical(String.format(Locale.ROOT, "threshold, %.1f dB", thresholdDb), thresholdDb)
                .figure();
    }

    private static Figure byChannel(
            ChannelLevels levels, IntFunction<double[]> ascendingDb, IntToDoubleFunction thresholdDb) {
        List<Channel> channels = levels.plan().channels();
        int count = channels.size();
        var unit = Unit.of(channels.get(0).lowHz(), channels.get(count - 1).highHz());
        List<double[]> sorted = IntStream.range(0, count).mapToObj(ascendingDb).toList();
        DoubleFunction<double[]> quantile = share -> each(count, at -> ChannelLevels.quantile(sorted.get(at), share));
        double[] lows = each(count, at -> channels.get(at).lowHz() / unit.hz());
        double[] highs = each(count, at -> channels.get(at).highHz() / unit.hz());
        double[] floorsDb = each(count, levels::noiseFloorDb);
        double[] thresholdsDb = each(count, thresholdDb);
        return Chart.of("Levels by channel")
                .x(unit.title())
                .y("Channel level (dB)")
                .points("median, 1% to 99%", each(count, at -> (lows[at] + highs[at]) / 2), quantile.apply(0.5))
                .interval(quantile.apply(0.01), quantile.apply(0.99))
                .segments("noise floor", lows, floorsDb, highs, floorsDb)
                .dotted()
                .segments("threshold", lows, thresholdsDb, highs, thresholdsDb)
                .figure();
    }

    private static double[] each(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).toArray();
    }

    private record Unit(double hz, String title) {
        static Unit of(double lowHz, double highHz) {
            double size = Math.max(Math.abs(lowHz), Math.abs(highHz));
            return size >= 1e6
                    ? new Unit(1e6, "Frequency (MHz)")
                    : size >= 1e3
                            ? new Unit(1e3, "Frequency (kHz)")
                            : new Unit(1, size < 1 ? "Frequency (cycles per sample)" : "Frequency (Hz)");
        }
    }
}
