package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** A Plotly axis in a still image. Linear, log and category values all become positions on one straight scale. */
final class StillAxis extends NumberAxis {
    private static final double PADDING = 0.05;
    private static final double PIXELS_PER_X_TICK = 95;
    private static final double PIXELS_PER_Y_TICK = 55;

    private final JsonNode json;
    private final boolean log;
    private final Map<String, Integer> categories = new LinkedHashMap<>();
    private final DoubleSummaryStatistics padded = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics tight = new DoubleSummaryStatistics();

    StillAxis(JsonNode json) {
        super(StringUtils.defaultIfEmpty(Still.text(json.at("/title/text")), null));
        this.json = json;
        log = json.path("type").asText().equals("log");
        setLabelFont(Still.font(13));
        setTickLabelFont(Still.font(12));
        setLabelPaint(Still.INK);
        setTickLabelPaint(Still.INK);
        setAxisLinePaint(Color.decode(Frame.AXIS_COLOR));
        setTickMarkPaint(Color.decode(Frame.AXIS_COLOR));
        setTickMarkOutsideLength(4);
    }

    /** NaN where a value is missing or has no place on a log axis. */
    double position(JsonNode value) {
        if (value.isTextual()) {
            return categories.computeIfAbsent(Still.text(value), unused -> categories.size());
        }
        return value.isNumber() ? position(value.doubleValue()) : Double.NaN;
    }

    double position(double value) {
        return !log ? value : value > 0 ? Math.log10(value) : Double.NaN;
    }

    double[] positions(JsonNode values) {
        return values.valueStream().mapToDouble(this::position).toArray();
    }

    boolean isCategorical() {
        return !categories.isEmpty();
    }

    /** Keeps positions in view, with or without room round them. */
    void include(boolean withRoom, double... positions) {
        (withRoom ? padded : tight).combine(Numbers.range(positions));
    }

    /** Sets the range, once all is included. */
    void fit() {
        double[] given = Numbers.of(json.path("range"));
        if (given.length == 2 && Double.isFinite(given[0] - given[1]) && given[0] != given[1]) {
            setRange(Math.min(given[0], given[1]), Math.max(given[0], given[1]));
            setInverted(given[0] > given[1]);
            return;
        }
        if (isCategorical()) {
            include(false, -0.5, categories.size() - 0.5);
        }
        double room = PADDING * (Math.max(padded.getMax(), tight.getMax()) - Math.min(padded.getMin(), tight.getMin()));
        if (padded.getCount() > 0) {
            // Bars stand on the axis: there is no room below their base.
            include(
                    false,
                    padded.getMin() - (padded.getMin() >= tight.getMin() && !isCategorical() ? 0 : room),
                    padded.getMax() + room);
        }
        double slack = tight.getMax() > tight.getMin() ? 0 : Math.max(1, Math.abs(tight.getAverage()) / 100);
        include(false, tight.getAverage() - slack, tight.getAverage() + slack);
        setRange(tight.getMin(), tight.getMax());
        setInverted(json.path("autorange").asText().equals("reversed"));
    }

    @Override
    public List<NumberTick> refreshTicks(Graphics2D canvas, AxisState state, Rectangle2D area, RectangleEdge edge) {
        boolean across = RectangleEdge.isTopOrBottom(edge);
        double pixels = across ? area.getWidth() : area.getHeight();
        double wanted = Math.max(2, pixels / (across ? PIXELS_PER_X_TICK : PIXELS_PER_Y_TICK));
        Map<Double, String> labels =
                isCategorical() ? categoryLabels(pixels) : log ? logLabels(wanted) : linearLabels(wanted);
        if (json.has("tickvals")) {
            labels = new TreeMap<>();
            for (double value : Numbers.of(json.path("tickvals"))) {
                labels.put(position(value), label(value));
            }
        }
        int widest = labels.values().stream()
                .mapToInt(canvas.getFontMetrics(getTickLabelFont())::stringWidth)
                .max()
                .orElse(0);
        boolean upright = across && isCategorical() && (widest + 6.0) * labels.size() > pixels;
        setVerticalTickLabels(upright);
        TextAnchor anchor = across && !upright
                ? TextAnchor.TOP_CENTER
                : edge.equals(RectangleEdge.RIGHT) ? TextAnchor.CENTER_LEFT : TextAnchor.CENTER_RIGHT;
        List<NumberTick> ticks = new ArrayList<>();
        labels.forEach((at, label) -> {
            if (getRange().contains(at)) {
                ticks.add(new NumberTick(at, label, anchor, anchor, upright ? -Math.PI / 2 : 0));
            }
        });
        return ticks;
    }

    private Map<Double, String> categoryLabels(double pixels) {
        int stride = (int) Math.ceil(categories.size() * 16 / Math.max(16, pixels));
        Map<Double, String> labels = new TreeMap<>();
        categories.forEach((label, index) -> {
            if (index % stride == 0) {
                labels.put((double) index, label);
            }
        });
        return labels;
    }

    private Map<Double, String> linearLabels(double wanted) {
        double rough = getRange().getLength() / wanted;
        int exponent = (int) Math.floor(Math.log10(rough));
        double leading = rough / Math.pow(10, exponent);
        var step = BigDecimal.valueOf(leading < 1.5 ? 1 : leading < 3.5 ? 2 : leading < 7.5 ? 5 : 10, -exponent);
        Map<Double, String> labels = new TreeMap<>();
        long first = (long) Math.floor(getLowerBound() / step.doubleValue());
        for (int i = 0; i <= 2 * wanted + 2; i++) {
            double value = step.multiply(BigDecimal.valueOf(first + i)).doubleValue();
            labels.put(value, label(value));
        }
        return labels;
    }

    private Map<Double, String> logLabels(double wanted) {
        double decades = getRange().getLength();
        int[] leading =
                decades < 1 ? new int[] {1, 2, 3, 4, 5, 6, 8} : decades < 3 ? new int[] {1, 2, 5} : new int[] {1};
        int stride = (int) Math.max(1, decades / wanted);
        Map<Double, String> labels = new TreeMap<>();
        for (int power = (int) Math.floor(getLowerBound()); power <= getUpperBound(); power += stride) {
            for (int digit : leading) {
                double value = BigDecimal.valueOf(digit, -power).doubleValue();
                labels.put(Math.log10(value), label(value));
            }
        }
        return labels;
    }

    private static String label(double value) {
        double size = Math.abs(value);
        String pattern = size == 0 || (size >= 1e-4 && size < 1e10) ? "#,##0.############" : "0.############E0";
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(value)
                .replace('-', '−')
                .replace('E', 'e');
    }
}
