package fallow.modulation;

import fallow.input.BadInputException;
import fallow.measurement.IqRecording;
import fallow.modulation.recording.Finding;
import fallow.plot.Chart;
import fallow.plot.Palette;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Symbol;

/** Figures of modulation classification. Constellations show the first receive antenna. */
public final class ModulationPlots {
    private static final int SHOWN_SYMBOLS = 80;

    private ModulationPlots() {}

    /** The samples in the I/Q plane. */
    public static Figure constellation(Samples received) {
        return plane("Received samples", received).figure();
    }

    /** The symbols of PSK or QAM with the carrier removed, the amplitude of ASK, or the frequency of FSK. */
    public static Figure burst(Burst burst) {
        String title = burst.modulation()
                + (burst.startSeconds().isPresent()
                        ? String.format(
                                Locale.ROOT,
                                " from %.4f s",
                                burst.startSeconds().getAsDouble())
                        : " from sample " + burst.firstSample());
        Finding found = burst.finding;
        if (found.trace().length == 0 && found.points().length() == 0) {
            return Chart.of(title + ": no symbols were found")
                    .size(620, 240)
                    .x("I")
                    .y("Q")
                    .points("samples", new double[] {0}, new double[] {Double.NaN})
                    .figure();
        } else if (found.trace().length == 0) {
            return plane(title, new Samples(found.points())).figure();
        }
        int shown =
                (int) Math.min(found.trace().length, SHOWN_SYMBOLS * found.samplesPerSymbol() / found.traceStride());
        return Chart.of(title)
                .x("Samples into the burst")
                .y(found.candidate().equals(Finding.ASK) ? "Amplitude" : "Frequency (cycles a sample)")
                .size(760, 300)
                .line(
                        "trace",
                        IntStream.range(0, shown)
                                .mapToDouble(at -> at * found.traceStride())
                                .toArray(),
                        Arrays.copyOf(found.trace(), shown))
                .figure();
    }

    /** The recording's waterfall, with a bar and a name over each burst. */
    public static Figure bursts(IqRecording recording, Verdict verdict) {
        return BurstWaterfall.of(recording, verdict);
    }

    /** A block's samples with its true centroids, and those of a fit. */
    public static Figure constellation(Block block, Fit fit) {
        Chart chart = plane(block.sent() + " was sent", block.received());
        add(chart, "true centroids", block.centroids())
                .color(Palette.BLACK)
                .symbol(Symbol.SQUARE)
                .hollow();
        return add(chart, "fitted centroids", fit.centroids())
                .colorOf("clustering")
                .figure();
    }

    private static Chart plane(String title, Samples received) {
        Chart chart = Chart.of(title).x("I").y("Q").equalAspect().size(620, 480);
        return add(chart, "samples", received).color(Palette.BLUE).weight(4);
    }

    private static Chart add(Chart chart, String name, Samples points) {
        return chart.points(
                name,
                IntStream.range(0, points.length())
                        .mapToDouble(n -> points.i(n, 0))
                        .toArray(),
                IntStream.range(0, points.length())
                        .mapToDouble(n -> points.q(n, 0))
                        .toArray());
    }

    /** For each modulation sent, the share of its blocks taken for each candidate. */
    public static Figure confusion(Score score) {
        List<String> names = score.classes();
        double[][] shares = names.stream()
                .map(sent -> names.stream()
                        .mapToDouble(decided -> score.share(sent, decided))
                        .toArray())
                .toArray(double[][]::new);
        return Chart.of(String.format(Locale.ROOT, "%s: accuracy %.3f", score.method(), score.accuracy()))
                .x("Decided")
                .y("Sent")
                .size(Math.min(1000, 400 + 30 * names.size()), Math.min(900, 280 + 25 * names.size()))
                .heatMap("Share", names, names, shares)
                .colorRange(0, 1)
                .figure();
    }

    /** Each method's accuracy on a labelled set's test blocks, by their SNR. */
    public static Figure accuracyBySnr(Score... scores) {
        Chart chart =
                Chart.of("Accuracy against SNR").x("SNR (dB)").y("Accuracy").yRange(0, 1.02);
        for (Score score : scores) {
            Table bySnr = score.bySnr();
            if (bySnr.isEmpty()) {
                throw new BadInputException("the dataset gives no SNRs; add an array snr to it");
            }
            chart.line(
                            score.method(),
                            bySnr.intColumn("snrDb").asDoubleArray(),
                            bySnr.doubleColumn("accuracy").asDoubleArray())
                    .markers();
        }
        return chart.figure();
    }

    /** The attention's weight on each symbol over the even weight, beside the samples' magnitudes. */
    public static Figure attention(TrainedNetwork network, Samples received) {
        double[] weights = network.attention(received);
        double[] symbols = IntStream.range(0, weights.length).asDoubleStream().toArray();
        double[] sizes = IntStream.range(0, weights.length)
                .mapToDouble(n -> Math.hypot(received.i(n, 0), received.q(n, 0)))
                .toArray();
        return Chart.of("Attention over one block")
                .x("Symbol")
                .y("Magnitude, or weight (1 is even)")
                .points("sample's magnitude", symbols, sizes)
                .color(Palette.GREY)
                .line(
                        "attention's weight",
                        symbols,
                        Arrays.stream(weights)
                                .map(each -> each * weights.length)
                                .toArray())
                .colorOf(network.name())
                .figure();
    }

    /** Each method's accuracy against the time that it takes to decide on one block. */
    public static Figure cost(List<Score> scores) {
        Chart chart = Chart.of("Accuracy and decision time")
                .x("Milliseconds a block")
                .y("Accuracy")
                .logX();
        for (Score score : scores) {
            chart.points(score.method(), new double[] {1e3 * score.secondsPerDecision()}, new double[] {score.accuracy()
                    })
                    .weight(11)
                    .labels(List.of(score.method()));
        }
        return chart.figure();
    }
}
