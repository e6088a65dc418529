package fallow.plot;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** One named thing in a {@link Chart}, and the Plotly traces that draw it. */
final class Series implements Cloneable {
    enum Form {
        LINE,
        POINTS,
        SEGMENTS,
        BARS,
        HISTOGRAM,
        HORIZONTAL,
        VERTICAL
    }

    private static final double BAND_OPACITY = 0.18;
    private static final int CROWD = 50;

    final Form form;
    final String name;
    final double[] x;
    final double[] y;
    /** Where not empty, these stand in for x. */
    List<String> categories = List.of();

    List<String> labels = List.of();
    double[] low = {};
    double[] high = {};
    String colorName;

    @Nullable
    String color;

    String dash = "solid";
    String symbol = "circle";
    boolean markers;
    boolean hollow;
    boolean inLegend;
    /** A line's width or a marker's diameter; 0 leaves it to the form. */
    double sizePixels;

    double binWidth;

    Series(Form form, String name, double[] x, double[] y) {
        this.form = form;
        this.name = name;
        this.x = x;
        this.y = y;
        colorName = name;
        markers = form == Form.POINTS;
        inLegend = !name.isEmpty();
    }

    /** The arrays are shared, since nothing writes into them. */
    Series copy() {
        try {
            return (Series) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    void draw(ArrayNode traces, ObjectNode layout, String hex) {
        if (form == Form.HORIZONTAL || form == Form.VERTICAL) {
            if (Double.isFinite(y[0])) {
                reference(layout.withArrayProperty("shapes").addObject(), hex);
            }
            return;
        }
        int[] kept = switch (form) {
            case LINE -> Thinning.extremes(y);
            case POINTS -> Thinning.sample(y.length);
            default -> IntStream.range(0, y.length).toArray();
        };
        boolean banded = form == Form.LINE && !markers;
        if (banded && low.length > 0) {
            band(traces, kept, hex);
        }
        ObjectNode trace = named(traces.addObject());
        trace.set("x", categories.isEmpty() ? Numbers.json(Numbers.pick(x, kept)) : texts(trace, categories, kept));
        trace.set("y", Numbers.json(Numbers.pick(y, kept)));
        if (form == Form.BARS || form == Form.HISTOGRAM) {
            bars(trace, hex);
        } else {
            scatter(trace, kept, hex);
        }
        if (!banded && low.length > 0) {
            ObjectNode error = trace.putObject("error_y").put("type", "data").put("symmetric", false);
            error.put("color", form == Form.BARS ? Palette.BLACK : hex)
                    .put("thickness", 1.3)
                    .put("width", 4);
            error.set("array", distances(y, high, kept));
            error.set("arrayminus", distances(low, y, kept));
        }
    }

    private void bars(ObjectNode trace, String hex) {
        trace.put("type", "bar").putObject("marker").put("color", hex);
        if (form == Form.HISTOGRAM) {
            trace.put("width", binWidth).put("opacity", 0.65);
        }
    }

    private void scatter(ObjectNode trace, int[] kept, String hex) {
        String mode = form == Form.POINTS ? "markers" : markers ? "lines+markers" : "lines";
        trace.put("type", "scatter").put("mode", labels.isEmpty() ? mode : mode + "+text");
        if (form != Form.POINTS) {
            stroke(trace, hex, form == Form.SEGMENTS ? 1.2 : 2);
        }
        if (markers) {
            boolean crowd = kept.length > CROWD;
            double usual = crowd ? 4 : form == Form.POINTS ? 9 : 7;
            trace.putObject("marker")
                    .put("color", hex)
                    .put("symbol", hollow ? symbol + "-open" : symbol)
                    .put("size", form == Form.POINTS && sizePixels > 0 ? sizePixels : usual)
                    .put("opacity", crowd ? 0.6 : 1);
            if (hex.equals(Palette.WHITE)) {
                trace.withObject("/marker/line").put("color", Palette.GREY).put("width", 1);
            }
        }
        if (!labels.isEmpty()) {
            trace.put("textposition", "top center").put("cliponaxis", false).set("text", texts(trace, labels, kept));
        }
    }

    private void band(ArrayNode traces, int[] kept, String hex) {
        int[] out = Arrays.stream(kept)
                .filter(i -> Double.isFinite(low[i] + high[i]))
                .toArray();
        if (out.length == 0) {
            return;
        }
        int[] back = out.clone();
        ArrayUtils.reverse(back);
        ObjectNode trace = named(traces.addObject()).put("showlegend", false).put("hoverinfo", "skip");
        trace.put("type", "scatter").put("mode", "none").put("fill", "toself");
        trace.put("fillcolor", Palette.translucent(hex, BAND_OPACITY));
        trace.set("x", Numbers.json(Numbers.pick(x, ArrayUtils.addAll(out, back))));
        trace.set("y", Numbers.json(ArrayUtils.addAll(Numbers.pick(high, out), Numbers.pick(low, back))));
    }

    private void reference(ObjectNode shape, String hex) {
        String along = form == Form.HORIZONTAL ? "x" : "y";
        String across = form == Form.HORIZONTAL ? "y" : "x";
        named(shape)
                .put("type", "line")
                .put(along + "ref", "paper")
                .put(along + "0", 0)
                .put(along + "1", 1);
        shape.put(across + "ref", across).put(across + "0", y[0]).put(across + "1", y[0]);
        stroke(shape.put("opacity", 1), hex, 1.5);
    }

    private void stroke(ObjectNode owner, String hex, double usualWidth) {
        owner.putObject("line")
                .put("color", hex)
                .put("width", sizePixels > 0 ? sizePixels : usualWidth)
                .put("dash", dash);
    }

    private ObjectNode named(ObjectNode node) {
        String text = Markup.escape(name);
        return node.put("name", text).put("legendgroup", text).put("showlegend", inLegend);
    }

    private static ArrayNode distances(double[] from, double[] to, int[] kept) {
        return Numbers.json(
                Arrays.stream(kept).mapToDouble(i -> to[i] - from[i]).toArray());
    }

    private static ArrayNode texts(ObjectNode owner, List<String> texts, int[] kept) {
        ArrayNode array = owner.arrayNode();
        Arrays.stream(kept).forEach(i -> array.add(Markup.escape(texts.get(i))));
        return array;
    }
}
