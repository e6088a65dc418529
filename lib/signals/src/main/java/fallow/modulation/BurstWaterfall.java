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

/** A waterfall with time across, in the units of a {@link Verdict}, and the bursts marked above it. */
final class BurstWaterfall {
    private static final int BINS = 128;
    private static final int MOST_SLOTS = 400;

    private BurstWaterfall() {}

    static Figure of(IqRecording recording, Verdict verdict) {
        int bins = (int) Math.min(BINS, Long.highestOneBit(recording.samples()));
        long slot = bins * Math.max(1, recording.samples() / bins / MOST_SLOTS);
        // At a rate of 1 about a centre of 0, its hertz are cycles a sample.
        Waterfall picture = Spectrogram.of(recording.sampleRateHz(1).centreHz(0), verdict.channel(), bins, slot)
                .waterfall();
        double[] times = IntStream.range(0, picture.rows())
                .mapToDouble(row -> (picture.middleSlot(row) + 0.5) * slot)
                .toArray();
        double[] cycles = IntStream.range(0, picture.columns())
                .mapToDouble(picture::centreHz)
                .toArray();
        double[][] levelsDb = IntStream.range(0, cycles.length)
                .mapToObj(bin -> IntStream.range(0, times.length)
                        .mapToDouble(row -> picture.levelDb(row, bin))
                        .toArray())
                .toArray(double[][]::new);
        Chart chart = Chart.of("Bursts in " + recording.file().getFileName())
                .x("Sample")
                .y("Frequency (cycles a sample)")
                .heatMap("dB", times, cycles, levelsDb)
                .yRange(cycles[0], 0.58)
                .legend(Chart.Legend.BELOW);
        verdict.bursts().stream()
                .collect(Collectors.groupingBy(Burst::modulation, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, bursts) -> {
                    double[] height = bursts.stream().mapToDouble(burst -> 0.54).toArray();
                    double[] starts =
                            bursts.stream().mapToDouble(Burst::firstSample).toArray();
                    double[] ends = bursts.stream()
                            .mapToDouble(burst -> (double) burst.firstSample() + (double) burst.samples())
                            .toArray();
                    chart.segments(name, starts, height, ends, height).weight(8);
                    if (name.equals(Burst.UNKNOWN)) {
                        chart.color(Palette.GREY);
                    }
                });
        return chart.figure();
    }
}
