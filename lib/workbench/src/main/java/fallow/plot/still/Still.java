package fallow.plot.still;

import fallow.input.Require;
import fallow.plot.Chart;
import fallow.plot.Chart.Legend;
import fallow.plot.ChartModel;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import tech.tablesaw.plotly.components.Figure;

/** A figure as SVG, PNG or PDF. It has the chart's width, and is taller than the chart where its texts need that. */
public final class Still {
    private static final double PIXELS_PER_INCH = 96;
    private static final double MAX_IMAGE_PIXELS = 150e6;
    private static final int NARROW_WIDTH = 360;
    private static final int NARROW_HEIGHT = 340;

    private final ChartModel model;
    private final Page page;

    private Still(ChartModel model, int width, int height, Legend legend) {
        this.model = model;
        page = new Page(model, width, height, legend);
    }

    /** Refuses a figure that no {@link Chart} can show. */
    public static Still of(Figure figure) {
        return of(Chart.from(figure).model());
    }

    public static Still of(ChartModel model) {
        Legend legend = model.sheet().legend();
        return new Still(
                model,
                model.sheet().width(),
                model.sheet().height(),
                legend == Legend.AUTO && !model.hasRoomAtRight() ? Legend.BELOW : legend);
    }

    /** Laid out for a phone, with text of the usual size and the legend below. */
    public Still narrow() {
        return page.width() <= NARROW_WIDTH
                ? this
                : new Still(
                        model,
                        NARROW_WIDTH,
                        Math.min(NARROW_HEIGHT, model.sheet().height()),
                        model.sheet().legend() == Legend.NONE ? Legend.NONE : Legend.BELOW);
    }

    /** Text stays text, which a drawing program can edit. */
    public String svg() {
        var canvas = new SvgCanvas();
        page.draw(canvas);
        return canvas.document(page.width(), page.height());
    }

    /** One page of the figure's size, with its font embedded. */
    public byte[] pdf() {
        return Pdf.of(page.width(), page.height(), page::draw);
    }

    /** With {@code scale} image pixels to each of the figure's. */
    public byte[] png(double scale) {
        return Rasters.png(image(scale, false), scale * PIXELS_PER_INCH);
    }

    /** At the figure's own size: a small preview of a busy figure. */
    public byte[] jpeg() {
        return Rasters.jpeg(image(1, true));
    }

    private BufferedImage image(double scale, boolean preview) {
        Require.between("scale", scale, 0.1, Math.sqrt(MAX_IMAGE_PIXELS / page.width() / page.height()));
        var image = new BufferedImage(
                (int) (page.width() * scale), (int) (page.height() * scale), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setColor(Color.WHITE);
        graphics.fillRect(0, 0, image.getWidth(), image.getHeight());
        graphics.scale(scale, scale);
        page.draw(new Java2dCanvas(graphics, preview));
        return image;
    }
}
