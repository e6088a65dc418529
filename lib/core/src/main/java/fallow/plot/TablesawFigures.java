package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.plot.ChartModel.BarMode;
import fallow.plot.ChartModel.Dash;
import fallow.plot.ChartModel.Form;
import fallow.plot.Frame.Scale;
import java.awt.Color;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tech.tablesaw.plotly.components.Figure;

/**
 * Reopens a figure as a {@link Chart}. One from a chart brings it along. Tablesaw's own traces have no getters, so
 * those are read from what they write.
 */
final class TablesawFigures {
    private static final int USUAL_BINS = 20;
    private static final double USUAL_MARKER_PIXELS = 6;
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Map<String, String> NAMED_COLORS = Map.of(
            "black", "#000000", "white", "#FFFFFF", "red", "#FF0000", "green", "#008000", "blue", "#0000FF", "orange",
            "#FFA500", "purple", "#800080", "gray", "#808080", "grey", "#808080");

    private final Chart chart;

    private TablesawFigures(Chart chart) {
        this.chart = chart;
    }

    /** A chart of the caller's own, or empty if no chart can show the figure. */
    static Optional<Chart> asChart(Figure figure) {
        if (figure instanceof ChartFigure made && made.hasOwnTraces()) {
            Chart copy = made.chart().copy();
            if (figure.getLayout() != null) {
                new TablesawFigures(copy).readLayout(PlotlyJson.of(figure).path("layout"));
            }
            return Optional.of(copy);
        }
        JsonNode json = PlotlyJson.of(figure);
        List<JsonNode> traces = json.path("data").valueStream().toList();
        if (!traces.stream().allMatch(TablesawFigures::isFlat)) {
            return Optional.empty();
        }
        var reader = new TablesawFigures(Chart.of(""));
        for (int i = 0; i < traces.size(); i++) {
            reader.readTrace(traces.get(i), Palette.SEQUENCE.get(i % Palette.SEQUENCE.size()));
        }
        json.at("/layout/shapes").forEach(reader::readReference);
        reader.readLayout(json.path("layout"));
        if (!json.at("/layout/showlegend").asBoolean(traces.size() > 1)) {
            reader.chart.legend(Chart.Legend.NONE);
        }
        return Optional.of(reader.chart);
    }

    private static boolean isFlat(JsonNode trace) {
        String type = trace.path("type").asText();
        boolean countsNumbers = type.equals("histogram")
                && trace.path("histnorm").asText().isEmpty()
                && trace.path("histfunc").asText("count").equals("count")
                && !trace.has("y")
                && !trace.at("/x/0").isTextual();
        return (countsNumbers || type.matches("scatter|bar|heatmap"))
                && trace.path("xaxis").asText("x").matches("x1?")
                && trace.path("yaxis").asText("y").matches("y1?");
    }

    private void readLayout(JsonNode layout) {
        Frame frame = chart.frame;
        frame.title = text(layout.at("/title/text"));
        frame.widthPixels = layout.path("width").asInt(frame.widthPixels);
        frame.heightPixels = layout.path("height").asInt(frame.heightPixels);
        frame.paper = color(layout.path("paper_bgcolor")).orElse(Color.WHITE);
        frame.ground = color(layout.path("plot_bgcolor")).orElse(Color.WHITE);
        frame.barMode = switch (layout.path("barmode").asText()) {
            case "stack", "relative" -> BarMode.STACK;
            case "overlay" -> BarMode.OVERLAY;
            default -> BarMode.GROUP;
        };
        if (!layout.path("showlegend").asBoolean(true)) {
            frame.legend = Chart.Legend.NONE;
        }
        readAxis(layout.path("xaxis"), frame.x);
        readAxis(layout.path("yaxis"), frame.y);
    }

    private static void readAxis(JsonNode axis, Scale scale) {
        scale.title = text(axis.at("/title/text"));
        scale.log = axis.path("type").asText().equals("log");
        scale.reversed = axis.path("autorange").asText().equals("reversed");
        scale.ticks = Numbers.of(axis.path("tickvals"));
        double[] ends = Numbers.of(axis.path("range"));
        double[] range =
                scale.log ? Arrays.stream(ends).map(end -> Math.pow(10, end)).toArray() : ends;
        boolean usable = range.length == 2 && Double.isFinite(range[0] - range[1]) && range[0] != range[1];
        scale.range = usable ? range : new double[0];
    }

    private void readTrace(JsonNode trace, String usualColor) {
        String name = text(trace.path("name"));
        String type = trace.path("type").asText();
        Consumer<SeriesDraft> style = last -> style(last, trace, usualColor);
        if (type.equals("histogram")) {
            int bins = trace.path("nbinsx").asInt();
            chart.histogram(name, Numbers.of(trace.path("x")), bins > 0 ? bins : USUAL_BINS)
                    .style(style);
            return;
        }
        double[] x = positions(trace.path("x"), chart.frame.x);
        double[] y = positions(trace.path("y"), chart.frame.y);
        if (type.equals("heatmap")) {
            readMap(x, y, trace.path("z"));
            return;
        }
        y = resized(y, x.length);
        if (type.equals("bar")) {
            boolean lying = trace.path("orientation").asText().equals("h");
            chart.add(lying ? Form.LYING_BARS : Form.BARS, name, x, y).style(style);
        } else if (trace.at("/marker/size").isArray()) {
            readBubbles(name, x, y, resized(Numbers.of(trace.at("/marker/size")), x.length), style);
        } else {
            readScatter(trace, name, x, y, style);
        }
    }

    private void readScatter(JsonNode trace, String name, double[] x, double[] y, Consumer<SeriesDraft> style) {
        String mode = trace.path("mode").asText("lines");
        boolean points = mode.contains("markers") && !mode.contains("lines");
        chart.add(points ? Form.POINTS : Form.LINE, name, x, y).style(style).style(last -> {
            last.markers = mode.contains("markers");
            last.sizePixels = points
                    ? trace.at("/marker/size").asDouble(USUAL_MARKER_PIXELS)
                    : trace.at("/line/width").asDouble(0);
            if (mode.contains("text")) {
                last.labels = IntStream.range(0, x.length)
                        .mapToObj(i -> text(trace.path("text").path(i)))
                        .toList();
            }
            if (trace.path("fill").asText().matches("tozeroy|tonexty") && chart.seriesCount() == 1) {
                last.low = new double[y.length];
                last.high = y;
            }
        });
    }

    /** A series has one size of marker, so each whole size becomes a series. */
    private void readBubbles(String name, double[] x, double[] y, double[] sizes, Consumer<SeriesDraft> style) {
        IntStream.range(0, x.length)
                .filter(i -> sizes[i] > 0)
                .boxed()
                .collect(Collectors.groupingBy(i -> Math.max(1, Math.min(400, Math.round(sizes[i])))))
                .forEach((size, members) -> {
                    int[] kept = members.stream().mapToInt(i -> i).toArray();
                    chart.points(name, Numbers.pick(x, kept), Numbers.pick(y, kept))
                            .style(style)
                            .style(last -> {
                                last.sizePixels = (double) size;
                                last.opacity = Math.min(last.opacity, 0.7);
                            });
                });
    }

    private void readMap(double[] x, double[] y, JsonNode z) {
        if (x.length > 0 && y.length > 0) {
            double[][] values = IntStream.range(0, y.length)
                    .mapToObj(row -> resized(Numbers.of(z.path(row)), x.length))
                    .toArray(double[][]::new);
            chart.heatMap("", x, y, values);
        }
    }

    /** Only a chart's own figure, given other traces, has these. */
    private void readReference(JsonNode shape) {
        boolean level = shape.path("xref").asText().equals("paper");
        double[] at = {shape.path(level ? "y0" : "x0").asDouble()};
        chart.add(level ? Form.HORIZONTAL : Form.VERTICAL, text(shape.path("name")), at, at)
                .style(last -> style(last, shape, Palette.BLACK));
    }

    private static void style(SeriesDraft series, JsonNode trace, String usualColor) {
        Color color = color(trace.at("/line/color"))
                .or(() -> color(trace.at("/marker/color")))
                .or(() -> color(trace.path("fillcolor")))
                .orElse(Color.decode(usualColor));
        series.color = Palette.css(new Color(color.getRGB()));
        series.opacity = color.getAlpha()
                / 255.0
                * trace.path("opacity").asDouble(1)
                * trace.at("/marker/opacity").asDouble(1);
        series.thinned = false;
        series.inLegend &= trace.path("showlegend").asBoolean(true);
        series.dash = switch (trace.at("/line/dash").asText("solid")) {
            case "solid" -> null;
            case "dot" -> Dash.DOT;
            case "dashdot" -> Dash.DASH_DOT;
            case "longdash" -> Dash.LONG_DASH;
            case "longdashdot" -> Dash.LONG_DASH_DOT;
            default -> Dash.DASH;
        };
        String symbol = trace.at("/marker/symbol").asText("circle");
        series.hollow = symbol.endsWith("-open");
        series.symbol = symbol.equals("circle") ? null : symbol.replace("-open", "");
        JsonNode error = trace.path("error_y");
        if (error.has("arrayminus")) {
            double[] below = Numbers.of(error.path("arrayminus"));
            double[] above = Numbers.of(error.path("array"));
            series.low = new double[below.length];
            series.high = new double[above.length];
            Arrays.setAll(series.low, i -> series.y[i] - below[i]);
            Arrays.setAll(series.high, i -> series.y[i] + above[i]);
        }
    }

    private static double[] positions(JsonNode values, Scale scale) {
        double[] times =
                values.valueStream().mapToDouble(TablesawFigures::millis).toArray();
        long known = Numbers.range(times).getCount();
        if (known > 0
                && known
                        == values.valueStream().filter(value -> !value.isNull()).count()) {
            scale.time = true;
            return times;
        }
        return values.valueStream()
                .mapToDouble(value -> value.isTextual()
                        ? scale.positions(List.of(text(value)))[0]
                        : value.isNumber() ? value.doubleValue() : Double.NaN)
                .toArray();
    }

    /** Of a date or a date and time as Tablesaw writes them; otherwise NaN. */
    private static double millis(JsonNode value) {
        String text = value.asText();
        if (!DATE.matcher(text).lookingAt()) {
            return Double.NaN;
        }
        try {
            return (double) LocalDateTime.parse(text.contains("T") ? text.replace("Z", "") : text + "T00:00")
                    .toInstant(ZoneOffset.UTC)
                    .toEpochMilli();
        } catch (DateTimeParseException onlyLikeADate) {
            return Double.NaN;
        }
    }

    private static double[] resized(double[] values, int count) {
        return IntStream.range(0, count)
                .mapToDouble(i -> i < values.length ? values[i] : Double.NaN)
                .toArray();
    }

    private static String text(JsonNode markup) {
        return Markup.unescape(markup.asText());
    }

    /** Reads {@code #RRGGBB}, {@code #RGB}, {@code rgb(...)}, {@code rgba(...)} and the commonest names. */
    private static Optional<Color> color(JsonNode css) {
        String text = css.asText().strip().replaceFirst("^#(.)(.)(.)$", "#$1$1$2$2$3$3");
        text = NAMED_COLORS.getOrDefault(text, text);
        if (text.matches("#\\p{XDigit}{6}")) {
            return Optional.of(Color.decode(text));
        }
        if (!text.matches("rgba?\\(\\s*\\d+(\\s*,\\s*\\d*\\.?\\d+){2,3}\\s*\\)")) {
            return Optional.empty();
        }
        double[] parts = Arrays.stream(text.replaceAll("[^\\d.,]", "").split(","))
                .mapToDouble(part -> Math.min(255, Double.parseDouble(part)))
                .toArray();
        var solid = new Color((int) parts[0], (int) parts[1], (int) parts[2]);
        return Optional.of(Palette.faded(solid, parts.length > 3 ? parts[3] : 1));
    }
}
