package fallow.plot;

import static fallow.plot.ToyResults.HALF_WIDTH;
import static fallow.plot.ToyResults.experiment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.Results;
import fallow.plot.still.Still;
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
                                "meanBER")
                        .map(Labels::of))
                .containsExactly(
                        "SNR (dB)",
                        "Active rate",
                        "PU collision",
                        "Train (ms)",
                        "Noise type",
                        "Profit per Mbit/s",
                        "Mean BER");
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
}
