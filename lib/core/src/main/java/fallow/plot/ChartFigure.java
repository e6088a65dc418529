package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.HoverLabel;
import tech.tablesaw.plotly.traces.Trace;

/** A Tablesaw figure that holds Plotly's JSON, because Tablesaw's own traces lack whiskers and colour scales. */
final class ChartFigure extends Figure {
    record JsonTrace(JsonNode json) implements Trace {
        @Override
        public String asJavascript(int index) {
            return "var trace" + index + " = " + json + ";";
        }

        @Override
        public String name() {
            return Markup.unescape(json.path("name").asText());
        }

        @Override
        public HoverLabel hoverLabel() {
            return HoverLabel.builder().build();
        }

        @Override
        public boolean showLegend() {
            return json.path("showlegend").asBoolean();
        }
    }

    private final Chart chart;
    private final ObjectNode layoutJson;

    ChartFigure(Chart chart, ArrayNode traces, ObjectNode layoutJson) {
        super(traces.valueStream().map(JsonTrace::new).toArray(Trace[]::new));
        this.chart = chart;
        this.layoutJson = layoutJson;
    }

    Chart chart() {
        return chart;
    }

    ObjectNode layoutJson() {
        return layoutJson.deepCopy();
    }

    /** What Tablesaw's {@code Plot.show} writes into its page. */
    @Override
    public String asJavascript(String divName) {
        return "<script>Plotly.newPlot('" + divName + "', " + PlotlyJson.of(this) + ");</script>";
    }

    @Override
    public String toString() {
        return "Figure: " + Markup.unescape(layoutJson.at("/title/text").asText());
    }
}
