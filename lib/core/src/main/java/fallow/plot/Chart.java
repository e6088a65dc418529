package fallow.plot;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.plot.ChartModel.CellMap;
import fallow.plot.ChartModel.Dash;
import fallow.plot.ChartModel.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Symbol;

/**
 * Builds a Tablesaw figure. Add a series, style it, add the next. A series has the colour of its name (see {@link
 * Palette}); one named "" stays out of the legend, and several with one name share an entry. NaN leaves a gap.
 *
 * <pre>{@code
 * Chart.of("Detection").x("SNR (dB)").y("Probability")
 *         .line("energy", snrDb, measured).interval(low, high)
 *         .line("closed form", snrDb, exact).colorOf("energy").dashed()
 *         .figure()
 * }</pre>
 */
public final class Chart {
    /** Where the legend goes. The four corners are inside the axes. */
    public enum Legend {
        /** At the right where there is room, and otherwise below. */
        AUTO,
        RIGHT,
        ABOVE,
        BELOW,
        TOP_LEFT,
        TOP_RIGHT,
        BOTTOM_LEFT,
        BOTTOM_RIGHT,
        NONE;

        public boolean isInside() {
            return isLeft() || this == TOP_RIGHT || this == BOTTOM_RIGHT;
        }

        public boolean isLeft() {
            return this == TOP_LEFT || this == BOTTOM_LEFT;
        }

        public boolean isTop() {
            return this == TOP_LEFT || this == TOP_RIGHT;
        }
    }

    private static final int MAX_BINS = 2000;
    private static final int MAX_TICKED_ROWS = 12;

    final Frame frame;
    private final List<CellMap> maps = new ArrayList<>();
    private final List<SeriesDraft> series = new ArrayList<>();

    private Chart(Frame frame) {
        this.frame = frame;
    }

    public static Chart of(String title) {
        return new Chart(new Frame()).title(title);
    }

    /**
     * A copy of the chart behind a figure, to retitle, resize or add to. One of Tablesaw's own keeps its data and
     * colours, and takes a chart's look.
     */
    public static Chart from(Figure figure) {
        return TablesawFigures.asChart(figure)
                .orElseThrow(() -> new BadInputException(
                        "a chart or a still image can show lines, points, bars, histograms and heat maps on one pair"
                                + " of axes; save this figure with the camera button above it"));
    }

    public Chart title(String title) {
        frame.title = title;
        return this;
    }

    /** The x axis's title, with its unit. */
    public Chart x(String title) {
        frame.x.title = title;
        return this;
    }

    public Chart y(String title) {
        frame.y.title = title;
        return this;
    }

    public Chart logX() {
        frame.x.log = true;
        return this;
    }

    public Chart logY() {
        frame.y.log = true;
        return this;
    }

    /** The values at the left and right ends. The greater may come first. */
    public Chart xRange(double left, double right) {
        frame.x.range = new double[] {left, right};
        return this;
    }

    public Chart yRange(double bottom, double top) {
        frame.y.range = new double[] {bottom, top};
        return this;
    }

    /** Puts the x axis's ticks at these values and no others. */
    public Chart xTicks(double... values) {
        frame.x.ticks = values.clone();
        return this;
    }

    /** Makes a unit as long on one axis as on the other, for maps and constellations. */
    public Chart equalAspect() {
        frame.equalAspect = true;
        return this;
    }

    public Chart size(int widthPixels, int heightPixels) {
        frame.widthPixels = Require.between("a figure's width", widthPixels, 200, 4000);
        frame.heightPixels = Require.between("a figure's height", heightPixels, 150, 4000);
        return this;
    }

    /**
     * For one column of a two-column paper: 88 mm wide, with 8 pt text. Series differ in dash, marker or hatch as well
     * as in colour, so that they can be told apart in grey.
     */
    public Chart oneColumn() {
        return forPrint(334, 250);
    }

    /** As {@link #oneColumn}, across both columns: 181 mm wide. */
    public Chart twoColumns() {
        return forPrint(685, 280);
    }

    public Chart legend(Legend place) {
        frame.legend = place;
        return this;
    }

    public Chart line(String name, double[] x, double[] y) {
        return add(Form.LINE, name, x, y);
    }

    /** A line with markers, over categories. */
    public Chart line(String name, List<String> categories, double[] y) {
        return add(Form.LINE, name, categories, y).markers();
    }

    public Chart points(String name, double[] x, double[] y) {
        return add(Form.POINTS, name, x, y);
    }

    public Chart points(String name, List<String> categories, double[] y) {
        return add(Form.POINTS, name, categories, y);
    }

    /** Separate straight lines, the i-th from (x0[i], y0[i]) to (x1[i], y1[i]). */
    public Chart segments(String name, double[] x0, double[] y0, double[] x1, double[] y1) {
        return add(Form.SEGMENTS, name, pairs(name, x0, x1), pairs(name, y0, y1));
    }

    /** Bars of several series stand side by side in each category. */
    public Chart bars(String name, List<String> categories, double[] heights) {
        return add(Form.BARS, name, categories, heights);
    }

    /** Counts of the finite values in equal bins between the least and the greatest. */
    public Chart histogram(String name, double[] values, int bins) {
        Require.between("bins", bins, 1, MAX_BINS);
        DoubleSummaryStatistics range = Numbers.range(values);
        boolean spread = range.getMax() > range.getMin();
        double width = spread ? (range.getMax() - range.getMin()) / bins : 1;
        double start = spread ? range.getMin() : range.getAverage() - 0.5;
        double[] counts = new double[spread ? bins : 1];
        Arrays.stream(values)
                .filter(Double::isFinite)
                .forEach(value -> counts[Math.min(counts.length - 1, (int) ((value - start) / width))]++);
        double[] centres = IntStream.range(0, counts.length)
                .mapToDouble(bin -> start + (bin + 0.5) * width)
                .toArray();
        return add(Form.HISTOGRAM, name, centres, counts).style(last -> last.barWidth = width);
    }

    /** A dashed black reference line across the chart. NaN draws nothing. */
    public Chart horizontal(String name, double y) {
        return reference(Form.HORIZONTAL, name, y);
    }

    public Chart vertical(String name, double x) {
        return reference(Form.VERTICAL, name, x);
    }

    /** A colour for each {@code values[row][column]}, centred on (x[column], y[row]). */
    public Chart heatMap(String valueTitle, double[] x, double[] y, double[][] values) {
        maps.add(Cells.numeric(valueTitle, x, y, values));
        return this;
    }

    /** A matrix with named columns and rows, the first row on top. A small one shows its values. */
    public Chart heatMap(String valueTitle, List<String> columns, List<String> rows, double[][] values) {
        maps.add(Cells.labelled(valueTitle, frame.x.positions(columns), frame.y.positions(rows), values));
        frame.y.reversed = true;
        return this;
    }

    /** The values at the two ends of the last heat map's colour scale. */
    public Chart colorRange(double least, double most) {
        if (maps.isEmpty()) {
            throw new BadInputException("add a heat map before its colorRange");
        }
        if (!Double.isFinite(most - least) || least == most) {
            throw Require.refusal("the colour range", List.of(least, most), "two different numbers");
        }
        maps.add(maps.remove(maps.size() - 1).between(least, most));
        return this;
    }

    /** A map whose cells are indices into {@code names} and {@code colors}. A negative cell is blank, and a name of "" stays out of the legend. */
    public Chart categoryMap(double[] x, double[] y, int[][] cells, List<String> names, List<String> colors) {
        requireSame("the category map", "names", names.size(), "colours", colors.size());
        colors.forEach(Chart::requireHex);
        maps.add(Cells.categorical(x, y, cells, colors));
        if (y.length <= MAX_TICKED_ROWS) {
            // Left alone, an axis would mark rows such as channel 0.5.
            frame.y.ticks = y.clone();
        }
        double[] nowhere = {Double.NaN};
        for (int code = 0; code < names.size(); code++) {
            add(Form.SWATCH, names.get(code), nowhere, nowhere).color(colors.get(code));
        }
        return this;
    }

    /** Gives the last series intervals: a band round a plain line, and otherwise whiskers. */
    public Chart interval(double[] low, double[] high) {
        return style(last -> {
            requireSame(last.name, "values", last.y.length, "lower ends", low.length);
            requireSame(last.name, "values", last.y.length, "upper ends", high.length);
            last.low = low.clone();
            last.high = high.clone();
        });
    }

    /** Writes a text above each point of the last series. */
    public Chart labels(List<String> texts) {
        return style(last -> {
            requireSame(last.name, "values", last.y.length, "labels", texts.size());
            last.labels = List.copyOf(texts);
        });
    }

    public Chart dashed() {
        return style(last -> last.dash = Dash.DASH);
    }

    public Chart dotted() {
        return style(last -> last.dash = Dash.DOT);
    }

    /** Marks each point of the last line. */
    public Chart markers() {
        return style(last -> last.markers = true);
    }

    /** The last series' marker. Still images have circles, squares, diamonds, triangles, stars, crosses and x. */
    public Chart symbol(Symbol symbol) {
        return markers().style(last -> last.symbol = symbol.toString());
    }

    /** Draws only the outline of the last series' markers. */
    public Chart hollow() {
        return markers().style(last -> last.hollow = true);
    }

    /** The width of the last line, or the diameter of the last points. */
    public Chart weight(double pixels) {
        return style(last -> last.sizePixels = Require.positive("weight", pixels, 100));
    }

    /** Gives the last series a colour, written {@code #RRGGBB} as in {@link Palette}. */
    public Chart color(String hex) {
        requireHex(hex);
        return style(last -> last.color = hex);
    }

    /** Gives the last series the colour of another name, such as the method that it belongs to. */
    public Chart colorOf(String name) {
        return style(last -> {
            last.colorName = name;
            last.color = null;
        });
    }

    public Figure figure() {
        return new ChartFigure(copy());
    }

    /** What there is to draw. */
    public ChartModel model() {
        var looks = new Looks(series, frame.print);
        List<Double> barPlaces = series.stream()
                .filter(each -> each.form == Form.BARS || each.form == Form.LYING_BARS)
                .flatMap(each ->
                        Arrays.stream(each.form == Form.BARS ? each.x : each.y).boxed())
                .toList();
        return new ChartModel(
                frame.title,
                frame.x.axis(),
                frame.y.axis(),
                frame.sheet(barPlaces.stream().distinct().count() < barPlaces.size()),
                maps.stream().map(looks::of).toList(),
                series.stream().map(each -> each.finished(looks.of(each))).toList());
    }

    Chart copy() {
        var copy = new Chart(frame.copy());
        copy.maps.addAll(maps);
        series.forEach(each -> copy.series.add(each.copy()));
        return copy;
    }

    int seriesCount() {
        return series.size();
    }

    private Chart forPrint(int widthPixels, int heightPixels) {
        frame.print = true;
        return size(widthPixels, heightPixels);
    }

    private Chart reference(Form form, String name, double value) {
        double[] at = {value};
        return add(form, name, at, at).dashed().color(Palette.BLACK);
    }

    private Chart add(Form form, String name, List<String> categories, double[] y) {
        return add(form, name, frame.x.positions(categories), y)
                .style(last -> last.inLegend &= !categories.equals(List.of(name)));
    }

    Chart add(Form form, String name, double[] x, double[] y) {
        requireSame(name, "x values", x.length, "y values", y.length);
        var added = new SeriesDraft(form, name, x.clone(), y.clone());
        added.inLegend &= series.stream().noneMatch(earlier -> earlier.name.equals(name));
        series.add(added);
        return this;
    }

    Chart style(Consumer<SeriesDraft> change) {
        if (series.isEmpty()) {
            throw new BadInputException("add a line, points or bars before styling them");
        }
        change.accept(series.get(series.size() - 1));
        return this;
    }

    /** Each start and end, then a gap. */
    private static double[] pairs(String name, double[] starts, double[] ends) {
        requireSame(name, "starts", starts.length, "ends", ends.length);
        return IntStream.range(0, 3 * starts.length)
                .mapToDouble(i -> i % 3 == 0 ? starts[i / 3] : i % 3 == 1 ? ends[i / 3] : Double.NaN)
                .toArray();
    }

    private static void requireHex(String color) {
        if (!color.matches("#\\p{XDigit}{6}")) {
            throw Require.refusal("the colour", color, "written #RRGGBB");
        }
    }

    private static void requireSame(String name, String these, int count, String those, int otherCount) {
        if (count != otherCount) {
            throw new BadInputException("\"" + name + "\" has " + count + " " + these + " and " + otherCount + " "
                    + those + "; it needs as many of each");
        }
    }
}
