package fallow.plot.still;

import fallow.plot.ChartModel;
import fallow.plot.ChartModel.Form;
import fallow.plot.ChartModel.Look;
import fallow.plot.ChartModel.Marks;
import fallow.plot.ChartModel.Series;
import fallow.plot.still.Canvas.Anchor;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Draws a chart's series between its axes. */
final class SeriesPainter {
    private static final double BAND_OPACITY = 0.18;
    private static final double PIXELS_PER_SPARSE_MARKER = 60;

    private final ChartModel model;
    private final Canvas canvas;
    private final Ruler x;
    private final Ruler y;

    SeriesPainter(ChartModel model, Canvas canvas, Ruler x, Ruler y) {
        this.model = model;
        this.canvas = canvas;
        this.x = x;
        this.y = y;
    }

    /** Tells the axes what they must show. */
    static void measure(ChartModel model, Extent x, Extent y) {
        for (Bars bars : Bars.of(model)) {
            Extent places = bars.isLying() ? y : x;
            Extent lengths = bars.isLying() ? x : y;
            boolean log = (bars.isLying() ? model.x() : model.y()).log();
            for (int i = 0; i < bars.heads().length; i++) {
                places.reach(bars.centres()[i] - bars.width() / 2, bars.centres()[i] + bars.width() / 2);
                // On a log axis a bar has no foot, so the shortest is given half a decade.
                lengths.reach(log ? bars.heads()[i] / 3 : bars.feet()[i]);
            }
            lengths.surround(bars.heads());
            lengths.standOnZero();
        }
        for (Series series : model.series()) {
            y.surround(series.low());
            y.surround(series.high());
            if (series.form().isReference()) {
                (series.form() == Form.HORIZONTAL ? y : x).surround(series.y());
            } else if (!series.form().isBars()) {
                y.surround(series.y());
                x.reach(series.x());
                if (series.look().marks() == Marks.ALL || model.sheet().equalAspect()) {
                    x.surround(series.x());
                }
            }
            if (!series.labels().isEmpty()) {
                y.addHeadroom();
            }
        }
    }

    /** Bands and bars go under all lines, and markers over them. A marker on the edge is drawn whole. */
    void draw(Rectangle2D area) {
        List<Bars> bars = Bars.of(model);
        List<Series> others =
                model.series().stream().filter(each -> !each.form().isBars()).toList();
        canvas.clipped(area, () -> {
            bars.forEach(this::bars);
            others.stream().filter(Series::hasBand).forEach(this::band);
        });
        var withEdge =
                new Rectangle2D.Double(area.getX() - 1, area.getY() - 1, area.getWidth() + 2, area.getHeight() + 2);
        canvas.clipped(
                withEdge,
                () -> others.stream()
                        .filter(each -> each.form().hasLine())
                        .forEach(each -> canvas.stroke(line(each), each.look().color(), Ink.stroke(each.look()))));
        bars.forEach(each -> whiskers(each.series(), each.centres(), Ink.TEXT, each.width()));
        others.forEach(each -> whiskers(each, each.x(), each.look().color(), Double.POSITIVE_INFINITY));
        others.stream().filter(each -> each.look().marks() != Marks.NONE).forEach(this::markers);
        bars.forEach(each -> labels(each.series(), each.centres(), area));
        others.forEach(each -> labels(each, each.x(), area));
    }

    private void bars(Bars bars) {
        Ruler places = bars.isLying() ? y : x;
        Ruler lengths = bars.isLying() ? x : y;
        var path = new Path2D.Double();
        for (int i = 0; i < bars.heads().length; i++) {
            double near = inView(places, places.pixelOrFloor(bars.centres()[i] - bars.width() / 2));
            double far = inView(places, places.pixel(bars.centres()[i] + bars.width() / 2));
            double foot = inView(lengths, lengths.pixelOrFloor(bars.feet()[i]));
            double head = inView(lengths, lengths.pixel(bars.heads()[i]));
            if (Double.isFinite(near + far + foot + head) && foot != head) {
                var box = new Rectangle2D.Double();
                if (bars.isLying()) {
                    box.setFrameFromDiagonal(foot, near, head, far);
                } else {
                    box.setFrameFromDiagonal(near, foot, far, head);
                }
                path.append(box, false);
            }
        }
        Ink.fill(
                canvas, path, bars.series().look().color(), bars.series().look().hatch());
    }

    /** One outline for each stretch of points that have an interval. */
    private void band(Series series) {
        var path = new Path2D.Double();
        int count = series.x().length;
        double[] xs = Arrays.stream(series.x()).map(x::pixel).toArray();
        double[] highs = Arrays.stream(series.high()).map(y::pixelOrFloor).toArray();
        double[] lows = Arrays.stream(series.low()).map(y::pixelOrFloor).toArray();
        int first = 0;
        for (int end = 0; end <= count; end++) {
            if (end < count && Double.isFinite(xs[end] + highs[end] + lows[end])) {
                continue;
            }
            var stretch = new Path2D.Double();
            for (int i = first; i < end; i++) {
                Ink.extend(stretch, xs[i], highs[i]);
            }
            for (int i = end - 1; i >= first; i--) {
                stretch.lineTo(xs[i], lows[i]);
            }
            path.append(stretch, false);
            first = end + 1;
        }
        canvas.fill(path, Ink.faded(series.look().color(), BAND_OPACITY));
    }

    private Path2D line(Series series) {
        var path = new Path2D.Double();
        boolean joined = false;
        for (Point2D point : points(series)) {
            boolean known = Double.isFinite(point.getX() + point.getY());
            if (known && joined) {
                path.lineTo(point.getX(), point.getY());
            } else if (known) {
                path.moveTo(point.getX(), point.getY());
            }
            joined = known;
        }
        return path;
    }

    private List<Point2D> points(Series series) {
        if (series.form() == Form.HORIZONTAL) {
            double at = y.pixel(series.y()[0]);
            return List.of(new Point2D.Double(x.start(), at), new Point2D.Double(x.end(), at));
        }
        if (series.form() == Form.VERTICAL) {
            double at = x.pixel(series.y()[0]);
            return List.of(new Point2D.Double(at, y.start()), new Point2D.Double(at, y.end()));
        }
        return IntStream.range(0, series.x().length)
                .<Point2D>mapToObj(i -> new Point2D.Double(x.pixel(series.x()[i]), y.pixel(series.y()[i])))
                .toList();
    }

    private void markers(Series series) {
        Look look = series.look();
        List<Point2D> places = look.marks() == Marks.ALL ? points(series) : sparse(series);
        canvas.stamp(
                Ink.marker(look, series.form().hasLine(), look.markerSize()),
                places.stream().filter(this::shows).toList());
    }

    /** A few places along a line, staggered so that those of lines that run together do not hide each other. */
    private List<Point2D> sparse(Series series) {
        List<Series> all = model.series().stream()
                .filter(each -> each.look().marks() == Marks.SOME)
                .toList();
        double phase = (all.indexOf(series) + 0.5) / all.size();
        int count = (int) Math.max(3, x.pixels() / PIXELS_PER_SPARSE_MARKER);
        List<Point2D> points = points(series).stream().filter(this::shows).toList();
        if (points.size() < 2) {
            return points;
        }
        List<Point2D> places = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double place = (i + phase) / count * (points.size() - 1);
            Point2D before = points.get((int) place);
            Point2D after = points.get((int) place + 1);
            // On a curve, a marker between two points would pass for a measurement.
            double share = series.form().isReference() ? place % 1 : (double) Math.round(place % 1);
            places.add(new Point2D.Double(
                    before.getX() + share * (after.getX() - before.getX()),
                    before.getY() + share * (after.getY() - before.getY())));
        }
        return places;
    }

    /** An end that is out of view has no cap. */
    private void whiskers(Series series, double[] places, Color color, double barWidth) {
        double thickness = model.sheet().print() ? 0.8 : 1.3;
        double cap = Math.min(3 * thickness, barWidth / x.span() * x.pixels() / 3);
        var path = new Path2D.Double();
        for (int i = 0; series.hasWhiskers() && i < places.length; i++) {
            double at = x.pixel(places[i]);
            double low = y.pixelOrFloor(series.low()[i]);
            double high = y.pixelOrFloor(series.high()[i]);
            if (x.shows(at) && Double.isFinite(low + high)) {
                path.append(new Line2D.Double(at, inView(y, low), at, inView(y, high)), false);
                Arrays.stream(new double[] {low, high})
                        .filter(y::shows)
                        .forEach(end -> path.append(new Line2D.Double(at - cap, end, at + cap, end), false));
            }
        }
        if (path.getCurrentPoint() != null) {
            canvas.stroke(path, color, Ink.solid(thickness));
        }
    }

    /** Each goes above its point, or below it at the top, and stays between the sides. */
    private void labels(Series series, double[] places, Rectangle2D area) {
        double size = Math.min(12, model.sheet().textSize());
        double gap = series.form().isBars() ? 1 : series.look().markerSize() / 2 + 1;
        for (int i = 0; i < series.labels().size(); i++) {
            var point = new Point2D.Double(x.pixel(places[i]), y.pixel(series.y()[i]));
            if (shows(point)) {
                TextBlock label = TextBlock.wrapped(series.labels().get(i), size, area.getWidth() / 2);
                double half = label.width() / 2 + 1;
                double middle = Math.max(area.getMinX() + half, Math.min(area.getMaxX() - half, point.x));
                double top = point.y - gap - label.height();
                top = top < area.getMinY() - size / 2 ? point.y + gap : top;
                label.draw(
                        canvas, middle, top, Anchor.MIDDLE, Ink.on(model.sheet().ground()));
            }
        }
    }

    private boolean shows(Point2D point) {
        return x.shows(point.getX()) && y.shows(point.getY());
    }

    private static double inView(Ruler ruler, double pixel) {
        return Math.max(Math.min(ruler.start(), ruler.end()), Math.min(Math.max(ruler.start(), ruler.end()), pixel));
    }
}
