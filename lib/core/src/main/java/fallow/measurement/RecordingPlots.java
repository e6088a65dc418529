package fallow.measurement;

import fallow.measurement.ChannelPlan.Channel;
import fallow.measurement.Occupancy.State;
import fallow.plot.Chart;
import fallow.plot.Palette;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/** Figures on the way from a recording to occupancy and a fitted scenario. */
public final class RecordingPlots {
    private static final int SHOWN_SLOTS = 120;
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

    /** How often each level occurs, with the noise floor and the threshold that it suggests. */
    public static Figure threshold(ChannelLevels levels) {
        return threshold(levels, levels.thresholdDb());
    }

    public static Figure threshold(ChannelLevels levels, double thresholdDb) {
        Chart chart = Chart.of("Levels of all channels").x("Channel level (dB)").y("Count");
        chart.histogram("levels", levels.levelsDb(), HISTOGRAM_BINS);
        chart.vertical(level("noise floor", levels.noiseFloorDb()), levels.noiseFloorDb())
                .dotted();
        return chart.vertical(level("threshold", thresholdDb), thresholdDb).figure();
    }

    /** Each channel's quiet, usual and loud level, which shows whether one threshold suits them all. */
    public static Figure levels(ChannelLevels levels, double thresholdDb) {
        List<Channel> channels = levels.plan().channels();
        var unit = Unit.of(
                channels.get(0).lowHz(), channels.get(channels.size() - 1).highHz());
        double[] centres = each(channels.size(), index -> channels.get(index).centreHz() / unit.hz());
        return Chart.of("Levels by channel")
                .x(unit.title())
                .y("Channel level (dB)")
                .points("median, 1% to 99%", centres, each(centres.length, index -> levels.quantileDb(index, 0.5)))
                .interval(
                        each(centres.length, index -> levels.quantileDb(index, 0.01)),
                        each(centres.length, index -> levels.quantileDb(index, 0.99)))
                .horizontal(level("noise floor", levels.noiseFloorDb()), levels.noiseFloorDb())
                .dotted()
                .horizontal(level("threshold", thresholdDb), thresholdDb)
                .figure();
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

    private static String level(String name, double db) {
        return String.format(Locale.ROOT, "%s, %.1f dB", name, db);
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
