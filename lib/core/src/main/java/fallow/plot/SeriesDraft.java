package fallow.plot;

import fallow.plot.ChartModel.Dash;
import fallow.plot.ChartModel.Form;
import fallow.plot.ChartModel.Look;
import fallow.plot.ChartModel.Series;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One named thing in a {@link Chart}, with the style that was asked for. {@link Looks} chooses the rest. */
final class SeriesDraft implements Cloneable {
    final Form form;
    final String name;
    final double[] x;
    final double[] y;
    List<String> labels = List.of();
    double[] low = {};
    double[] high = {};
    double barWidth;
    boolean inLegend;
    boolean thinned = true;

    String colorName;

    @Nullable
    String color;

    double opacity = 1;

    @Nullable
    Dash dash;

    @Nullable
    String symbol;

    /** Its place among the lines that share its colour on purpose, or -1. */
    int variant = -1;

    boolean markers;
    boolean hollow;
    /** A line's width or a marker's diameter; 0 leaves it to the form. */
    double sizePixels;

    SeriesDraft(Form form, String name, double[] x, double[] y) {
        this.form = form;
        this.name = name;
        this.x = x;
        this.y = y;
        colorName = name;
        markers = form == Form.POINTS;
        inLegend = !name.isEmpty();
    }

    /** The arrays are shared, since nothing writes into them. */
    SeriesDraft copy() {
        try {
            return (SeriesDraft) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    Series finished(Look look) {
        int[] kept = thinned && form == Form.LINE
                ? Thinning.extremes(y)
                : thinned && form == Form.POINTS
                        ? Thinning.sample(y.length)
                        : IntStream.range(0, y.length).toArray();
        return new Series(
                form,
                name,
                inLegend,
                Numbers.pick(x, kept),
                Numbers.pick(y, kept),
                low.length == 0 ? low : Numbers.pick(low, kept),
                high.length == 0 ? high : Numbers.pick(high, kept),
                labels.isEmpty()
                        ? labels
                        : Arrays.stream(kept).mapToObj(labels::get).toList(),
                barWidth,
                look);
    }
}
