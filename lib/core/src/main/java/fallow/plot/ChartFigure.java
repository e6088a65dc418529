package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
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
    private final List<Trace> ownTraces;

    ChartFigure(Chart chart) {
        this.chart = chart;
        ChartModel model = chart.model();
        var writer = new PlotlyWriter(model);
        layoutJson = writer.layout();
        ownTraces = Stream.concat(
                        model.maps().stream().map(writer::trace),
                        model.series().stream().flatMap(series -> writer.traces(series).stream()))
                .<Trace>map(JsonTrace::new)
                .toList();
        setTraces(ownTraces.toArray(Trace[]::new));
    }

    Chart chart() {
        return chart;
    }

    /** False once {@code setTraces} has given it others. */
    boolean hasOwnTraces() {
        return List.of(getTraces()).equals(ownTraces);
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
        return "Figure: " + chart.frame.title;
    }
}
