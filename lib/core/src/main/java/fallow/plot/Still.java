package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.encoders.EncoderUtil;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.VerticalAlignment;
import org.jfree.svg.SVGGraphics2D;
import org.jfree.svg.ViewBox;
import tech.tablesaw.plotly.components.Figure;

/** A figure as SVG or PNG, drawn by JFreeChart with no browser. */
public final class Still {
    static final Color INK = Color.decode(Palette.BLACK);

    private static final float JPEG_QUALITY = 0.85f;

    private static final String UNSEEN = "\u200C";

    private final JFreeChart chart;
    private final int widthPixels;
    private final int heightPixels;

    private Still(JsonNode figure) {
        JsonNode layout = figure.path("layout");
        widthPixels = layout.path("width").asInt(Frame.WIDTH_PIXELS);
        heightPixels = layout.path("height").asInt(Frame.HEIGHT_PIXELS);
        List<JsonNode> traces =
                figure.path("data").valueStream().map(StillHistogram::asBars).toList();
        var drawn = new StillPlot(traces, layout);
        chart = new JFreeChart(null, null, drawn.plot, false);
        chart.setBackgroundPaint(StillStyle.color(layout.path("paper_bgcolor"), Color.WHITE));
        chart.setPadding(new RectangleInsets(6, 4, 4, 4));
        chart.getRenderingHints().put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        addTitle(text(layout.at("/title/text")));
        if (layout.path("showlegend").asBoolean(traces.size() > 1)) {
            addLegend(layout.at("/legend/orientation").asText().equals("h"));
        }
        drawn.colorBars.forEach(chart::addSubtitle);
        if (layout.at("/yaxis/scaleanchor").isTextual()) {
            equalizeAspect(drawn, layout.at("/yaxis/constrain").isTextual());
        }
    }

    /** Whether all of a figure's traces are of the types that a still image has, on one pair of axes. */
    public static boolean canDraw(Figure figure) {
        return canDraw(PlotlyJson.of(figure));
    }

    public static Still of(Figure figure) {
        JsonNode json = PlotlyJson.of(figure);
        if (!canDraw(json)) {
            throw new BadInputException(
                    "a still image can show lines, points, bars, histograms and heat maps on one pair of axes;"
                            + " save this figure with the camera button above it");
        }
        return new Still(json);
    }

    /** Text stays text, which a drawing program can edit. */
    public String svg() {
        var canvas = new SVGGraphics2D(widthPixels, heightPixels);
        canvas.setDefsKeyPrefix("f" + widthPixels + "-");
        canvas.setGeomDoubleConverter(value -> Require.plain(Math.rint(value * 100) / 100));
        draw(canvas, new ChartRenderingInfo(null));
        return canvas.getSVGElement(null, true, new ViewBox(0, 0, widthPixels, heightPixels), null, null)
                .replace(UNSEEN, "");
    }

    /** With {@code scale} image pixels to each of the figure's. */
    public byte[] png(double scale) {
        return raster("png", scale);
    }

    /** At the figure's own size: a small preview of a busy figure. */
    public byte[] jpeg() {
        return raster("jpeg", 1);
    }

    private byte[] raster(String format, double scale) {
        Require.between("scale", scale, 0.1, 10_000.0 / Math.max(widthPixels, heightPixels));
        var image = new BufferedImage(
                (int) (widthPixels * scale), (int) (heightPixels * scale), BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.scale(scale, scale);
        draw(canvas, new ChartRenderingInfo(null));
        try {
            return EncoderUtil.encode(image, format, JPEG_QUALITY);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    /** JFreeSVG takes a typed "&amp;lt;" for already escaped, unless something unseen parts the &amp; from the rest. */
    static String text(JsonNode markup) {
        return Markup.unescape(markup.asText()).replace("&", "&" + UNSEEN);
    }

    static Font font(int sizePixels) {
        return new Font(Font.SANS_SERIF, Font.PLAIN, sizePixels);
    }

    private static boolean canDraw(JsonNode figure) {
        return figure.path("data")
                .valueStream()
                .map(StillHistogram::asBars)
                .allMatch(trace -> StillPlot.TYPES.contains(trace.path("type").asText())
                        && trace.path("xaxis").asText("x").matches("x1?")
                        && trace.path("yaxis").asText("y").matches("y1?"));
    }

    private void addTitle(String text) {
        if (!text.isEmpty()) {
            var title = new TextTitle(text, font(15));
            title.setPaint(INK);
            title.setHorizontalAlignment(HorizontalAlignment.LEFT);
            title.setTextAlignment(HorizontalAlignment.LEFT);
            title.setPadding(4, 6, 8, 0);
            chart.setTitle(title);
        }
    }

    private void addLegend(boolean below) {
        var legend = new LegendTitle(chart.getPlot());
        legend.setItemFont(font(12));
        legend.setItemPaint(INK);
        legend.setItemLabelPadding(new RectangleInsets(3, 4, 3, 8));
        legend.setPosition(below ? RectangleEdge.BOTTOM : RectangleEdge.RIGHT);
        legend.setVerticalAlignment(VerticalAlignment.TOP);
        legend.setMargin(6, 0, 0, 0);
        chart.addLegend(legend);
    }

    /** Shrinks the plot, or else widens one axis's range, as Plotly does. A trial drawing gives the room. */
    private void equalizeAspect(StillPlot drawn, boolean keepRanges) {
        var info = new ChartRenderingInfo(null);
        draw(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics(), info);
        Rectangle2D area = info.getPlotInfo().getDataArea();
        double xLength = drawn.x.getRange().getLength();
        double yLength = drawn.y.getRange().getLength();
        double pixelsPerUnit = Math.min(area.getWidth() / xLength, area.getHeight() / yLength);
        if (keepRanges) {
            double side = (area.getWidth() - xLength * pixelsPerUnit) / 2;
            double top = (area.getHeight() - yLength * pixelsPerUnit) / 2;
            RectangleInsets old = drawn.plot.getInsets();
            drawn.plot.setInsets(new RectangleInsets(
                    old.getTop() + top, old.getLeft() + side, old.getBottom() + top, old.getRight() + side));
        } else {
            drawn.x.resizeRange(area.getWidth() / pixelsPerUnit / xLength);
            drawn.y.resizeRange(area.getHeight() / pixelsPerUnit / yLength);
        }
    }

    private void draw(Graphics2D canvas, ChartRenderingInfo info) {
        chart.draw(canvas, new Rectangle2D.Double(0, 0, widthPixels, heightPixels), info);
    }
}
