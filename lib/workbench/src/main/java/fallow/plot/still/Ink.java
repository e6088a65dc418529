package fallow.plot.still;

import fallow.plot.ChartModel.Hatch;
import fallow.plot.ChartModel.Look;
import fallow.plot.Palette;
import fallow.plot.still.Canvas.Stamp;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;

/** A series' look as Java 2D's strokes and shapes. */
final class Ink {
    static final Color TEXT = Color.decode(Palette.BLACK);
    static final Color RULE = new Color(0x888888);
    static final Color GRID = new Color(0xECECEC);
    static final Color CLEAR = new Color(0, true);

    private static final double HATCH_PIXELS = 5;

    private Ink() {}

    static BasicStroke solid(double width) {
        return new BasicStroke((float) width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
    }

    static BasicStroke stroke(Look look) {
        float unit = (float) Math.max(1.2, look.lineWidth());
        float[] dashes = switch (look.dash()) {
            case SOLID -> null;
            case DASH -> new float[] {3.5f * unit, 2 * unit};
            case DOT -> new float[] {unit, 1.4f * unit};
            case DASH_DOT -> new float[] {3.5f * unit, 1.3f * unit, unit, 1.3f * unit};
            case LONG_DASH -> new float[] {7 * unit, 2 * unit};
            case LONG_DASH_DOT -> new float[] {6 * unit, unit, unit, unit, unit, unit};
        };
        return new BasicStroke((float) look.lineWidth(), BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0);
    }

    /** On a line, a hollow marker is white inside, so that the line does not fill it. */
    static Stamp marker(Look look, boolean onLine, double size) {
        Shape shape = symbol(look.symbol(), size / 2);
        if (look.hollow()) {
            return new Stamp(shape, onLine ? Color.WHITE : CLEAR, look.color(), 1);
        }
        return new Stamp(shape, look.color(), look.color().equals(Color.WHITE) ? RULE : CLEAR, 1);
    }

    static void fill(Canvas canvas, Shape shape, Color color, Hatch hatch) {
        canvas.fill(shape, color);
        if (hatch != Hatch.NONE) {
            Shape lines = hatching(hatch, shape.getBounds2D());
            canvas.clipped(shape, () -> canvas.stroke(lines, on(color), solid(0.7)));
        }
    }

    /** Black or white, whichever shows on a colour. */
    static Color on(Color ground) {
        double grey = 0.299 * ground.getRed() + 0.587 * ground.getGreen() + 0.114 * ground.getBlue();
        return grey > 125 || ground.getAlpha() < 200 ? TEXT : Color.WHITE;
    }

    static Color faded(Color color, double opacity) {
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), (int) Math.round(255 * opacity));
    }

    private static Shape hatching(Hatch hatch, Rectangle2D box) {
        double[] degrees = switch (hatch) {
            case NONE -> new double[] {};
            case RISING -> new double[] {-45};
            case FALLING -> new double[] {45};
            case CROSSED -> new double[] {-45, 45};
            case LEVEL -> new double[] {0};
            case UPRIGHT -> new double[] {90};
            case SQUARED -> new double[] {0, 90};
        };
        var lines = new Path2D.Double();
        double reach = Math.hypot(box.getWidth(), box.getHeight()) / 2;
        int count = (int) (reach / HATCH_PIXELS);
        for (double angle : degrees) {
            AffineTransform turn = AffineTransform.getTranslateInstance(box.getCenterX(), box.getCenterY());
            turn.rotate(Math.toRadians(angle));
            for (int i = -count; i <= count; i++) {
                var line = new Line2D.Double(-reach, i * HATCH_PIXELS, reach, i * HATCH_PIXELS);
                lines.append(line.getPathIterator(turn), false);
            }
        }
        return lines;
    }

    private static Shape symbol(String name, double radius) {
        return switch (name) {
            case "square" -> polygon(4, 45, 1.3 * radius);
            case "diamond" -> polygon(4, 0, 1.3 * radius);
            case "triangle-up" -> polygon(3, 0, 1.35 * radius);
            case "triangle-right" -> polygon(3, 90, 1.35 * radius);
            case "triangle-down" -> polygon(3, 180, 1.35 * radius);
            case "triangle-left" -> polygon(3, 270, 1.35 * radius);
            case "pentagon" -> polygon(5, 0, 1.1 * radius);
            case "hexagon" -> polygon(6, 0, 1.1 * radius);
            case "star" -> polygon(10, 0, 1.5 * radius, 0.65 * radius);
            case "cross" -> cross(0, radius);
            case "x" -> cross(45, radius);
            default -> new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
        };
    }

    /** The first corner is so many degrees clockwise from the top. Corners take the radii in turn. */
    private static Shape polygon(int corners, double degrees, double... radii) {
        var path = new Path2D.Double();
        for (int i = 0; i < corners; i++) {
            double angle = Math.toRadians(degrees + 360.0 * i / corners);
            double radius = radii[i % radii.length];
            extend(path, radius * Math.sin(angle), -radius * Math.cos(angle));
        }
        path.closePath();
        return path;
    }

    private static Shape cross(double degrees, double radius) {
        var path = new Path2D.Double();
        double half = radius / 3;
        for (int arm = 0; arm < 4; arm++) {
            extend(path, half, -half);
            path.lineTo(1.25 * radius, -half);
            path.lineTo(1.25 * radius, half);
            path.transform(AffineTransform.getQuadrantRotateInstance(-1));
        }
        path.closePath();
        return path.createTransformedShape(AffineTransform.getRotateInstance(Math.toRadians(degrees)));
    }

    /** Starts an empty path at the point, and otherwise draws a line to it. */
    static void extend(Path2D path, double x, double y) {
        if (path.getCurrentPoint() == null) {
            path.moveTo(x, y);
        } else {
            path.lineTo(x, y);
        }
    }
}
