package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import org.jfree.chart.ChartColor;
import org.jfree.chart.util.ShapeUtils;

/** Plotly's colours, dashes and symbols in Java 2D. */
final class StillStyle {
    private StillStyle() {}

    /** Reads {@code #RRGGBB}, {@code rgb(...)}, {@code rgba(...)} and the commonest names. */
    static Color color(JsonNode css, Color otherwise) {
        String text = css.asText().strip();
        if (text.matches("#\\p{XDigit}{6}")) {
            return Color.decode(text);
        }
        if (text.matches("rgba?\\(\\s*\\d+(\\s*,\\s*\\d*\\.?\\d+){2,3}\\s*\\)")) {
            double[] parts = Arrays.stream(text.replaceAll("[^\\d.,]", "").split(","))
                    .mapToDouble(part -> Math.min(255, Double.parseDouble(part)))
                    .toArray();
            return faded(new Color((int) parts[0], (int) parts[1], (int) parts[2]), parts.length > 3 ? parts[3] : 1);
        }
        return switch (text) {
            case "black" -> Color.BLACK;
            case "white" -> Color.WHITE;
            case "red" -> Color.RED;
            case "green" -> ChartColor.VERY_DARK_GREEN;
            case "blue" -> Color.BLUE;
            case "orange" -> Color.ORANGE;
            case "gray", "grey" -> Color.GRAY;
            default -> otherwise;
        };
    }

    static Color faded(Color color, double opacity) {
        int alpha = (int) (color.getAlpha() * Math.max(0, Math.min(1, opacity)));
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), alpha);
    }

    static BasicStroke stroke(JsonNode line) {
        float[] dashes = switch (line.path("dash").asText("solid")) {
            case "solid" -> null;
            case "dot" -> new float[] {2.5f, 3};
            default -> new float[] {8, 5};
        };
        float width = (float) line.path("width").asDouble(2);
        return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0);
    }

    static Shape symbol(JsonNode marker) {
        float radius = (float) marker.path("size").asDouble(6) / 2;
        return switch (marker.path("symbol").asText().replace("-open", "")) {
            case "square" -> new Rectangle2D.Float(-radius, -radius, 2 * radius, 2 * radius);
            case "diamond" -> ShapeUtils.createDiamond(1.3f * radius);
            case "triangle-up" -> ShapeUtils.createUpTriangle(1.1f * radius);
            case "triangle-down" -> ShapeUtils.createDownTriangle(1.1f * radius);
            case "cross" -> ShapeUtils.createRegularCross(1.2f * radius, radius / 3);
            case "x" -> ShapeUtils.createDiagonalCross(0.8f * radius, radius / 4);
            default -> new Ellipse2D.Float(-radius, -radius, 2 * radius, 2 * radius);
        };
    }
}
