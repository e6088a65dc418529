package fallow.notebook;

import com.fasterxml.jackson.databind.ObjectMapper;
import fallow.experiment.Interval;
import fallow.experiment.Results;
import fallow.experiment.Scenario;
import fallow.input.Json;
import fallow.plot.Chart;
import fallow.plot.ChartModel;
import fallow.plot.PlotlyJson;
import fallow.plot.still.Still;
import java.lang.reflect.Array;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/** How a notebook shows a value: its forms by MIME type, of which Jupyter picks the richest. */
public final class Views {
    /** The types that have a view. {@code Cloneable} stands for arrays, which all implement it. */
    public static final List<Class<?>> TYPES = List.of(
            Table.class, Figure.class, Chart.class, Results.class, Interval.class, Scenario.class, Cloneable.class);

    static final String TEXT = "text/plain";
    static final String HTML = "text/html";
    static final String PLOTLY = "application/vnd.plotly.v1+json";
    static final String SVG = "image/svg+xml";
    /** The still as a page shows it on a phone. Jupyter keeps it and passes it over. */
    static final String NARROW_SVG = "application/vnd.fallow.narrow-svg";

    static final String JPEG = "image/jpeg";
    private static final int MAX_SVG_CHARACTERS = 90_000;
    private static final int MAX_LINE_CHARACTERS = 1000;

    private Views() {}

    public static Map<String, Object> of(Object value) {
        if (value instanceof Results results) {
            return of(results.summary());
        } else if (value instanceof Chart chart) {
            return of(chart.figure());
        } else if (value instanceof Table table) {
            return Map.of(HTML, Html.table(table), TEXT, table.print(Html.MAX_ROWS));
        } else if (value instanceof Figure figure) {
            return figure(figure);
        } else if (value instanceof Interval interval) {
            return Map.of(TEXT, interval(interval));
        } else if (value instanceof Scenario scenario) {
            return Map.of(TEXT, scenario(scenario));
        } else if (value.getClass().isArray()) {
            return Map.of(
                    TEXT,
                    StringUtils.abbreviate(append(new StringBuilder(), value).toString(), MAX_LINE_CHARACTERS));
        }
        return Map.of(TEXT, value.toString());
    }

    /** Stops once the line is full, since an array may hold millions of samples. */
    private static StringBuilder append(StringBuilder line, @Nullable Object value) {
        if (value == null || !value.getClass().isArray()) {
            return line.append(value);
        }
        line.append('[');
        for (int i = 0; i < Array.getLength(value) && line.length() <= MAX_LINE_CHARACTERS; i++) {
            append(line.append(i == 0 ? "" : ", "), Array.get(value, i));
        }
        return line.append(']');
    }

    /** Each setting on a line, under the name that {@code set} and {@code vary} take. */
    private static String scenario(Scenario scenario) {
        return Json.outline(scenario)
                .propertyStream()
                .map(setting ->
                        StringUtils.abbreviate(setting.getKey() + ": " + setting.getValue(), MAX_LINE_CHARACTERS))
                .collect(Collectors.joining("\n"));
    }

    /** Two digits of the half-width decide the decimals. */
    private static String interval(Interval interval) {
        if (interval.count() == 0) {
            return "no value";
        }
        if (!(interval.halfWidth() > 1e-9 * Math.abs(interval.mean()))) {
            return TableText.number(interval.mean()) + (Double.isNaN(interval.halfWidth()) ? "" : " ± 0");
        }
        return interval.format((int) Math.max(0, 1 - Math.floor(Math.log10(interval.halfWidth()))));
    }

    /** A figure for a paper's column is shown only as its still, which is what an export holds. */
    private static Map<String, Object> figure(Figure figure) {
        Optional<ChartModel> model = ChartModel.of(figure);
        Map<String, Object> forms = new HashMap<>(model.map(Views::still).orElse(Map.of(TEXT, "Figure")));
        if (model.isEmpty() || !model.get().sheet().print()) {
            forms.put(PLOTLY, new ObjectMapper().convertValue(PlotlyJson.inNotebook(figure), Map.class));
        }
        return forms;
    }

    /** SVG, or JPEG where that is large. Given a PNG, JupyterLab would show it in the figure's place. */
    private static Map<String, String> still(ChartModel model) {
        String text = model.title().isEmpty() ? "Figure" : "Figure: " + model.title();
        Still still = Still.of(model);
        String svg = still.svg();
        return svg.length() > MAX_SVG_CHARACTERS
                ? Map.of(TEXT, text, JPEG, Base64.getEncoder().encodeToString(still.jpeg()))
                : Map.of(TEXT, text, SVG, svg, NARROW_SVG, still.narrow().svg());
    }
}
