package fallow.plot;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.plot.Chart.Legend;
import fallow.plot.ChartModel.Axis;
import fallow.plot.ChartModel.CellMap;
import fallow.plot.ChartModel.Form;
import fallow.plot.ChartModel.Look;
import fallow.plot.ChartModel.Marks;
import fallow.plot.ChartModel.Series;
import fallow.plot.ChartModel.Sheet;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** A chart's model as Plotly's traces and layout. */
final class PlotlyWriter {
    private static final String GRID_COLOR = "#ECECEC";
    private static final String AXIS_COLOR = "#888888";
    private static final double BAND_OPACITY = 0.18;
    private static final int COLOR_DIGITS = 3;
    private static final int NAME_CHARACTERS = 32;
    private static final int CATEGORY_CHARACTERS = 22;
    private static final int LABEL_CHARACTERS = 24;

    /** A centred label of up to this length fits in the margin beside the outermost point. */
    private static final int CENTRED_CHARACTERS = 8;

    private final ChartModel model;
    private final Sheet sheet;
    private final String title;
    private final double topMargin;

    PlotlyWriter(ChartModel model) {
        this.model = model;
        sheet = model.sheet();
        title = wrapped(model.title(), narrowestWidth(), sheet.titleSize());
        double heading =
                title.isEmpty() ? 25 : (3.7 + 1.3 * StringUtils.countMatches(title, "<br>")) * sheet.titleSize();
        topMargin = heading + (sheet.legend() == Legend.ABOVE ? 1.6 * sheet.textSize() : 0);
    }

    ObjectNode layout() {
        ObjectNode layout = object().put("width", sheet.width()).put("height", sheet.height());
        layout.put("paper_bgcolor", Palette.css(sheet.paper())).put("plot_bgcolor", Palette.css(sheet.ground()));
        layout.putObject("font")
                .put("family", "system-ui, Helvetica, Arial, sans-serif")
                .put("size", sheet.textSize())
                .put("color", Palette.BLACK);
        ObjectNode heading = layout.putObject("title").put("text", title).put("x", 0.012);
        heading.put("xanchor", "left").putObject("font").put("size", sheet.titleSize());
        if (title.contains("<br>") || sheet.legend() == Legend.ABOVE) {
            heading.put("y", 1 - 1.8 * sheet.titleSize() / sheet.height()).put("yanchor", "top");
        }
        layout.putObject("margin").put("l", 60).put("r", 25).put("b", 50).put("t", (int) topMargin);
        layout.putObject("hoverlabel").put("namelength", -1);
        legend(layout);
        layout.put("barmode", sheet.barMode().name().toLowerCase(Locale.ROOT)).put("bargap", 0.3);
        ObjectNode xAxis = axis(layout.putObject("xaxis"), model.x(), 0.65 * narrowestWidth());
        ObjectNode yAxis = axis(layout.putObject("yaxis"), model.y(), sheet.height() - topMargin - 20);
        if (sheet.equalAspect()) {
            yAxis.put("scaleanchor", "x");
            if (!model.maps().isEmpty() || model.x().range().length + model.y().range().length > 0) {
                xAxis.put("constrain", "domain");
                yAxis.put("constrain", "domain");
            }
        }
        for (Series each : model.series()) {
            if (each.form().isReference() && Double.isFinite(each.y()[0])) {
                reference(layout.withArrayProperty("shapes").addObject(), each);
            }
        }
        return layout;
    }

    ObjectNode trace(CellMap map) {
        ObjectNode trace = object().put("type", "heatmap").put("name", "").put("hoverongaps", false);
        boolean named = !model.x().categories().isEmpty();
        Arrays.stream(map.values())
                .map(row -> Numbers.json(row, named ? Numbers.DIGITS : COLOR_DIGITS))
                .forEach(trace.putArray("z")::add);
        trace.set("x", values(model.x(), map.x()));
        trace.set("y", values(model.y(), map.y()));
        trace.put("zmin", map.least()).put("zmax", map.most());
        ArrayNode scale = trace.putArray("colorscale");
        int count = map.colors().size();
        for (int i = 0; i < count; i++) {
            String color = Palette.css(map.colors().get(i));
            scale.addArray().add(i / (map.coded() ? count : count - 1.0)).add(color);
            if (map.coded()) {
                scale.addArray().add((i + 1.0) / count).add(color);
            }
        }
        if (map.coded()) {
            return trace.put("showscale", false).put("hoverinfo", "x+y");
        }
        if (named) {
            trace.put("xgap", 1).put("ygap", 1);
        }
        if (!map.texts().isEmpty()) {
            ArrayNode text = trace.put("texttemplate", "%{text}").putArray("text");
            map.texts().forEach(row -> row.forEach(text.addArray()::add));
        }
        ObjectNode bar = trace.putObject("colorbar").put("thickness", 14).put("outlinewidth", 0);
        String valueTitle = wrapped(map.valueTitle(), sheet.height() - topMargin - 50, sheet.textSize());
        bar.putObject("title")
                .put("text", valueTitle)
                .put("side", "right")
                .putObject("font")
                .put("size", sheet.textSize());
        return trace;
    }

    /** The series' own trace comes last. A reference line has none, being part of the layout. */
    List<ObjectNode> traces(Series series) {
        if (series.form().isReference()) {
            return List.of();
        }
        ObjectNode trace = named(object(), series);
        trace.set("x", values(model.x(), series.x()));
        trace.set("y", values(model.y(), series.y()));
        if (series.form().isBars()) {
            bars(trace, series);
        } else {
            scatter(trace, series);
        }
        if (series.hasWhiskers()) {
            ObjectNode error = trace.putObject("error_y").put("type", "data").put("symmetric", false);
            String color = series.form() == Form.BARS
                    ? Palette.BLACK
                    : Palette.css(series.look().color());
            error.put("color", color).put("thickness", 1.3).put("width", 4);
            error.set("array", distances(series.y(), series.high()));
            error.set("arrayminus", distances(series.low(), series.y()));
        }
        int[] banded = IntStream.range(0, series.hasBand() ? series.y().length : 0)
                .filter(i -> Double.isFinite(series.low()[i] + series.high()[i]))
                .toArray();
        return banded.length == 0 ? List.of(trace) : List.of(band(series, banded), trace);
    }

    private void legend(ObjectNode layout) {
        Legend place = sheet.legend();
        boolean shown = place != Legend.NONE && model.series().stream().anyMatch(Series::inLegend);
        ObjectNode legend = layout.put("showlegend", shown).putObject("legend").put("tracegroupgap", 0);
        if (place == Legend.BELOW || (place == Legend.AUTO && !model.hasRoomAtRight())) {
            legend.put("orientation", "h").put("yref", "container").put("y", 0).put("yanchor", "bottom");
        } else if (place == Legend.ABOVE) {
            legend.put("orientation", "h").put("y", 1.02).put("yanchor", "bottom");
        } else if (place.isInside()) {
            legend.put("x", place.isLeft() ? 0.01 : 0.99).put("xanchor", place.isLeft() ? "left" : "right");
            legend.put("y", place.isTop() ? 0.99 : 0.01).put("yanchor", place.isTop() ? "top" : "bottom");
            legend.put("bgcolor", "rgba(255,255,255,0.85)");
        }
    }

    private ObjectNode axis(ObjectNode json, Axis axis, double lengthPixels) {
        boolean categorical = !axis.categories().isEmpty();
        json.putObject("title")
                .put("text", wrapped(axis.title(), lengthPixels, sheet.textSize()))
                .put("standoff", 10)
                .putObject("font")
                .put("size", sheet.textSize());
        json.put("type", categorical ? "category" : axis.time() ? "date" : axis.log() ? "log" : "linear");
        json.put("automargin", true).put("showgrid", model.maps().isEmpty() && !categorical);
        json.put("gridcolor", GRID_COLOR).put("zeroline", false);
        json.put("showline", true).put("linecolor", AXIS_COLOR);
        json.put("ticks", "outside").put("ticklen", 4).put("tickcolor", AXIS_COLOR);
        // Markers on the edge are drawn over the axis, and not under it.
        json.put("layer", "below traces");
        if (axis.log()) {
            // With more ticks, Plotly labels every digit and the labels collide.
            json.put("tickformat", ",.8~g").put("nticks", 4);
        } else {
            json.put("exponentformat", "none").put("separatethousands", true);
        }
        if (axis.ticks().length > 0) {
            Arrays.stream(axis.ticks()).forEach(json.putArray("tickvals")::add);
        }
        if (axis.range().length > 0) {
            Arrays.stream(axis.range())
                    .map(end -> axis.log() ? Math.log10(end) : end)
                    .forEach(json.putArray("range")::add);
        } else if (axis.reversed()) {
            json.put("autorange", "reversed");
        }
        return json;
    }

    private static void bars(ObjectNode trace, Series series) {
        ObjectNode marker = trace.put("type", "bar").putObject("marker");
        marker.put("color", Palette.css(series.look().color()));
        String shape = switch (series.look().hatch()) {
            case NONE -> "";
            case RISING -> "/";
            case FALLING -> "\\";
            case CROSSED -> "x";
            case LEVEL -> "-";
            case UPRIGHT -> "|";
            case SQUARED -> "+";
        };
        if (!shape.isEmpty()) {
            marker.putObject("pattern").put("shape", shape).put("fillmode", "overlay");
        }
        if (series.form() == Form.LYING_BARS) {
            trace.put("orientation", "h");
        }
        if (series.barWidth() > 0) {
            trace.put("width", series.barWidth());
        }
    }

    private void scatter(ObjectNode trace, Series series) {
        Look look = series.look();
        String mode = !series.form().hasLine() ? "markers" : look.marks() == Marks.NONE ? "lines" : "lines+markers";
        trace.put("type", "scatter").put("mode", series.labels().isEmpty() ? mode : mode + "+text");
        if (series.form().hasLine()) {
            stroke(trace, look);
        }
        if (mode.contains("markers")) {
            boolean swatch = series.form() == Form.SWATCH;
            ObjectNode marker = trace.put("cliponaxis", false).putObject("marker");
            marker.put("color", Palette.css(look.color())).put("size", swatch ? 12 : look.markerSize());
            marker.put("symbol", swatch ? "square" : look.hollow() ? look.symbol() + "-open" : look.symbol());
            if (look.marks() == Marks.SOME) {
                marker.put("maxdisplayed", 6);
            }
            if (Palette.css(look.color()).equals(Palette.WHITE)) {
                marker.putObject("line").put("color", Palette.GREY).put("width", 1);
            }
        }
        if (!series.labels().isEmpty()) {
            labels(trace.put("cliponaxis", false), series);
        }
    }

    /** Each goes above its point. Near an edge, a long one leans towards the middle. */
    private void labels(ObjectNode trace, Series series) {
        ArrayNode texts = trace.putArray("text");
        ArrayNode positions = trace.putArray("textposition");
        DoubleUnaryOperator across = share(model.x(), Series::x);
        DoubleUnaryOperator up = share(model.y(), Series::y);
        for (int i = 0; i < series.labels().size(); i++) {
            String label = series.labels().get(i);
            String text = Markup.wrapped(label, LABEL_CHARACTERS);
            double x = Markup.width(label) > CENTRED_CHARACTERS ? across.applyAsDouble(series.x()[i]) : 0.5;
            boolean below = text.contains("<br>") && up.applyAsDouble(series.y()[i]) > 0.5;
            texts.add(text);
            positions.add((below ? "bottom" : "top") + (x < 0.25 ? " right" : x > 0.75 ? " left" : " center"));
        }
    }

    /** How far along an axis a value is, from 0 to 1. */
    private DoubleUnaryOperator share(Axis axis, Function<Series, double[]> values) {
        DoubleUnaryOperator scale = axis.log() ? Math::log : DoubleUnaryOperator.identity();
        DoubleSummaryStatistics data = Numbers.range(model.series().stream()
                .filter(each -> !each.form().isReference())
                .flatMapToDouble(each -> Arrays.stream(values.apply(each)).map(scale))
                .toArray());
        double[] ends = axis.range().length > 0
                ? Arrays.stream(axis.range()).map(scale).toArray()
                : new double[] {data.getMin(), data.getMax()};
        return value -> (scale.applyAsDouble(value) - ends[0]) / (ends[1] - ends[0]);
    }

    private ObjectNode band(Series series, int[] out) {
        int[] back = out.clone();
        ArrayUtils.reverse(back);
        ObjectNode trace = named(object(), series).put("showlegend", false).put("hoverinfo", "skip");
        trace.put("type", "scatter").put("mode", "none").put("fill", "toself");
        trace.put("fillcolor", Palette.css(Palette.faded(series.look().color(), BAND_OPACITY)));
        trace.set("x", values(model.x(), Numbers.pick(series.x(), ArrayUtils.addAll(out, back))));
        trace.set(
                "y",
                Numbers.json(ArrayUtils.addAll(Numbers.pick(series.high(), out), Numbers.pick(series.low(), back))));
        return trace;
    }

    private static void reference(ObjectNode shape, Series series) {
        String along = series.form() == Form.HORIZONTAL ? "x" : "y";
        String across = series.form() == Form.HORIZONTAL ? "y" : "x";
        double at = series.y()[0];
        named(shape, series).put("type", "line").put("opacity", 1);
        shape.put(along + "ref", "paper").put(along + "0", 0).put(along + "1", 1);
        shape.put(across + "ref", across).put(across + "0", at).put(across + "1", at);
        stroke(shape, series.look());
    }

    private static void stroke(ObjectNode owner, Look look) {
        owner.putObject("line")
                .put("color", Palette.css(look.color()))
                .put("width", look.lineWidth())
                .put("dash", look.dash().name().replace("_", "").toLowerCase(Locale.ROOT));
    }

    private static ObjectNode named(ObjectNode node, Series series) {
        String text = Markup.wrapped(series.name(), NAME_CHARACTERS);
        return node.put("name", text).put("legendgroup", text).put("showlegend", series.inLegend());
    }

    private static ArrayNode values(Axis axis, double[] values) {
        List<String> names = axis.categories();
        ArrayNode array = Numbers.json(values);
        for (int i = 0; i < values.length; i++) {
            if (values[i] >= 0 && values[i] < names.size() && values[i] == (int) values[i]) {
                array.set(i, Markup.wrapped(names.get((int) values[i]), CATEGORY_CHARACTERS));
            }
        }
        return array;
    }

    private static ArrayNode distances(double[] from, double[] to) {
        return Numbers.json(
                IntStream.range(0, to.length).mapToDouble(i -> to[i] - from[i]).toArray());
    }

    private int narrowestWidth() {
        return PlotlyJson.followsWindow(sheet.width()) ? PlotlyJson.NARROW_WINDOW : sheet.width();
    }

    /** The browser's font is not known here, so a letter counts as a little over half its size. */
    private static String wrapped(String text, double widthPixels, double textSize) {
        return Markup.wrapped(text, (int) (widthPixels / (0.55 * textSize)));
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
