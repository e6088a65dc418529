package fallow.plot;

import java.awt.Color;
import java.util.List;
import java.util.Optional;
import tech.tablesaw.plotly.components.Figure;

/**
 * What a {@link Chart} shows, with its data thinned and its colours chosen. Plotly's JSON and still images are both
 * drawn from it. Sizes are in pixels, 96 to the inch. Its arrays are shared, so do not write into them.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record ChartModel(String title, Axis x, Axis y, Sheet sheet, List<CellMap> maps, List<Series> series) {
    /** Empty for a figure that is not lines, points, bars, histograms and heat maps on one pair of axes. */
    public static Optional<ChartModel> of(Figure figure) {
        return TablesawFigures.asChart(figure).map(Chart::model);
    }

    /** Whether a legend that was not placed goes at the right. A map's colour bar has that side. */
    public boolean hasRoomAtRight() {
        return maps.isEmpty() && sheet.width() >= 500;
    }

    /**
     * One axis.
     *
     * @param categories where not empty, the names of the positions 0, 1, 2 and so on
     * @param range the values at the left and right, or bottom and top; empty to fit the data
     * @param ticks empty to choose them
     * @param reversed whether an axis that fits the data runs from the greatest value to the least
     * @param time whether the values are milliseconds since 1970, shown as dates and times
     */
    public record Axis(
            String title,
            boolean log,
            List<String> categories,
            double[] range,
            double[] ticks,
            boolean reversed,
            boolean time) {}

    /** The size and style of the whole. With {@code print}, it is for a column of a paper. */
    public record Sheet(
            int width,
            int height,
            boolean print,
            Chart.Legend legend,
            boolean equalAspect,
            BarMode barMode,
            Color paper,
            Color ground) {
        private static final double EIGHT_POINTS = 8 * 96.0 / 72;

        public double textSize() {
            return print ? EIGHT_POINTS : 13;
        }

        public double titleSize() {
            return print ? EIGHT_POINTS : 15;
        }
    }

    public enum BarMode {
        GROUP,
        OVERLAY,
        STACK
    }

    public enum Form {
        LINE,
        POINTS,
        SEGMENTS,
        BARS,
        /** Bars whose lengths are along x. */
        LYING_BARS,
        HISTOGRAM,
        HORIZONTAL,
        VERTICAL,
        /** Only a legend's entry, for one kind of cell in a map. */
        SWATCH;

        public boolean isBars() {
            return this == BARS || this == LYING_BARS || this == HISTOGRAM;
        }

        public boolean isReference() {
            return this == HORIZONTAL || this == VERTICAL;
        }

        public boolean hasLine() {
            return this == LINE || this == SEGMENTS || isReference();
        }
    }

    /**
     * One named thing. NaN leaves a gap.
     *
     * @param low with {@code high}, each point's interval; empty if there are none
     * @param labels a text for each point, or none
     * @param barWidth in the axis's units; 0 leaves it to the spacing of the bars
     */
    public record Series(
            Form form,
            String name,
            boolean inLegend,
            double[] x,
            double[] y,
            double[] low,
            double[] high,
            List<String> labels,
            double barWidth,
            Look look) {
        public boolean hasBand() {
            return low.length > 0 && form == Form.LINE && look.marks() != Marks.ALL;
        }

        public boolean hasWhiskers() {
            return low.length > 0 && !hasBand();
        }
    }

    /** How a series is drawn. {@code symbol} is Plotly's name for the marker. */
    public record Look(
            Color color,
            double lineWidth,
            Dash dash,
            Marks marks,
            String symbol,
            boolean hollow,
            double markerSize,
            Hatch hatch) {}

    /** Which points have a marker. */
    public enum Marks {
        NONE,
        /** Enough to tell the line from others. */
        SOME,
        ALL
    }

    public enum Dash {
        SOLID,
        DASH,
        DASH_DOT,
        DOT,
        LONG_DASH,
        LONG_DASH_DOT
    }

    public enum Hatch {
        NONE,
        RISING,
        FALLING,
        CROSSED,
        LEVEL,
        UPRIGHT,
        SQUARED
    }

    /**
     * Cells centred on (x[column], y[row]), with {@code values[row][column]}. NaN is blank.
     *
     * @param coded whether values index {@code colors}, which otherwise run evenly from {@code least} to {@code most}
     * @param hatches for each colour of a coded map
     * @param texts by row and column, or none
     */
    public record CellMap(
            String valueTitle,
            double[] x,
            double[] y,
            double[][] values,
            boolean coded,
            List<Color> colors,
            List<Hatch> hatches,
            double least,
            double most,
            List<List<String>> texts) {
        CellMap between(double newLeast, double newMost) {
            return new CellMap(valueTitle, x, y, values, coded, colors, hatches, newLeast, newMost, texts);
        }

        CellMap hatched(List<Hatch> newHatches) {
            return new CellMap(valueTitle, x, y, values, coded, colors, newHatches, least, most, texts);
        }
    }
}
