package fallow.modulation;

import fallow.measurement.IqRecording;
import fallow.measurement.Spectrogram;
import fallow.measurement.Waterfall;
import fallow.plot.Chart;
import fallow.plot.Palette;
import java.util.LinkedHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tech.tablesaw.plotly.components.Figure;

/** A waterfall with time across, and the bursts marked above it. */
final class BurstWaterfall {
    private static final int BINS = 128;
    private static final int MOST_SLOTS = 400;

    private BurstWaterfall() {}

    static Figure of(IqRecording recording, Verdict verdict) {
        int bins = (int) Math.min(BINS, Long.highestOneBit(recording.samples()));
        long slot = bins * Math.max(1, recording.samples() / bins / MOST_SLOTS);
        // Without a sample rate, a rate of 1 about a centre of 0 makes seconds samples, and hertz cycles a sample.
        boolean timed = recording.sampleRateHz().isPresent();
        double rateHz = recording.sampleRateHz().orElse(1);
        Waterfall picture = Spectrogram.of(recording.sampleRateHz(1).centreHz(0), verdict.channel(), bins, slot)
                .waterfall();
        double scale = timed ? rateHz / 1000 : 1;
        double[] times = IntStream.range(0, picture.rows())
                .mapToDouble(row -> (picture.middleSlot(row) + 0.5) * slot / rateHz)
                .toArray();
        double[] frequencies = IntStream.range(0, picture.columns())
                .mapToDouble(column -> scale * picture.centreHz(column))
                .toArray();
        double[][] levelsDb = IntStream.range(0, frequencies.length)
                .mapToObj(bin -> IntStream.range(0, times.length)
                        .mapToDouble(row -> picture.levelDb(row, bin))
                        .toArray())
                .toArray(double[][]::new);
        Chart chart = Chart.of("Bursts in " + recording.file().getFileName())
                .x(timed ? "Time (s)" : "Sample")
                .y(timed ? "Frequency from the tuning (kHz)" : "Frequency (cycles a sample)")
                .heatMap("dB", times, frequencies, levelsDb)
                .yRange(frequencies[0], 0.58 * scale)
                .legend(Chart.Legend.BELOW);
        verdict.bursts().stream()
                .collect(Collectors.groupingBy(Burst::modulation, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, bursts) -> {
                    double[] height =
                            bursts.stream().mapToDouble(burst -> 0.54 * scale).toArray();
                    double[] starts = bursts.stream()
                            .mapToDouble(burst -> (double) burst.firstSample() / rateHz)
                            .toArray();
                    // A short burst in a long recording would be less than a pixel long.
                    long shortest = recording.samples() / MOST_SLOTS * 2;
                    double[] ends = bursts.stream()
                            .mapToDouble(burst ->
                                    (double) (burst.firstSample() + Math.max(shortest, burst.samples())) / rateHz)
                            .toArray();
                    chart.segments(name, starts, height, ends, height).weight(8);
                    if (name.equals(Burst.UNKNOWN)) {
                        chart.color(Palette.GREY);
                    }
                });
        return chart.figure();
    }
}
