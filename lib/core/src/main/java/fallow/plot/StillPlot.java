package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.annotations.XYAnnotation;
import org.jfree.chart.annotations.XYPointerAnnotation;
import org.jfree.chart.annotations.XYPolygonAnnotation;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.DefaultIntervalXYDataset;
import org.jfree.data.xy.DefaultXYDataset;
import org.jspecify.annotations.Nullable;

/** Redraws Plotly's scatter, bar and heat map traces and its reference lines on a JFreeChart plot. */
final class StillPlot {
    static final List<String> TYPES = List.of("scatter", "bar", "heatmap");
    private static final Shape SWATCH = new Rectangle2D.Double(-5, -5, 10, 10);
    private static final Shape DASH = new Line2D.Double(-12, 0, 12, 0);

    final StillAxis x;
    final StillAxis y;
    final XYPlot plot;
    final List<PaintScaleLegend> colorBars = new ArrayList<>();
    private final XYLineAndShapeRenderer ground = new XYLineAndShapeRenderer();
    private final LegendItemCollection legend = new LegendItemCollection();
    private final Map<Double, Double> stackHeights = new HashMap<>();
    private final JsonNode layout;
    private final List<JsonNode> barTraces;

    StillPlot(List<JsonNode> traces, JsonNode layout) {
        this.layout = layout;
        barTraces = traces.stream()
                .filter(trace -> trace.path("type").asText().equals("bar"))
                .toList();
        x = new StillAxis(layout.path("xaxis"));
        y = new StillAxis(layout.path("yaxis"));
        plot = new XYPlot(new DefaultXYDataset(), x, y, ground);
        plot.setFixedLegendItems(legend);
        int barIndex = 0;
        for (int i = 0; i < traces.size(); i++) {
            JsonNode trace = traces.get(i);
            Color usual = Color.decode(Palette.SEQUENCE.get(i % Palette.SEQUENCE.size()));
            Color color = StillStyle.faded(
                    StillStyle.color(trace.at("/line/color"), StillStyle.color(trace.at("/marker/color"), usual)),
                    trace.path("opacity").asDouble(1)
                            * trace.at("/marker/opacity").asDouble(1));
            switch (trace.path("type").asText()) {
                case "bar" -> bars(trace, color, barIndex++);
                case "heatmap" -> cells(trace);
                default -> scatter(trace, color);
            }
        }
        layout.path("shapes").forEach(this::reference);
        x.fit();
        y.fit();
        decorate();
    }

    private void decorate() {
        plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
        plot.setBackgroundPaint(StillStyle.color(layout.path("plot_bgcolor"), Color.WHITE));
        plot.setOutlineVisible(false);
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setInsets(new RectangleInsets(8, 4, 2, 22));
        plot.setDomainGridlinesVisible(layout.at("/xaxis/showgrid").asBoolean(!x.isCategorical()));
        plot.setRangeGridlinesVisible(layout.at("/yaxis/showgrid").asBoolean(!y.isCategorical()));
        plot.setDomainGridlinePaint(Color.decode(Frame.GRID_COLOR));
        plot.setRangeGridlinePaint(Color.decode(Frame.GRID_COLOR));
        plot.setDomainGridlineStroke(new BasicStroke(1));
        plot.setRangeGridlineStroke(new BasicStroke(1));
    }

    private void scatter(JsonNode trace, Color color) {
        double[] xs = x.positions(trace.path("x"));
        double[] ys = Arrays.copyOf(y.positions(trace.path("y")), xs.length);
        String mode = trace.path("mode").asText("lines");
        boolean lines = mode.contains("lines");
        boolean markers = mode.contains("markers");
        x.include(markers || layout.at("/yaxis/scaleanchor").isTextual(), xs);
        y.include(true, ys);
        if (trace.path("fill").asText().equals("toself")) {
            // A band that dips below a log axis's zero runs off the bottom.
            double floor = Numbers.range(ys).getMin() - 10;
            double[] corners = IntStream.range(0, xs.length)
                    .filter(i -> Double.isFinite(xs[i]))
                    .boxed()
                    .flatMapToDouble(i -> DoubleStream.of(xs[i], Double.isNaN(ys[i]) ? floor : ys[i]))
                    .toArray();
            behind(new XYPolygonAnnotation(corners, null, null, StillStyle.color(trace.path("fillcolor"), color)));
        }
        var renderer = new XYLineAndShapeRenderer(lines, markers);
        Stroke stroke = StillStyle.stroke(trace.path("line"));
        Shape symbol = StillStyle.symbol(trace.path("marker"));
        boolean filled = !trace.at("/marker/symbol").asText().endsWith("-open");
        renderer.setDrawSeriesLineAsPath(true);
        renderer.setDrawOutlines(!filled);
        renderer.setDefaultShapesFilled(filled);
        renderer.setSeriesPaint(0, color);
        renderer.setSeriesStroke(0, stroke);
        renderer.setSeriesShape(0, symbol);
        var data = new DefaultXYDataset();
        data.addSeries("", new double[][] {xs, ys});
        plot.setDataset(plot.getDatasetCount(), data);
        plot.setRenderer(plot.getDatasetCount() - 1, renderer);
        whiskers(trace, xs);
        for (int i = 0; mode.contains("text") && i < xs.length; i++) {
            var label = new XYPointerAnnotation(Still.text(trace.path("text").path(i)), 0, 0, -Math.PI / 2);
            label.setArrowPaint(new Color(0, true));
            label.setBaseRadius(symbol.getBounds2D().getHeight() / 2);
            label.setLabelOffset(1);
            label.setTextAnchor(TextAnchor.BOTTOM_CENTER);
            write(label, xs[i], ys[i], Still.INK);
        }
        list(trace, color, markers ? symbol : null, filled, lines ? stroke : null);
    }

    private void bars(JsonNode trace, Color color, int index) {
        boolean lying = trace.path("orientation").asText().equals("h");
        StillAxis places = lying ? y : x;
        StillAxis lengths = lying ? x : y;
        double[] centres = places.positions(trace.path(lying ? "y" : "x"));
        double[] values = Arrays.copyOf(Numbers.of(trace.path(lying ? "x" : "y")), centres.length);
        String mode = layout.path("barmode").asText("group");
        int beside = mode.equals("group") ? barTraces.size() : 1;
        double width = trace.path("width").asDouble(0.7 * (places.isCategorical() ? 1 : spacing(centres)) / beside);
        for (int i = 0; i < centres.length; i++) {
            centres[i] += beside > 1 ? (index - (beside - 1) / 2.0) * width : 0;
            if (!Double.isFinite(centres[i] + lengths.position(values[i]))) {
                continue;
            }
            double top = mode.equals("stack") ? stackHeights.merge(centres[i], values[i], Double::sum) : values[i];
            double end = lengths.position(top);
            double base = lengths.position(top - values[i]);
            double near = centres[i] - width / 2;
            double far = centres[i] + width / 2;
            places.include(false, near, far);
            lengths.include(true, end);
            lengths.include(false, Double.isNaN(base) ? end - 0.5 : base);
            // On a log axis a bar rises from below the picture.
            base = Double.isNaN(base) ? end - 50 : base;
            behind(lying ? box(base, near, end, far, null, color) : box(near, base, far, end, null, color));
        }
        whiskers(trace, centres);
        list(trace, color, SWATCH, true, null);
    }

    private void whiskers(JsonNode trace, double[] xs) {
        JsonNode error = trace.path("error_y");
        if (error.isMissingNode()) {
            return;
        }
        double[] values = Numbers.of(trace.path("y"));
        double[] below = Numbers.of(error.path("arrayminus"));
        double[] above = Numbers.of(error.path("array"));
        int[] known = IntStream.range(0, xs.length)
                .filter(i -> Double.isFinite(xs[i] + y.position(values[i] - below[i]) + above[i]))
                .toArray();
        double[] at = Numbers.pick(xs, known);
        double[] low = Arrays.stream(known)
                .mapToDouble(i -> y.position(values[i] - below[i]))
                .toArray();
        double[] high = Arrays.stream(known)
                .mapToDouble(i -> y.position(values[i] + above[i]))
                .toArray();
        y.include(true, low);
        y.include(true, high);
        var data = new DefaultIntervalXYDataset();
        data.addSeries("", new double[][] {at, at, at, low, low, high});
        var renderer = new XYErrorRenderer();
        renderer.setDrawXError(false);
        renderer.setDefaultShapesVisible(false);
        renderer.setCapLength(8);
        renderer.setErrorPaint(StillStyle.color(error.path("color"), Still.INK));
        renderer.setErrorStroke(new BasicStroke(1.3f));
        plot.setDataset(plot.getDatasetCount(), data);
        plot.setRenderer(plot.getDatasetCount() - 1, renderer);
    }

    private void cells(JsonNode trace) {
        double[][] values = trace.path("z").valueStream().map(Numbers::of).toArray(double[][]::new);
        double[] xEdges = edges(x.positions(trace.path("x")));
        double[] yEdges = edges(y.positions(trace.path("y")));
        x.include(false, xEdges);
        y.include(false, yEdges);
        StillScale scale = StillScale.of(trace, values);
        // An outline in the cell's own colour closes the hairline gaps between cells.
        var outline = new BasicStroke(0.6f);
        for (int row = 0; row < Math.min(values.length, yEdges.length - 1); row++) {
            for (int column = 0; column < Math.min(values[row].length, xEdges.length - 1); column++) {
                if (Double.isNaN(values[row][column])) {
                    continue;
                }
                Color color = scale.getPaint(values[row][column]);
                var cell = new Rectangle2D.Double();
                cell.setFrameFromDiagonal(xEdges[column], yEdges[row], xEdges[column + 1], yEdges[row + 1]);
                behind(box(cell.x, cell.y, cell.getMaxX(), cell.getMaxY(), outline, color));
                JsonNode text = trace.path("text").path(row).path(column);
                if (text.isTextual()) {
                    Color ink = color.getGreen() > 150 ? Still.INK : Color.WHITE;
                    write(new XYTextAnnotation(text.asText(), 0, 0), cell.getCenterX(), cell.getCenterY(), ink);
                }
            }
        }
        if (trace.path("showscale").asBoolean(true)) {
            var axis = new StillAxis(trace.path("colorbar"));
            axis.setAxisLineVisible(false);
            var bar = new PaintScaleLegend(scale, axis);
            bar.setPosition(RectangleEdge.RIGHT);
            bar.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
            bar.setStripWidth(14);
            bar.setStripOutlineVisible(false);
            bar.setMargin(10, 0, 48, 8);
            colorBars.add(bar);
        }
    }

    private void reference(JsonNode shape) {
        Color color = StillStyle.color(shape.at("/line/color"), Still.INK);
        Stroke stroke = StillStyle.stroke(shape.path("line"));
        boolean level = shape.path("xref").asText().equals("paper");
        StillAxis axis = level ? y : x;
        double at = axis.position(shape.path(level ? "y0" : "x0"));
        if (Double.isNaN(at)) {
            return;
        }
        axis.include(true, at);
        var marker = new ValueMarker(at, color, stroke, color, stroke, 1);
        if (level) {
            plot.addRangeMarker(marker);
        } else {
            plot.addDomainMarker(marker);
        }
        list(shape, color, null, true, stroke);
    }

    private void behind(XYAnnotation annotation) {
        ground.addAnnotation(annotation, Layer.BACKGROUND);
    }

    private void write(XYTextAnnotation label, double atX, double atY, Color ink) {
        if (Double.isFinite(atX + atY)) {
            label.setX(atX);
            label.setY(atY);
            label.setFont(Still.font(12));
            label.setPaint(ink);
            plot.addAnnotation(label, false);
        }
    }

    private void list(JsonNode trace, Color color, @Nullable Shape symbol, boolean filled, @Nullable Stroke line) {
        String name = Still.text(trace.path("name"));
        if (name.isEmpty() || !trace.path("showlegend").asBoolean(true)) {
            return;
        }
        boolean white = color.equals(Color.WHITE);
        var thin = new BasicStroke(1);
        Shape shape = symbol == null ? SWATCH : symbol;
        // An unseen dash gives every entry the same width.
        Color dash = line == null ? new Color(0, true) : color;
        Stroke stroke = line == null ? thin : line;
        legend.add(new LegendItem(
                name,
                null,
                null,
                null,
                symbol != null,
                shape,
                filled,
                color,
                !filled || white,
                white ? Color.GRAY : color,
                thin,
                true,
                DASH,
                stroke,
                dash));
    }

    /** A polygon, because JFreeChart's box vanishes on a reversed axis. */
    private static XYAnnotation box(double x0, double y0, double x1, double y1, @Nullable Stroke outline, Color color) {
        return new XYPolygonAnnotation(new double[] {x0, y0, x1, y0, x1, y1, x0, y1}, outline, color, color);
    }

    /** The borders of cells with these centres. */
    private static double[] edges(double[] centres) {
        int count = centres.length;
        if (count < 2) {
            return count == 0 ? centres : new double[] {centres[0] - 0.5, centres[0] + 0.5};
        }
        double[] edges = new double[count + 1];
        Arrays.setAll(edges, i -> i == 0 || i == count ? 0 : (centres[i - 1] + centres[i]) / 2);
        edges[0] = 2 * centres[0] - edges[1];
        edges[count] = 2 * centres[count - 1] - edges[count - 1];
        return edges;
    }

    private static double spacing(double[] centres) {
        double[] sorted = Arrays.stream(centres)
                .filter(Double::isFinite)
                .sorted()
                .distinct()
                .toArray();
        return IntStream.range(1, sorted.length)
                .mapToDouble(i -> sorted[i] - sorted[i - 1])
                .min()
                .orElse(1);
    }
}
