package fallow.plot.still;

import static org.apache.commons.text.StringEscapeUtils.escapeXml10;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes SVG that is small, since a notebook keeps one for each figure: paths are relative, to a tenth of a pixel. */
final class SvgCanvas implements Canvas {
    /** Up to so many markers are shapes of their own, which a drawing program can pick. */
    private static final int MAX_SEPARATE_MARKERS = 40;

    private final StringBuilder body = new StringBuilder();
    private final Set<String> ids = new HashSet<>();

    String document(int width, int height) {
        return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='" + width
                + "' height='" + height + "' viewBox='0 0 " + width + " " + height + "' font-family='"
                + Typeface.CSS_FAMILIES + "' stroke-linejoin='round'>" + body + "</svg>";
    }

    @Override
    public void fill(Shape shape, Color color) {
        body.append("<path d='" + path(shape) + "'" + paint("fill", color) + "/>");
    }

    @Override
    public void stroke(Shape shape, Color color, BasicStroke stroke) {
        float[] dashes = stroke.getDashArray();
        body.append("<path d='" + path(shape) + "' fill='none'" + paint("stroke", color) + " stroke-width='"
                + number(stroke.getLineWidth()) + "'");
        if (dashes != null) {
            body.append(IntStream.range(0, dashes.length)
                    .mapToObj(i -> number(dashes[i]))
                    .collect(Collectors.joining(" ", " stroke-dasharray='", "'")));
        }
        body.append("/>");
    }

    @Override
    public void text(String text, double x, double y, double size, Color color, Anchor anchor, boolean upright) {
        body.append(
                upright
                        ? "<text transform='rotate(-90)' x='" + number(-y) + "' y='" + number(x) + "'"
                        : "<text x='" + number(x) + "' y='" + number(y) + "'");
        body.append(" font-size='" + number(size) + "'" + paint("fill", color));
        if (anchor != Anchor.START) {
            body.append(" text-anchor='" + anchor.name().toLowerCase(Locale.ROOT) + "'");
        }
        body.append(">" + escapeXml10(text) + "</text>");
    }

    @Override
    public void image(BufferedImage image, Rectangle2D box) {
        body.append("<image x='" + number(box.getX()) + "' y='" + number(box.getY()) + "' width='"
                + number(box.getWidth()) + "' height='" + number(box.getHeight())
                + "' preserveAspectRatio='none' image-rendering='optimizeSpeed' style='image-rendering:pixelated'"
                + " xlink:href='data:image/png;base64," + Base64.getEncoder().encodeToString(Rasters.png(image, 96))
                + "'/>");
    }

    @Override
    public void clipped(Shape shape, Runnable drawing) {
        String id = define("clipPath", "", "<path d='" + path(shape) + "'/>");
        body.append("<g clip-path='url(#" + id + ")'>");
        drawing.run();
        body.append("</g>");
    }

    /** Many markers are the corners of one unseen path. */
    @Override
    public void stamp(Stamp stamp, List<Point2D> places) {
        if (places.size() <= MAX_SEPARATE_MARKERS) {
            Canvas.super.stamp(stamp, places);
            return;
        }
        String id = define(
                "marker",
                " markerUnits='userSpaceOnUse' overflow='visible'",
                "<path d='" + path(stamp.shape()) + "'" + paint("fill", stamp.fill()) + paint("stroke", stamp.outline())
                        + " stroke-width='" + number(stamp.outlineWidth()) + "'/>");
        var corners = new Path2D.Double();
        corners.moveTo(places.get(0).getX(), places.get(0).getY());
        places.stream().skip(1).forEach(place -> corners.lineTo(place.getX(), place.getY()));
        body.append("<path d='" + path(corners) + "' fill='none'");
        List.of("start", "mid", "end").forEach(part -> body.append(" marker-" + part + "='url(#" + id + ")'"));
        body.append("/>");
    }

    /** The id comes from the content, so that stills pasted into one page do not take each other's. */
    private String define(String tag, String attributes, String content) {
        String id = tag.charAt(0) + Integer.toHexString(content.hashCode()) + content.length();
        if (ids.add(id)) {
            body.append("<" + tag + " id='" + id + "'" + attributes + ">" + content + "</" + tag + ">");
        }
        return id;
    }

    private static String paint(String property, Color color) {
        if (color.getAlpha() == 0) {
            return " " + property + "='none'";
        }
        String hex = String.format("%06x", color.getRGB() & 0xFFFFFF).replaceFirst("(.)\\1(.)\\2(.)\\3", "$1$2$3");
        return " " + property + "='#" + hex + "'"
                + (color.getAlpha() == 255
                        ? ""
                        : " " + property + "-opacity='" + number(color.getAlpha() / 255.0) + "'");
    }

    private static String path(Shape shape) {
        var path = new StringBuilder();
        double[] coordinates = new double[6];
        long[] pen = {0, 0};
        long[] start = {0, 0};
        char last = ' ';
        for (PathIterator steps = shape.getPathIterator(null); !steps.isDone(); steps.next()) {
            int type = steps.currentSegment(coordinates);
            char command = "mlqcz".charAt(type);
            int count = type == PathIterator.SEG_CLOSE ? 0 : 2 * Math.max(1, type);
            long[] tenths = new long[count];
            for (int i = 0; i < count; i++) {
                tenths[i] = Math.round(10 * coordinates[i]) - pen[i % 2];
            }
            if (command != last || command == 'm') {
                path.append(command);
            }
            for (long step : tenths) {
                path.append(step < 0 || Character.isLetter(path.charAt(path.length() - 1)) ? "" : " ");
                path.append(decimal(step, 1));
            }
            pen = count == 0 ? start : new long[] {pen[0] + tenths[count - 2], pen[1] + tenths[count - 1]};
            start = command == 'm' ? pen : start;
            last = command;
        }
        return path.toString();
    }

    private static String number(double value) {
        return decimal(Math.round(100 * value), 2);
    }

    private static String decimal(long digits, int decimals) {
        return BigDecimal.valueOf(digits, decimals).stripTrailingZeros().toPlainString();
    }
}
