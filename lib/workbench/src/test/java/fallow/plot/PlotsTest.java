package fallow.plot;

import static fallow.plot.ToyResults.HALF_WIDTH;
import static fallow.plot.ToyResults.experiment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.Curve;
import fallow.experiment.Labels;
import fallow.experiment.Outcome;
import fallow.experiment.Results;
import fallow.experiment.Run;
import fallow.plot.ChartModel.Dash;
import fallow.plot.ChartModel.Series;
import fallow.plot.still.Still;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tech.tablesaw.plotly.components.Figure;

class PlotsTest {
    private final Results results = experiment().run("dqn", "aloha");

    @Test
    void learningCurvesHaveABandBaselinesAndTheOptimum() {
        JsonNode json = PlotlyJson.of(Plots.learningCurves(results));
        assertThat(Numbers.of(json.at("/data/0/y")))
                .containsExactly(new double[] {0, 52 + HALF_WIDTH, 52 - HALF_WIDTH, 0}, within(1e-3));
        assertThat(Numbers.of(json.at("/data/1/y"))).containsExactly(0, 52);
        assertThat(json.at("/layout/shapes").findValuesAsText("name")).containsExactly("aloha", "optimum");
        assertThat(json.at("/layout/shapes").findValuesAsText("y0")).containsExactly("22.0", "100.0");
        assertThat(json.at("/layout/xaxis/title/text").asText()).isEqualTo("Training slot");
    }

    @Test
    void aMethodHasOneColourInEveryFigure() {
        assertThat(PlotlyJson.of(Plots.learningCurves(results)).at("/layout/shapes/0/line/color"))
                .isEqualTo(PlotlyJson.of(Plots.bars(results)).at("/data/1/marker/color"))
                .isEqualTo(PlotlyJson.of(Plots.differences(results, "dqn")).at("/data/0/marker/color"));
    }

    @Test
    void theCurvesOfASweepHaveTheirMethodsColourAndTheirPointsDash() {
        assertThat(series(Plots.learningCurves(experiment().vary("load", 1, 2).run("dqn", "aloha"))))
                .extracting(
                        line -> Palette.css(line.look().color()) + line.look().dash())
                .containsExactly(
                        Palette.BLUE + Dash.SOLID,
                        Palette.BLUE + Dash.DASH,
                        Palette.ORANGE + Dash.SOLID,
                        Palette.ORANGE + Dash.DASH);
    }

    @Test
    void barsAndDifferencesShowMeansAndIntervals() {
        JsonNode bar = PlotlyJson.of(Plots.bars(results)).at("/data/1");
        assertThat(Numbers.of(bar.path("y"))).containsExactly(22);
        assertThat(bar.at("/error_y/arrayminus/0").asDouble()).isCloseTo(HALF_WIDTH, within(1e-3));
        JsonNode paired = PlotlyJson.of(Plots.differences(results, "aloha")).at("/data/0");
        assertThat(Numbers.of(paired.path("y"))).containsExactly(30);
        assertThat(Numbers.of(paired.at("/error_y/array"))).containsExactly(0);
    }

    @Test
    void aSweepIsSortedAndHasTheOptimumAtEachPoint() {
        JsonNode json = PlotlyJson.of(
                Plots.sweep(experiment().vary("load", 1, 0.01, 0.1).run("dqn")));
        assertThat(Numbers.of(json.at("/data/0/x"))).containsExactly(0.01, 0.1, 1);
        assertThat(Numbers.of(json.at("/data/0/y"))).containsExactly(2.5, 7, 52);
        assertThat(Numbers.of(json.at("/data/1/y"))).containsExactly(1, 10, 100);
        assertThat(json.at("/layout/xaxis/type").asText()).isEqualTo("log");
    }

    @Test
    void aSweepMarksItsOwnValuesUnlessTheyCrowd() {
        Figure few = Plots.sweep(experiment().vary("load", 1, 2, 3).run("dqn"));
        assertThat(Numbers.of(PlotlyJson.of(few).at("/layout/xaxis/tickvals"))).containsExactly(1, 2, 3);
        assertThat(Still.of(few).svg()).contains(">3<").doesNotContain(">1.5<");
        Figure crowded = Plots.sweep(experiment().vary("load", 1, 1.01, 3).run("dqn"));
        assertThat(PlotlyJson.of(crowded).at("/layout/xaxis").has("tickvals")).isFalse();
    }

    @Test
    void anOptimumKnownAtOnePointIsMarked() {
        JsonNode json = PlotlyJson.of(Plots.sweep(experiment().vary("load", 1).run("dqn")));
        assertThat(json.at("/data/1/mode").asText()).contains("markers");
    }

    @Test
    void axesAreNamedInWordsWithTheirUnits() {
        assertThat(Stream.of(
                                "snrDb",
                                "activeRate",
                                "pu_collision",
                                "train_ms",
                                "noise.type",
                                "profitPerMbps",
                                "meanBER",
                                "Jain's index at 0.5",
                                "σ")
                        .map(Labels::of))
                .containsExactly(
                        "SNR (dB)",
                        "Active rate",
                        "PU collision",
                        "Train (ms)",
                        "Noise type",
                        "Profit per Mbit/s",
                        "Mean BER",
                        "Jain's index at 0.5",
                        "σ");
    }

    @Test
    void aHeatMapHasTheFirstSettingAlongXAndTheSecondRisingAlongY() {
        Results grid =
                experiment().vary("load", 1, 2, 3).vary("offset", 0, 1000).run("dqn", "aloha");
        JsonNode map = PlotlyJson.of(Plots.heatMap(grid, "aloha")).at("/data/0");
        assertThat(map.path("y")).hasToString("[\"1000\",\"0\"]");
        assertThat(map.path("z")).hasToString("[[1022,1042,1062],[22,42,62]]");
    }

    @Test
    void aSweepGoesAlongAnySettingWithColourForTheMethodAndDashForTheRest() {
        Results grid = experiment().vary("load", 1, 2).vary("offset", 1000, 0).run("dqn", "aloha");
        List<Series> lines = series(Plots.sweep(grid, "reward", "offset"));
        assertThat(lines)
                .extracting(Series::name)
                .containsExactly(
                        "dqn, load = 1",
                        "aloha, load = 1",
                        "dqn, load = 2",
                        "aloha, load = 2",
                        "optimum, load = 1",
                        "optimum, load = 2");
        assertThat(lines.get(2).y()).containsExactly(102, 1102);
        assertThat(lines.get(5).y()).containsExactly(200, 200);
        assertThat(lines.get(2).look().color()).isEqualTo(lines.get(0).look().color());
        assertThat(lines)
                .extracting(line -> line.look().dash())
                .containsExactly(Dash.SOLID, Dash.SOLID, Dash.DASH, Dash.DASH, Dash.SOLID, Dash.DASH);
        assertThatThrownBy(() -> Plots.sweep(grid, "reward", "lod")).hasMessageContaining("did you mean \"load\"");
    }

    @Test
    void aMethodThatLacksAnOwnColumnOrCurveIsLeftOut() {
        var curve = Curve.of(new double[] {1, 2}, new double[] {5, 6});
        Results own = made(
                List.of("a", "b", "c"),
                new Run(List.of("1", "2", "3"), "mine", 1, new Outcome(Map.of("own", 7.0), Map.of("own", curve)), 0),
                new Run(List.of("1", "2", "4"), "mine", 1, new Outcome(Map.of("own", 8.0), Map.of("own", curve)), 0),
                new Run(List.of("1", "2", "3"), "dqn", 1, new Outcome(Map.of(), Map.of()), 0));
        assertThat(series(Plots.bars(own, "own"))).extracting(Series::name).containsExactly("mine");
        assertThat(series(Plots.sweep(own, "own", "c"))).singleElement().satisfies(line -> {
            assertThat(line.name()).isEqualTo("mine");
            assertThat(line.y()).containsExactly(7, 8);
        });
        assertThat(series(Plots.learningCurves(own, "own")))
                .extracting(Series::name)
                .containsExactly("mine, c = 3", "mine, c = 4");
        assertThatThrownBy(() -> Plots.heatMap(own, "mine")).hasMessageContaining("where(");
    }

    @Test
    void aHeatMapIsBlankWhereAPairWasNotRun() {
        Results ragged = made(
                List.of("a", "b"),
                new Run(List.of("1", "x"), "m", 1, new Outcome(Map.of("own", 7.0), Map.of()), 0),
                new Run(List.of("2", "y"), "m", 1, new Outcome(Map.of("own", 8.0), Map.of()), 0));
        assertThat(PlotlyJson.of(Plots.heatMap(ragged, "m")).at("/data/0/z")).hasToString("[[null,8],[7,null]]");
    }

    @Test
    void oneSeedHasNoIntervalAndStillDraws() {
        Results one = experiment().seeds(1).run("dqn", "aloha");
        assertThat(Still.of(Plots.learningCurves(one)).svg()).contains(">dqn<");
        assertThat(Still.of(Plots.bars(one)).svg()).contains(">aloha<").doesNotContain("NaN");
    }

    @Test
    void theWrongShapeOfResultsIsNamed() {
        assertThatThrownBy(() -> Plots.sweep(results)).hasMessageContaining("vary no setting");
        assertThatThrownBy(() -> Plots.heatMap(results, "dqn")).hasMessageContaining("two varied settings");
        assertThatThrownBy(() -> Plots.bars(results, "rewad")).hasMessageContaining("did you mean \"reward\"");
    }

    private Results made(List<String> varied, Run... runs) {
        return new Results(varied, List.of("own"), List.of(runs), results.provenance());
    }

    private static List<Series> series(Figure figure) {
        return Chart.from(figure).model().series();
    }
}
