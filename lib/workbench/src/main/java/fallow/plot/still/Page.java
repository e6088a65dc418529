package fallow.plot.still;

import fallow.plot.Chart.Legend;
import fallow.plot.ChartModel;
import fallow.plot.ChartModel.Axis;
import fallow.plot.ChartModel.CellMap;
import fallow.plot.ChartModel.Series;
import fallow.plot.still.Canvas.Anchor;
import fallow.plot.still.Ticks.Tick;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.List;

/**
 * Lays a chart out: the title, legend and axes take the room that their texts need, and the data get the rest. The
 * width is fixed. The height grows where the texts would otherwise be cut, or leave the data too little.
 */
final class Page {
    private static final double MIN_DATA_SHARE = 0.6;
    private static final double RIGHT_LEGEND_SHARE = 0.32;
    private static final double NAMES_SHARE = 0.3;
    private static final int MAX_NAMED_ROWS = 60;

    /** Margins depend on the ticks, and ticks on the margins. They settle in a few rounds. */
    private static final int ROUNDS = 4;

    private final ChartModel model;
    private final int width;
    private final int askedHeight;
    private final double em;
    private final double gap;
    private final Color ink;
    private final TextBlock title;
    private final List<Series> listed;
    private final List<CellMap> scaledMaps;
    private final Ruler xRange;
    private final Ruler yRange;

    private Legend legendPlace;
    private int height;
    private Rectangle2D area;

    Page(ChartModel model, int width, int askedHeight, Legend legendPlace) {
        this.model = model;
        this.width = width;
        this.askedHeight = askedHeight;
        em = model.sheet().textSize();
        gap = 0.4 * em;
        ink = Ink.on(model.sheet().paper());
        title = TextBlock.wrapped(model.title(), model.sheet().titleSize(), width - 2 * edge());
        listed = model.series().stream()
                .filter(each -> each.inLegend() && !(each.form().isReference() && Double.isNaN(each.y()[0])))
                .toList();
        scaledMaps = model.maps().stream().filter(map -> !map.coded()).toList();
        var xExtent = new Extent(model.x());
        var yExtent = new Extent(model.y());
        model.maps().forEach(map -> MapPainter.measure(map, model.x(), xExtent, model.y(), yExtent));
        SeriesPainter.measure(model, xExtent, yExtent);
        xRange = xExtent.ruler();
        yRange = yExtent.ruler();
        area = new Rectangle2D.Double(0, 0, 0.7 * width, 0.7 * askedHeight);
        this.legendPlace = listed.isEmpty() ? Legend.NONE : legendPlace == Legend.AUTO ? Legend.RIGHT : legendPlace;
        settle();
        boolean crowdsOut = legendPlace == Legend.AUTO
                ? legend().height() > askedHeight - area.getY()
                : this.legendPlace.isInside() && legend().height() + 3 * gap > area.getHeight();
        if (crowdsOut) {
            this.legendPlace = Legend.BELOW;
            settle();
        }
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    private void settle() {
        for (int round = 0; round < ROUNDS; round++) {
            Ticks xTicks = xTicks();
            Ticks yTicks = yTicks();
            double overhang = xTicks.all().stream()
                    .mapToDouble(tick -> tick.pixel() + halfWidth(tick, xTicks) - area.getMaxX())
                    .reduce(gap, Math::max);
            double left = edge()
                    + Math.max(depth(yTitle()) + yTicks.widest() + 2 * gap, xTicks.upright() ? 0 : xTicks.widest() / 2);
            double right = edge() + Math.max(overhang, besideWidth());
            double top =
                    edge() + depth(title) + (legendPlace == Legend.ABOVE ? legend().height() + gap : 0) + 1.3 * gap;
            double bottom = edge() + belowAxis() + (legendPlace == Legend.BELOW ? legend().height() + gap : 0);
            int rows = Math.min(MAX_NAMED_ROWS, model.y().categories().size());
            double least = Math.max(MIN_DATA_SHARE * askedHeight, rows * yTicks.tallest());
            double tall = Math.max(least, askedHeight - top - bottom);
            area = new Rectangle2D.Double(left, top, Math.max(em, width - left - right), tall);
            double legendBottom = legendPlace == Legend.RIGHT ? top + legend().height() + edge() : 0;
            height = (int) Math.ceil(Math.max(top + tall + bottom, legendBottom) - 1e-6);
            if (keepsRanges()) {
                double scale = Math.min(area.getWidth() / xRange.span(), tall / yRange.span());
                double wide = Math.max(em, scale * xRange.span());
                double high = Math.max(em, scale * yRange.span());
                area = new Rectangle2D.Double(area.getCenterX() - wide / 2, area.getCenterY() - high / 2, wide, high);
            }
        }
    }

    void draw(Canvas canvas) {
        canvas.fill(new Rectangle2D.Double(0, 0, width, height), model.sheet().paper());
        if (!model.sheet().ground().equals(model.sheet().paper())) {
            canvas.fill(area, model.sheet().ground());
        }
        title.draw(canvas, edge(), edge(), Anchor.START, ink);
        model.maps().forEach(map -> new MapPainter(map).draw(canvas, x(), y(), area, tickSize()));
        drawAxes(canvas);
        new SeriesPainter(model, canvas, x(), y()).draw(area);
        double right = area.getMaxX();
        for (CellMap map : scaledMaps) {
            drawColorBar(canvas, map, right + 2 * gap);
            right += colorBarWidth(map);
        }
        if (legendPlace != Legend.NONE) {
            drawLegend(canvas, right);
        }
    }

    private void drawAxes(Canvas canvas) {
        var grid = new Path2D.Double();
        var rules = new Path2D.Double();
        rules.moveTo(area.getMinX(), area.getMinY());
        rules.lineTo(area.getMinX(), area.getMaxY());
        rules.lineTo(area.getMaxX(), area.getMaxY());
        Ticks xTicks = xTicks();
        double below = area.getMaxY() + 1.4 * gap;
        for (Tick tick : xTicks.all()) {
            rules.append(new Line2D.Double(tick.pixel(), area.getMaxY(), tick.pixel(), area.getMaxY() + gap), false);
            if (hasGrid(model.x())) {
                grid.append(new Line2D.Double(tick.pixel(), area.getMinY(), tick.pixel(), area.getMaxY()), false);
            }
            if (xTicks.upright()) {
                tick.label().drawUpright(canvas, tick.pixel() - tick.label().height() / 2, below, Anchor.END, ink);
            } else {
                tick.label().draw(canvas, tick.pixel(), below, Anchor.MIDDLE, ink);
            }
        }
        Ticks yTicks = yTicks();
        for (Tick tick : yTicks.all()) {
            rules.append(new Line2D.Double(area.getMinX() - gap, tick.pixel(), area.getMinX(), tick.pixel()), false);
            if (hasGrid(model.y())) {
                grid.append(new Line2D.Double(area.getMinX(), tick.pixel(), area.getMaxX(), tick.pixel()), false);
            }
            double top = tick.pixel() - tick.label().height() / 2;
            tick.label().draw(canvas, area.getMinX() - 1.6 * gap, top, Anchor.END, ink);
        }
        double thickness = model.sheet().print() ? 0.7 : 1;
        canvas.stroke(grid, Ink.GRID, Ink.solid(thickness));
        canvas.stroke(rules, model.sheet().print() ? ink : Ink.RULE, Ink.solid(thickness));
        TextBlock xTitle = xTitle();
        xTitle.draw(canvas, area.getCenterX(), area.getMaxY() + belowAxis() - xTitle.height(), Anchor.MIDDLE, ink);
        double left = area.getMinX() - 2 * gap - yTicks.widest() - depth(yTitle());
        yTitle().drawUpright(canvas, Math.max(0, left), area.getCenterY(), Anchor.MIDDLE, ink);
    }

    private void drawColorBar(Canvas canvas, CellMap map, double left) {
        new MapPainter(map).drawBar(canvas, new Rectangle2D.Double(left, area.getY(), em, area.getHeight()));
        Ticks ticks = colorTicks(map);
        var rules = new Path2D.Double();
        for (Tick tick : ticks.all()) {
            rules.append(new Line2D.Double(left + em, tick.pixel(), left + em + gap / 2, tick.pixel()), false);
            tick.label()
                    .draw(canvas, left + em + gap, tick.pixel() - tick.label().height() / 2, Anchor.START, ink);
        }
        canvas.stroke(rules, Ink.RULE, Ink.solid(1));
        upright(map.valueTitle())
                .drawUpright(canvas, left + em + 2 * gap + ticks.widest(), area.getCenterY(), Anchor.MIDDLE, ink);
    }

    private void drawLegend(Canvas canvas, double freeLeft) {
        LegendBox legend = legend();
        double centred =
                Math.max(edge(), Math.min(area.getCenterX() - legend.width() / 2, width - edge() - legend.width()));
        switch (legendPlace) {
            case RIGHT ->
                legend.draw(canvas, freeLeft + 3 * gap, Math.min(area.getY(), height - edge() - legend.height()), ink);
            case ABOVE -> legend.draw(canvas, centred, area.getY() - 2 * gap - legend.height(), ink);
            case BELOW -> legend.draw(canvas, centred, area.getMaxY() + belowAxis() + gap, ink);
            default -> {
                double x = legendPlace.isLeft() ? area.getMinX() + 2 * gap : area.getMaxX() - 2 * gap - legend.width();
                double y =
                        legendPlace.isTop() ? area.getMinY() + 1.5 * gap : area.getMaxY() - 1.5 * gap - legend.height();
                var box = new Rectangle2D.Double(x - gap, y - gap / 2, legend.width() + 2 * gap, legend.height() + gap);
                canvas.fill(box, Ink.faded(model.sheet().paper(), 0.88));
                canvas.stroke(box, Ink.RULE, Ink.solid(0.5));
                legend.draw(canvas, x, y, ink);
            }
        }
    }

    private LegendBox legend() {
        return switch (legendPlace) {
            case ABOVE, BELOW -> LegendBox.wide(listed, tickSize(), width - 2 * edge());
            case RIGHT -> LegendBox.tall(listed, tickSize(), RIGHT_LEGEND_SHARE * width);
            default -> LegendBox.tall(listed, tickSize(), 0.7 * area.getWidth());
        };
    }

    /** With equal aspect, a map or a given range shrinks the data's area. Otherwise one axis's range widens. */
    private boolean keepsRanges() {
        return model.sheet().equalAspect()
                && (!model.maps().isEmpty()
                        || model.x().range().length + model.y().range().length > 0);
    }

    private Ruler x() {
        return xRange.between(area.getMinX(), area.getMaxX()).widened(Math.max(1, stretch()));
    }

    private Ruler y() {
        return yRange.between(area.getMaxY(), area.getMinY()).widened(Math.max(1, 1 / stretch()));
    }

    /** How many times as long a unit would be on x as on y, where they should be equal. */
    private double stretch() {
        return model.sheet().equalAspect() ? area.getWidth() / xRange.span() / (area.getHeight() / yRange.span()) : 1;
    }

    private Ticks xTicks() {
        return Ticks.across(x(), tickSize(), 12 * em);
    }

    private Ticks yTicks() {
        return Ticks.up(y(), tickSize(), NAMES_SHARE * width);
    }

    private Ticks colorTicks(CellMap map) {
        var scale = new Axis("", false, List.of(), new double[0], new double[0], false, false);
        return Ticks.up(new Ruler(scale, map.least(), map.most(), area.getMaxY(), area.getMinY()), tickSize(), 0);
    }

    private TextBlock xTitle() {
        double room = 2 * (Math.min(area.getCenterX(), width - area.getCenterX()) - edge());
        return TextBlock.wrapped(model.x().title(), em, room);
    }

    private TextBlock yTitle() {
        return upright(model.y().title());
    }

    private TextBlock upright(String text) {
        return TextBlock.wrapped(text, em, Math.max(area.getHeight(), MIN_DATA_SHARE * askedHeight) + 2 * gap);
    }

    private double belowAxis() {
        Ticks ticks = xTicks();
        return 1.4 * gap + (ticks.upright() ? ticks.widest() : ticks.tallest()) + depth(xTitle());
    }

    private double besideWidth() {
        return scaledMaps.stream().mapToDouble(this::colorBarWidth).sum()
                + (legendPlace == Legend.RIGHT ? 3 * gap + legend().width() : 0);
    }

    private double colorBarWidth(CellMap map) {
        return 3 * gap + em + colorTicks(map).widest() + depth(upright(map.valueTitle()));
    }

    private boolean hasGrid(Axis axis) {
        return model.maps().isEmpty() && axis.categories().isEmpty();
    }

    private double depth(TextBlock text) {
        return text.lines().isEmpty() ? 0 : text.height() + gap;
    }

    private static double halfWidth(Tick tick, Ticks ticks) {
        return (ticks.upright() ? tick.label().height() : tick.label().width()) / 2;
    }

    /** In a paper, the page round the figure is its margin. */
    private double edge() {
        return model.sheet().print() ? 2 : 8;
    }

    private double tickSize() {
        return Math.min(12, em);
    }
}
