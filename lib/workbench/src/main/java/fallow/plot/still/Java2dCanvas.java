package fallow.plot.still;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;

/** Draws into an image, or into a PDF through PDFBox's bridge. */
final class Java2dCanvas implements Canvas {
    private final Graphics2D graphics;
    private final boolean preview;

    /** Only a preview may show an empty box in place of a letter. */
    Java2dCanvas(Graphics2D graphics, boolean preview) {
        this.preview = preview;
        this.graphics = graphics;
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.setRenderingHint(
                RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR);
    }

    @Override
    public void fill(Shape shape, Color color) {
        graphics.setColor(color);
        graphics.fill(shape);
    }

    @Override
    public void stroke(Shape shape, Color color, BasicStroke stroke) {
        graphics.setColor(color);
        graphics.setStroke(stroke);
        graphics.draw(shape);
    }

    @Override
    public void text(String text, double x, double y, double size, Color color, Anchor anchor, boolean upright) {
        AffineTransform before = graphics.getTransform();
        graphics.translate(x, y);
        graphics.rotate(upright ? -Math.PI / 2 : 0);
        graphics.translate(-anchor.share * Typeface.width(text, size), 0);
        graphics.setColor(color);
        if (Typeface.has(text)) {
            graphics.setFont(Typeface.font(size));
            graphics.drawString(text, 0f, 0f);
        } else {
            if (!preview) {
                Typeface.requireLetters(text);
            }
            graphics.fill(Typeface.outline(text, size));
        }
        graphics.setTransform(before);
    }

    @Override
    public void image(BufferedImage image, Rectangle2D box) {
        AffineTransform place = AffineTransform.getTranslateInstance(box.getX(), box.getY());
        place.scale(box.getWidth() / image.getWidth(), box.getHeight() / image.getHeight());
        graphics.drawImage(image, place, null);
    }

    @Override
    public void clipped(Shape shape, Runnable drawing) {
        Shape before = graphics.getClip();
        graphics.clip(shape);
        drawing.run();
        graphics.setClip(before);
    }
}
