package fallow.plot;

import fallow.input.BadInputException;
import fallow.plot.ChartModel.BarMode;
import fallow.plot.ChartModel.Sheet;
import java.awt.Color;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The title, axes and size of a {@link Chart} that is being built. */
final class Frame {
    static final class Scale {
        String title = "";
        boolean log;
        boolean reversed;
        boolean time;
        double[] range = {};
        double[] ticks = {};
        private final Map<String, Integer> categories = new LinkedHashMap<>();

        /** A new name takes the next whole number. */
        double[] positions(List<String> names) {
            return names.stream()
                    .mapToDouble(name -> categories.computeIfAbsent(name, unused -> categories.size()))
                    .toArray();
        }

        ChartModel.Axis axis() {
            boolean logarithmic = log && categories.isEmpty();
            double[] ends = logarithmic ? Arrays.stream(range).map(Math::log10).toArray() : range;
            if (ends.length > 0 && (!Double.isFinite(ends[0] - ends[1]) || ends[0] == ends[1])) {
                throw new BadInputException("the range " + Arrays.toString(range)
                        + " must have two different ends, which on a log axis are above 0");
            }
            return new ChartModel.Axis(
                    title, logarithmic, List.copyOf(categories.keySet()), range, ticks, reversed, time);
        }

        private void copyTo(Scale other) {
            other.title = title;
            other.log = log;
            other.reversed = reversed;
            other.time = time;
            other.range = range;
            other.ticks = ticks;
            other.categories.putAll(categories);
        }
    }

    final Scale x = new Scale();
    final Scale y = new Scale();
    String title = "";
    int widthPixels = 740;
    int heightPixels = 420;
    boolean print;
    boolean equalAspect;
    Chart.Legend legend = Chart.Legend.AUTO;
    BarMode barMode = BarMode.GROUP;
    Color paper = Color.WHITE;
    Color ground = Color.WHITE;

    Frame copy() {
        var copy = new Frame();
        x.copyTo(copy.x);
        y.copyTo(copy.y);
        copy.title = title;
        copy.widthPixels = widthPixels;
        copy.heightPixels = heightPixels;
        copy.print = print;
        copy.equalAspect = equalAspect;
        copy.legend = legend;
        copy.barMode = barMode;
        copy.paper = paper;
        copy.ground = ground;
        return copy;
    }

    /** Bars that never share a place need not make room for each other. */
    Sheet sheet(boolean barsSharePlaces) {
        BarMode mode = barsSharePlaces ? barMode : BarMode.OVERLAY;
        return new Sheet(widthPixels, heightPixels, print, legend, equalAspect, mode, paper, ground);
    }
}
