package fallow.plot.still;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;

/** What a still is drawn on. Lengths are in pixels, and y runs down. */
interface Canvas {
    /** The point of a text that is put at the place given. */
    enum Anchor {
        START(0),
        MIDDLE(0.5),
        END(1);

        final double share;

        Anchor(double share) {
            this.share = share;
        }
    }

    /** A filled shape round (0, 0), and its outline. Either colour may be {@link Ink#CLEAR}. */
    record Stamp(Shape shape, Color fill, Color outline, float outlineWidth) {}

    void fill(Shape shape, Color color);

    void stroke(Shape shape, Color color, BasicStroke stroke);

    /** One line, with its baseline through the place. An upright one reads from the bottom up. */
    void text(String text, double x, double y, double size, Color color, Anchor anchor, boolean upright);

    /** Stretched over the box, with sharp edges between its pixels. */
    void image(BufferedImage image, Rectangle2D box);

    /** Shows only the part of a drawing that is inside the shape. */
    void clipped(Shape shape, Runnable drawing);

    default void stamp(Stamp stamp, List<Point2D> places) {
        for (Point2D place : places) {
            Shape moved = AffineTransform.getTranslateInstance(place.getX(), place.getY())
                    .createTransformedShape(stamp.shape);
            if (stamp.fill.getAlpha() > 0) {
                fill(moved, stamp.fill);
            }
            if (stamp.outline.getAlpha() > 0) {
                stroke(moved, stamp.outline, Ink.solid(stamp.outlineWidth));
            }
        }
    }
}
