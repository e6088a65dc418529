package fallow.plot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.plot.still.Still;
import java.time.LocalDateTime;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.DateTimeColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.api.AreaPlot;
import tech.tablesaw.plotly.api.BoxPlot;
import tech.tablesaw.plotly.api.BubblePlot;
import tech.tablesaw.plotly.api.Heatmap;
import tech.tablesaw.plotly.api.Histogram;
import tech.tablesaw.plotly.api.Histogram2D;
import tech.tablesaw.plotly.api.HorizontalBarPlot;
import tech.tablesaw.plotly.api.LinePlot;
import tech.tablesaw.plotly.api.PiePlot;
import tech.tablesaw.plotly.api.Scatter3DPlot;
import tech.tablesaw.plotly.api.ScatterPlot;
import tech.tablesaw.plotly.api.ViolinPlot;
import tech.tablesaw.plotly.components.Axis;
import tech.tablesaw.plotly.components.ColorBar;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Layout;
import tech.tablesaw.plotly.components.Marker;
import tech.tablesaw.plotly.traces.BarTrace;
import tech.tablesaw.plotly.traces.ScatterTrace;

/** Figures that users build with Tablesaw itself. */
class PlotlyJsonTest {
    private static final Table TABLE = Table.create(
            StringColumn.create("k", "a", "b", "a"),
            StringColumn.create("j", "c", "c", "d"),
            DoubleColumn.create("x", 1, 2, 3),
            DoubleColumn.create("y", 4.5, Double.NaN, 6));

    @Property(tries = 60, seed = "1")
    void anyTextStaysText(
            @ForAll
                    @StringLength(max = 8)
                    @Chars({'"', '\'', '\\', '<', '/', '>', '&', '$', '%', '{', '}', ':', ',', ' ', 'é'})
                    String tail) {
        String text = "</script>" + tail;
        Layout layout = Layout.builder(text, text).build();
        var bars = BarTrace.builder(new String[] {text}, new double[] {1})
                .name(text)
                .build();
        JsonNode json = PlotlyJson.of(new Figure(layout, bars));
        assertThat(json.toString()).doesNotContain("<", "$");
        for (String place : List.of("/layout/title/text", "/layout/xaxis/title/text", "/data/0/name", "/data/0/x/0")) {
            assertThat(Markup.unescape(json.at(place).asText())).isEqualTo(text);
        }
    }

    @Test
    void numbersAreNumbersAndNanIsNull() {
        assertThat(PlotlyJson.of(LinePlot.create("", TABLE, "x", "y")).at("/data/0/y"))
                .hasToString("[4.5,null,6.0]");
        assertThat(PlotlyJson.of(BoxPlot.create("", TABLE, "k", "y")).at("/data/0/y"))
                .hasToString("[4.5,null,6.0]");
    }

    @Test
    void backgroundsNewLinesAndColourBarsSurvive() {
        Layout layout = Layout.builder("a\nb")
                .plotBgColor("#112233")
                .xAxis(Axis.builder().domain(0, 0.5f).build())
                .build();
        Marker marker = Marker.builder().colorBar(ColorBar.builder().build()).build();
        double[] one = {1};
        JsonNode json = PlotlyJson.of(
                new Figure(layout, ScatterTrace.builder(one, one).marker(marker).build()));
        assertThat(json.at("/layout/plot_bgcolor").asText()).isEqualTo("#112233");
        assertThat(json.at("/layout/title/text").asText()).isEqualTo("a<br>b");
        assertThat(json.at("/layout/xaxis/domain")).hasToString("[0.0,0.5]");
    }

    @Test
    void tablesawsOwnFigureReopensWithItsDataAndTitles() {
        ChartModel model = Chart.from(HorizontalBarPlot.create("T", TABLE, "j", "x"))
                .oneColumn()
                .model();
        assertThat(model.title()).isEqualTo("T");
        assertThat(model.y().categories()).containsExactly("c", "d");
        assertThat(model.series().get(0).x()).containsExactly(1, 2, 3);
        assertThat(model.series().get(0).y()).containsExactly(0, 0, 1);
    }

    @Test
    void aStillFollowsALayoutOrTracesThatWereSetOnAChartsFigure() {
        double[] two = {1, 2};
        Figure figure = Chart.of("old").line("a", two, two).line("b", two, two).figure();
        figure.setLayout(Layout.builder("new").width(600).build());
        assertThat(Still.of(figure).svg()).contains(">new<", ">a<", "width='600'");
        figure.setTraces(figure.getTraces()[1]);
        assertThat(Still.of(figure).svg()).contains(">b<").doesNotContain(">a<");
    }

    @Test
    void timesKeepTheirOrderAndSpacingInAStill() {
        var noon = LocalDateTime.of(2024, 2, 28, 12, 0);
        Figure figure = ScatterPlot.create("", TABLE, "x", "y");
        figure.setTraces(ScatterTrace.builder(
                        DateTimeColumn.create("t", noon.plusHours(4), noon, noon.plusHours(1)), TABLE.column("x"))
                .build());
        double[] x = Chart.from(figure).model().series().get(0).x();
        assertThat(new double[] {x[0] - x[1], x[2] - x[1]}).containsExactly(4 * 3_600_000, 3_600_000);
        assertThat(Still.of(figure).svg()).contains(">14:00<", ">2024-02-28<");
    }

    @Test
    void tablesawsReadyMadePlotsAllConvertAndTheFlatOnesHaveStills() {
        List<Figure> flat = List.of(
                ScatterPlot.create("Title", TABLE, "x", "y", "k"),
                AreaPlot.create("Title", TABLE, "x", "y"),
                BubblePlot.create("Title", TABLE, "x", "y", "x"),
                HorizontalBarPlot.create("Title", TABLE, "k", "x"),
                Histogram.create("Title", TABLE, "y"),
                Heatmap.create("Title", TABLE, "k", "j"));
        assertThat(flat).allSatisfy(figure -> assertThat(Still.of(figure).svg()).contains(">Title<"));
        List<Figure> others = List.of(
                BoxPlot.create("Title", TABLE, "k", "y"),
                PiePlot.create("Title", TABLE, "k", "y"),
                ViolinPlot.create("Title", TABLE, "k", "y", true, true),
                Histogram2D.create("Title", TABLE, "x", "y"),
                Scatter3DPlot.create("Title", TABLE, "x", "y", "x"));
        assertThat(others).allSatisfy(figure -> {
            assertThat(PlotlyJson.of(figure).at("/layout/title/text").asText()).isEqualTo("Title");
            assertThat(ChartModel.of(figure)).isEmpty();
        });
    }
}
