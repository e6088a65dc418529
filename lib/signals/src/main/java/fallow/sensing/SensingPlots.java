package fallow.sensing;

import fallow.experiment.Results;
import fallow.experiment.Run;
import fallow.experiment.RunContext;
import fallow.input.Json;
import fallow.input.Require;
import fallow.plot.Chart;
import fallow.plot.Palette;
import fallow.plot.Plots;
import fallow.radio.Position;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Symbol;

/** Figures of spectrum sensing. */
public final class SensingPlots {
    private static final int GRID_STEPS = 100;
    private static final int MOST_REPORTS_SHOWN = 300;
    private static final double LOG_AXIS_RATIO = 20;
    private static final List<String> REGION_COLORS = List.of("#D9EAF5", "#FAE3D2");

    private SensingPlots() {}

    /** Detection against false alarm, as the threshold moves. */
    public static Figure roc(Results results) {
        double[] ends = {0, 1};
        return Chart.from(Plots.curve(results, "roc", "False-alarm rate", "Detection rate"))
                .title("ROC curves")
                .line("guessing", ends, ends)
                .color(Palette.GREY)
                .dotted()
                .figure();
    }

    /** Where the owners and the sensors stand. */
    public static Figure layout(SensorNetwork network) {
        Chart chart = Chart.of("Owners and sensors").x("x (m)").y("y (m)").equalAspect();
        positions(chart, "sensor", network.sensors()).color(Palette.BLUE);
        return positions(chart, "owner", network.owners())
                .color(Palette.RED)
                .symbol(Symbol.SQUARE)
                .figure();
    }

    /** For two sensors: the reports that a rule calls idle and busy, under some that it trained on with seed 1. */
    public static Figure decisionRegions(SensorNetwork network, FusionRule rule) {
        if (network.sensors().size() != 2) {
            throw Require.refusal("the number of sensors", network.sensors().size(), "2 to draw decision regions");
        }
        FusionModel model = rule.train(network, 1);
        Reports training = network.training(RunContext.of(1));
        double[] x = span(training.energies(), 0);
        double[] y = span(training.energies(), 1);
        int[][] cells = new int[y.length][];
        for (int row = 0; row < y.length; row++) {
            double second = y[row];
            double[][] reports = Arrays.stream(x)
                    .mapToObj(first -> new double[] {first, second})
                    .toArray(double[][]::new);
            cells[row] = Arrays.stream(model.scores(Energies.of(reports)))
                    .mapToInt(score -> score > 0 ? 1 : 0)
                    .toArray();
        }
        Chart chart = Chart.of("Decisions of " + rule.name())
                .x("Energy at the first sensor, over noise")
                .y("Energy at the second sensor, over noise")
                .categoryMap(x, y, cells, List.of("called idle", "called busy"), REGION_COLORS);
        reports(chart, "idle", training, false).color(Palette.BLUE);
        return reports(chart, "busy", training, true)
                .color(Palette.RED)
                .symbol(Symbol.SQUARE)
                .figure();
    }

    /** A metric of a sweep over {@code sensors} alone, against how many there are. */
    public static Figure againstSensors(Results results, String metric) {
        if (!results.varied().equals(List.of("sensors"))) {
            throw Require.refusal("the list of varied settings", results.varied(), "[sensors]");
        }
        List<Run> runs = results.runs().stream()
                .map(run -> new Run(
                        List.of(String.valueOf(Json.literal(run.point().get(0)).size())),
                        run.method(),
                        run.seed(),
                        run.outcome(),
                        run.seconds()))
                .toList();
        return Plots.sweep(new Results(results.varied(), results.metrics(), runs, results.provenance()), metric);
    }

    /** A detector's statistic along a recording, with its threshold. */
    public static Figure scan(Scan scan) {
        var starts = scan.starts();
        var range = Arrays.stream(scan.statistics())
                .filter(value -> !Double.isNaN(value))
                .summaryStatistics();
        Chart chart = Chart.of(scan.detector() + " along the recording")
                .x("Start of the block (" + starts.name() + ")")
                .y("Statistic")
                .line(scan.detector(), starts.asDoubleArray(), scan.statistics())
                .horizontal("threshold", scan.threshold());
        return (range.getMin() > 0 && range.getMax() > LOG_AXIS_RATIO * range.getMin() ? chart.logY() : chart).figure();
    }

    private static Chart positions(Chart chart, String name, List<Position> positions) {
        return chart.points(
                name,
                positions.stream().mapToDouble(Position::xMetres).toArray(),
                positions.stream().mapToDouble(Position::yMetres).toArray());
    }

    private static Chart reports(Chart chart, String name, Reports reports, boolean busy) {
        List<double[]> shown = IntStream.range(
                        0, Math.min(MOST_REPORTS_SHOWN, reports.energies().count()))
                .filter(i -> reports.isBusy(i) == busy)
                .mapToObj(reports.energies()::report)
                .toList();
        return chart.points(
                name,
                shown.stream().mapToDouble(report -> report[0]).toArray(),
                shown.stream().mapToDouble(report -> report[1]).toArray());
    }

    /** Even steps over a little more than the range of one sensor's energies. */
    private static double[] span(Energies energies, int sensor) {
        var seen = IntStream.range(0, energies.count())
                .mapToDouble(i -> energies.report(i)[sensor])
                .summaryStatistics();
        double margin = 0.03 * Math.max(seen.getMax() - seen.getMin(), 1e-3 * seen.getMax());
        double least = Math.max(seen.getMin() / 2, seen.getMin() - margin);
        double step = (seen.getMax() + margin - least) / (GRID_STEPS - 1);
        return IntStream.range(0, GRID_STEPS).mapToDouble(i -> least + i * step).toArray();
    }
}
