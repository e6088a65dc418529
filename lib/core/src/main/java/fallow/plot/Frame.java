package fallow.plot;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.input.BadInputException;
import fallow.plot.Series.Form;
import java.util.Arrays;
import java.util.List;

/** The title, axes and size of a {@link Chart}, and the Plotly layout that gives all charts one look. */
final class Frame {
    static final int WIDTH_PIXELS = 740;
    static final int HEIGHT_PIXELS = 420;
    static final String GRID_COLOR = "#ECECEC";
    static final String AXIS_COLOR = "#888888";

    static final class Scale {
        String title = "";
        boolean log;
        boolean categorical;
        double[] range = {};
        double[] ticks = {};

        private void copyTo(Scale other) {
            other.title = title;
            other.log = log;
            other.categorical = categorical;
            other.range = range;
            other.ticks = ticks;
        }

        private ObjectNode write(ObjectNode axis, boolean grid) {
            axis.putObject("title")
                    .put("text", Markup.escape(title))
                    .put("standoff", 10)
                    .putObject("font")
                    .put("size", 13);
            axis.put("type", categorical ? "category" : log ? "log" : "linear").put("automargin", true);
            axis.put("showgrid", grid && !categorical)
                    .put("gridcolor", GRID_COLOR)
                    .put("zeroline", false);
            axis.put("showline", true).put("linecolor", AXIS_COLOR);
            axis.put("ticks", "outside").put("ticklen", 4).put("tickcolor", AXIS_COLOR);
            if (log) {
                // With more ticks, Plotly labels every digit and the labels collide.
                axis.put("tickformat", ",.8~g").put("nticks", 4);
            } else {
                axis.put("exponentformat", "none").put("separatethousands", true);
            }
            if (ticks.length > 0) {
                Arrays.stream(ticks).forEach(axis.putArray("tickvals")::add);
            }
            if (range.length > 0) {
                double[] ends = log ? Arrays.stream(range).map(Math::log10).toArray() : range;
                if (!Double.isFinite(ends[0] - ends[1]) || ends[0] == ends[1]) {
                    throw new BadInputException("the range " + Arrays.toString(range)
                            + " must have two different ends, which on a log axis are above 0");
                }
                axis.putArray("range").add(ends[0]).add(ends[1]);
            }
            return axis;
        }
    }

    final Scale x = new Scale();
    final Scale y = new Scale();
    String title = "";
    boolean equalAspect;
    int widthPixels = WIDTH_PIXELS;
    int heightPixels = HEIGHT_PIXELS;

    Frame copy() {
        var copy = new Frame();
        x.copyTo(copy.x);
        y.copyTo(copy.y);
        copy.title = title;
        copy.equalAspect = equalAspect;
        copy.widthPixels = widthPixels;
        copy.heightPixels = heightPixels;
        return copy;
    }

    ObjectNode layout(List<Series> series, boolean hasMap) {
        ObjectNode layout = JsonNodeFactory.instance.objectNode();
        layout.put("width", widthPixels).put("height", heightPixels);
        layout.put("paper_bgcolor", Palette.WHITE).put("plot_bgcolor", Palette.WHITE);
        layout.putObject("font")
                .put("family", "system-ui, Helvetica, Arial, sans-serif")
                .put("size", 13)
                .put("color", Palette.BLACK);
        ObjectNode heading = layout.putObject("title").put("text", Markup.escape(title));
        heading.put("x", 0.012).put("xanchor", "left").putObject("font").put("size", 15);
        layout.putObject("margin").put("l", 60).put("r", 25).put("b", 50).put("t", title.isEmpty() ? 25 : 55);
        layout.putObject("hoverlabel").put("namelength", -1);
        ObjectNode legend = layout.put("showlegend", series.stream().anyMatch(each -> each.inLegend))
                .putObject("legend")
                .put("tracegroupgap", 0);
        if (hasMap) {
            // The colour bar has the right-hand side.
            legend.put("orientation", "h").put("yref", "container").put("y", 0).put("yanchor", "bottom");
        }
        List<String> barPlaces = series.stream()
                .filter(each -> each.form == Form.BARS)
                .flatMap(each -> each.categories.stream())
                .toList();
        boolean shared = barPlaces.stream().distinct().count() < barPlaces.size();
        layout.put("barmode", shared ? "group" : "overlay").put("bargap", 0.3);
        ObjectNode xAxis = x.write(layout.putObject("xaxis"), !hasMap);
        ObjectNode yAxis = y.write(layout.putObject("yaxis"), !hasMap);
        if (y.categorical && y.range.length == 0) {
            yAxis.put("autorange", "reversed");
        }
        if (equalAspect) {
            yAxis.put("scaleanchor", "x");
            if (hasMap || x.range.length + y.range.length > 0) {
                xAxis.put("constrain", "domain");
                yAxis.put("constrain", "domain");
            }
        }
        return layout;
    }
}
