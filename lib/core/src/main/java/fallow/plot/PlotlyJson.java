package fallow.plot;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.text.StringEscapeUtils;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Layout;
import tech.tablesaw.plotly.traces.Trace;

/** Any Tablesaw figure as Plotly's JSON. Tablesaw writes JavaScript for an old plotly.js, which is mended here. */
public final class PlotlyJson {
    private static final JsonMapper LENIENT = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    /** A JSON string; a quoted text, which Tablesaw escapes as HTML; a number that JSON lacks; or a value left out. */
    private static final Pattern TOKEN =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'([^']*)'|(-?Infinity|NaN|(?<=: )(?=,))");

    /** An axis's domain, which Tablesaw writes with the locale's decimal mark. */
    private static final Pattern COMMA_DOMAIN = Pattern.compile("domain: \\[(\\d),(\\d+), (\\d),(\\d+)]");

    private static final Set<String> MISSING = Set.of("null", "NaN", "Infinity", "-Infinity");
    private static final Set<String> LABELS = Set.of("text", "ticktext", "labels");
    private static final Set<String> SWITCHES = Set.of("autorange", "visible", "hovermode");

    /** The pixels that JupyterLab leaves a figure in a window of 900, beside its file browser. */
    static final int NARROW_WINDOW = 450;

    /** The widest of Tablesaw's defaults. A figure that is wider was made so on purpose. */
    private static final int WIDE_WINDOW = 900;

    private PlotlyJson() {}

    /** As {@link #of}, but free to take the width of a notebook's cell. Its own size is under {@code meta}. */
    public static ObjectNode inNotebook(Figure figure) {
        ObjectNode json = of(figure);
        ObjectNode layout = json.withObjectProperty("layout");
        if (followsWindow(layout.path("width").asInt())) {
            layout.putObject("meta")
                    .put("height", layout.path("height").asInt())
                    .set("width", layout.remove("width"));
        }
        return json;
    }

    static boolean followsWindow(int widthPixels) {
        return widthPixels > NARROW_WINDOW && widthPixels <= WIDE_WINDOW;
    }

    /** An object with {@code data}, {@code layout} and {@code config}. No text in it holds a tag. */
    public static ObjectNode of(Figure figure) {
        ObjectNode json = LENIENT.createObjectNode();
        ArrayNode data = json.putArray("data");
        for (Trace trace : figure.getTraces()) {
            data.add(trace instanceof ChartFigure.JsonTrace own ? own.json().deepCopy() : parse(trace.asJavascript(0)));
        }
        ObjectNode layout = figure instanceof ChartFigure own ? own.layoutJson() : json.objectNode();
        if (figure.getLayout() != null) {
            layout.setAll(layout(figure.getLayout()));
        }
        json.set("layout", layout);
        ObjectNode config = json.putObject("config").put("displaylogo", false).put("showSendToCloud", false);
        config.putArray("modeBarButtonsToRemove").add("select2d").add("lasso2d");
        if (figure.getConfig() != null) {
            config.setAll(parse(figure.getConfig().asJavascript()));
        }
        return json;
    }

    private static ObjectNode layout(Layout layout) {
        ObjectNode json = parse(layout.asJavascript());
        try {
            // Tablesaw's template drops these, and Layout has no getters for them.
            json.put("plot_bgcolor", (String) FieldUtils.readField(layout, "plotBgColor", true));
            json.put("paper_bgcolor", (String) FieldUtils.readField(layout, "paperBgColor", true));
        } catch (IllegalAccessException fault) {
            throw new IllegalStateException(fault);
        }
        return json;
    }

    private static ObjectNode parse(String javascript) {
        String object = javascript.substring(javascript.indexOf('{'), javascript.lastIndexOf('}') + 1);
        String json = TOKEN.matcher(COMMA_DOMAIN.matcher(object).replaceAll("domain: [$1.$2, $3.$4]"))
                .replaceAll(token -> Matcher.quoteReplacement(asJson(token)));
        try {
            return mend((ObjectNode) LENIENT.readTree(json));
        } catch (JsonProcessingException fault) {
            throw new IllegalStateException("Tablesaw wrote a figure that cannot be read", fault);
        }
    }

    private static String asJson(MatchResult token) {
        if (token.group(1) != null) {
            return TextNode.valueOf(StringEscapeUtils.unescapeHtml4(token.group(1)))
                    .toString();
        }
        return token.group(2) == null ? token.group() : "null";
    }

    private static ObjectNode mend(ObjectNode object) {
        for (var property : List.copyOf(object.properties())) {
            String key = property.getKey();
            JsonNode value = property.getValue();
            if (value instanceof ObjectNode inner) {
                mend(inner);
            } else if (value instanceof ArrayNode array) {
                mend(array, !LABELS.contains(key));
            } else if (value.isNull()) {
                object.remove(key);
            } else if (SWITCHES.contains(key) && value.asText().matches("(?i)true|false")) {
                object.put(key, Boolean.parseBoolean(value.asText()));
            } else if (value.isTextual()) {
                object.put(key, Markup.escape(value.asText()));
            }
        }
        JsonNode font = object.remove("titlefont");
        if (object.path("title").isTextual()) {
            ObjectNode title =
                    object.objectNode().put("text", object.path("title").asText());
            object.set("title", font == null ? title : title.set("font", font));
        }
        return object;
    }

    /** Tablesaw quotes most numbers. */
    private static void mend(ArrayNode array, boolean mayBeNumbers) {
        boolean numbers = mayBeNumbers
                && array.valueStream()
                        .map(JsonNode::asText)
                        .allMatch(
                                text -> MISSING.contains(text) || text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?(E-?\\d+)?"));
        for (int i = 0; i < array.size(); i++) {
            String text = array.get(i).asText();
            if (!array.get(i).isTextual()) {
                continue;
            }
            if (text.equals("null") || (numbers && MISSING.contains(text))) {
                array.setNull(i);
            } else if (numbers) {
                array.set(i, NumberUtils.toDouble(text));
            } else {
                array.set(i, Markup.escape(text));
            }
        }
    }
}
