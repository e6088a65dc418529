package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Plotly counts a histogram trace in the browser. For a still image, it becomes plain bars here. */
final class StillHistogram {
    private static final int USUAL_BINS = 20;

    private StillHistogram() {}

    /** Any trace but a histogram of counts of numbers along x is given back as it is. */
    static JsonNode asBars(JsonNode trace) {
        boolean counts = trace.path("type").asText().equals("histogram")
                && trace.path("histnorm").asText().isEmpty()
                && trace.path("histfunc").asText("count").equals("count")
                && !trace.has("y")
                && !trace.at("/x/0").isTextual();
        if (!counts) {
            return trace;
        }
        int bins = trace.path("nbinsx").asInt();
        Chart chart = Chart.of("").histogram("", Numbers.of(trace.path("x")), bins > 0 ? bins : USUAL_BINS);
        ObjectNode bars = (ObjectNode) PlotlyJson.of(chart.figure()).at("/data/0");
        bars.remove(List.of("marker", "showlegend"));
        return bars.setAll(trace.<ObjectNode>deepCopy().retain("name", "marker", "opacity"));
    }
}
