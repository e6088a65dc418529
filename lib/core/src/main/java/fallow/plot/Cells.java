package fallow.plot;

import fallow.input.BadInputException;
import fallow.plot.ChartModel.CellMap;
import fallow.plot.ChartModel.Hatch;
import java.awt.Color;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Makes the maps of a chart. Values are indexed [row][column], with rows along y. */
final class Cells {
    static final int MAX_CELLS = 20_000;
    private static final int MAX_COLUMNS = 500;
    private static final int MAX_ROWS = 250;
    private static final int MAX_LABELLED_SIDE = 12;

    private Cells() {}

    /** A large map is shrunk to the means of blocks. */
    static CellMap numeric(String valueTitle, double[] x, double[] y, double[][] values) {
        double[][] kept = shrunk(x, y, values, true);
        return scaled(valueTitle, means(kept[0].length, x), means(kept.length, y), kept, List.of());
    }

    /** A small map has its values written in the cells. */
    static CellMap labelled(String valueTitle, double[] x, double[] y, double[][] values) {
        requireShape(x.length, y.length, values);
        double[][] copy = Arrays.stream(values).map(double[]::clone).toArray(double[][]::new);
        return scaled(
                valueTitle, x, y, copy, Math.max(x.length, y.length) <= MAX_LABELLED_SIDE ? texts(copy) : List.of());
    }

    /** A large map is shrunk to the first cell of each block, since categories have no mean. */
    static CellMap categorical(double[] x, double[] y, int[][] codes, List<String> colors) {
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
        double[][] kept = shrunk(x, y, values, false);
        return new CellMap(
                "",
                means(kept[0].length, x),
                means(kept.length, y),
                kept,
                true,
                colors.stream().map(Color::decode).toList(),
                Collections.nCopies(colors.size(), Hatch.NONE),
                -0.5,
                colors.size() - 0.5,
                List.of());
    }

    private static CellMap scaled(
            String valueTitle, double[] x, double[] y, double[][] values, List<List<String>> texts) {
        var range = Numbers.range(flat(values));
        double least = range.getCount() == 0 ? 0 : range.getMin();
        double most = range.getMax() > least ? range.getMax() : least + Math.max(1, Math.abs(least));
        List<Color> colors = Palette.SCALE.stream().map(Color::decode).toList();
        return new CellMap(valueTitle, x, y, values, false, colors, List.of(), least, most, texts);
    }

    private static List<List<String>> texts(double[][] values) {
        double[] all = flat(values);
        double largest =
                Numbers.range(Arrays.stream(all).map(Math::abs).toArray()).getMax();
        boolean whole = Arrays.stream(all).noneMatch(value -> Math.abs(value % 1) > 0);
        String pattern = whole || largest >= 1000 ? "%.0f" : largest >= 0.1 ? "%.2f" : "%.2g";
        return Arrays.stream(values)
                .map(row -> Arrays.stream(row)
                        .mapToObj(value -> Double.isFinite(value) ? String.format(Locale.ROOT, pattern, value) : "")
                        .toList())
                .toList();
    }

    private static double[] flat(double[][] values) {
        return Arrays.stream(values).flatMapToDouble(Arrays::stream).toArray();
    }

    private static double[][] shrunk(double[] x, double[] y, double[][] values, boolean average) {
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
        return kept;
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
