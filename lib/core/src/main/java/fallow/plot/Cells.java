package fallow.plot;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.input.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The Plotly traces of heat maps. Values are indexed [row][column], with rows along y. */
final class Cells {
    static final int MAX_CELLS = 20_000;
    private static final int MAX_COLUMNS = 500;
    private static final int MAX_ROWS = 250;
    private static final int MAX_LABELLED_SIDE = 12;

    private static final int COLOR_DIGITS = 3;

    private Cells() {}

    /** A large map is shrunk to the means of blocks. */
    static ObjectNode numeric(String valueTitle, double[] x, double[] y, double[][] values) {
        return scaled(shrunk(x, y, values, true), valueTitle);
    }

    /** A small map has its values written in the cells. */
    static ObjectNode labelled(String valueTitle, List<String> columns, List<String> rows, double[][] values) {
        requireShape(columns.size(), rows.size(), values);
        ObjectNode trace = trace(values, Numbers.DIGITS);
        columns.stream().map(Markup::escape).forEach(trace.putArray("x")::add);
        rows.stream().map(Markup::escape).forEach(trace.putArray("y")::add);
        if (Math.max(columns.size(), rows.size()) <= MAX_LABELLED_SIDE) {
            double[] all = Arrays.stream(values).flatMapToDouble(Arrays::stream).toArray();
            double largest =
                    Numbers.range(Arrays.stream(all).map(Math::abs).toArray()).getMax();
            boolean whole = Arrays.stream(all).noneMatch(value -> Math.abs(value % 1) > 0);
            String pattern = whole || largest >= 1000 ? "%.0f" : largest >= 0.1 ? "%.2f" : "%.2g";
            ArrayNode text = trace.put("texttemplate", "%{text}").putArray("text");
            for (double[] row : values) {
                Arrays.stream(row)
                        .mapToObj(value -> Double.isFinite(value) ? String.format(Locale.ROOT, pattern, value) : "")
                        .forEach(text.addArray()::add);
            }
        }
        return scaled(trace.put("xgap", 1).put("ygap", 1), valueTitle);
    }

    /** A large map is shrunk to the first cell of each block, since categories have no mean. */
    static ObjectNode categorical(double[] x, double[] y, int[][] codes, List<String> colors) {
        double[][] values = Arrays.stream(codes)
                .map(row -> Arrays.stream(row)
                        .mapToDouble(code -> {
                            if (code >= colors.size()) {
                                throw new BadInputException(
                                        "a cell is " + code + ", but there are " + colors.size() + " categories");
                            }
                            return code < 0 ? Double.NaN : code;
                        })
                        .toArray())
                .toArray(double[][]::new);
        ObjectNode trace = shrunk(x, y, values, false).put("showscale", false).put("hoverinfo", "x+y");
        ArrayNode scale =
                trace.put("zmin", -0.5).put("zmax", colors.size() - 0.5).putArray("colorscale");
        for (int code = 0; code < colors.size(); code++) {
            scale.addArray().add((double) code / colors.size()).add(colors.get(code));
            scale.addArray().add((code + 1.0) / colors.size()).add(colors.get(code));
        }
        return trace;
    }

    private static ObjectNode shrunk(double[] x, double[] y, double[][] values, boolean average) {
        requireShape(x.length, y.length, values);
        int wide = Math.min(x.length, MAX_COLUMNS);
        int tall = Math.min(y.length, MAX_ROWS);
        double scale = Math.min(1, Math.sqrt((double) MAX_CELLS / (wide * tall)));
        int columns = (int) (wide * scale);
        int rows = (int) (tall * scale);
        double[][] kept = new double[rows][];
        for (int row = 0; row < rows; row++) {
            int first = Thinning.start(row, rows, y.length);
            double[][] block = Arrays.copyOfRange(values, first, Thinning.start(row + 1, rows, y.length));
            kept[row] = average
                    ? means(columns, block)
                    : Numbers.pick(
                            values[first],
                            IntStream.range(0, columns)
                                    .map(column -> Thinning.start(column, columns, x.length))
                                    .toArray());
        }
        ObjectNode trace = trace(kept, COLOR_DIGITS);
        trace.set("x", Numbers.json(means(columns, x)));
        trace.set("y", Numbers.json(means(rows, y)));
        return trace;
    }

    /** The mean of the finite values in each of {@code parts} runs of columns. */
    private static double[] means(int parts, double[]... rows) {
        double[] means = new double[parts];
        for (int part = 0; part < parts; part++) {
            double sum = 0;
            long count = 0;
            for (double[] row : rows) {
                int end = Thinning.start(part + 1, parts, row.length);
                for (int i = Thinning.start(part, parts, row.length); i < end; i++) {
                    if (Double.isFinite(row[i])) {
                        sum += row[i];
                        count++;
                    }
                }
            }
            means[part] = sum / (double) count;
        }
        return means;
    }

    private static ObjectNode trace(double[][] values, int digits) {
        ObjectNode trace = JsonNodeFactory.instance.objectNode().put("type", "heatmap");
        trace.put("name", "").put("hoverongaps", false);
        Arrays.stream(values).map(row -> Numbers.json(row, digits)).forEach(trace.putArray("z")::add);
        return trace;
    }

    private static ObjectNode scaled(ObjectNode trace, String valueTitle) {
        ArrayNode scale = trace.putArray("colorscale");
        for (int i = 0; i < Palette.SCALE.size(); i++) {
            scale.addArray().add(i / (Palette.SCALE.size() - 1.0)).add(Palette.SCALE.get(i));
        }
        ObjectNode bar = trace.putObject("colorbar").put("thickness", 14).put("outlinewidth", 0);
        bar.putObject("title").put("text", Markup.escape(valueTitle)).put("side", "right");
        return trace;
    }

    private static void requireShape(int columns, int rows, double[][] values) {
        if (rows == 0 || columns == 0) {
            throw new BadInputException("a heat map needs at least one row and one column");
        }
        if (values.length != rows || Arrays.stream(values).anyMatch(row -> row.length != columns)) {
            throw new BadInputException("a heat map with " + rows + " y values and " + columns
                    + " x values needs values[" + rows + "][" + columns + "]");
        }
    }
}
