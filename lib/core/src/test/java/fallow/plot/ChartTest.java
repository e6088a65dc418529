package fallow.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.Method;
import fallow.plot.ChartModel.Dash;
import fallow.plot.ChartModel.Hatch;
import fallow.plot.ChartModel.Look;
import fallow.plot.ChartModel.Marks;
import fallow.plot.ChartModel.Series;
import fallow.sharing.Band;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tech.tablesaw.plotly.components.Figure;

class ChartTest {
    private static final double[] TWO = {1, 2};

    @Test
    void aLongLineKeepsItsEndsAndPeaks() {
        double[] x = Numbers.counting(2_000_000);
        double[] y = new double[x.length];
        y[777_777] = 9;
        y[1_234_567] = -9;
        JsonNode line = firstTrace(Chart.of("").line("a", x, y));
        assertThat(Numbers.of(line.path("x")))
                .hasSizeLessThanOrEqualTo(Thinning.MAX_LINE_POINTS)
                .contains(0, 777_777, 1_234_567, 1_999_999);
        assertThat(Numbers.of(line.path("y"))).contains(9, -9);
    }

    @Test
    void thinnedPointsKeepEveryGroupOfAPeriodicOrder() {
        double[] x = Numbers.counting(4 * Thinning.MAX_MARKERS);
        double[] y = Arrays.stream(x).map(i -> i % 4).toArray();
        assertThat(Numbers.of(firstTrace(Chart.of("").points("a", x, y)).path("y")))
                .hasSize(Thinning.MAX_MARKERS)
                .contains(0, 1, 2, 3);
    }

    @Test
    void aLargeHeatMapShrinksToBlockMeans() {
        double[] x = Numbers.counting(3000);
        double[][] values = new double[700][];
        Arrays.fill(values, x);
        JsonNode map = firstTrace(Chart.of("").heatMap("", x, Numbers.counting(700), values));
        assertThat(map.path("x").size() * map.path("y").size()).isBetween(Cells.MAX_CELLS / 2, Cells.MAX_CELLS);
        assertThat(Numbers.of(map.at("/z/5"))).containsExactly(Numbers.of(map.path("x")), within(5.0));
    }

    @Test
    void closeValuesFarFromZeroStayApart() {
        assertThat(Numbers.of(Numbers.json(2_400_000_000.25, 2_400_000_001.5, Double.NaN)))
                .containsExactly(new Double[] {2_400_000_000.25, 2_400_000_001.5, Double.NaN});
    }

    @Test
    void aHistogramCountsEveryFiniteValue() {
        JsonNode bars = firstTrace(Chart.of("").histogram("a", new double[] {0, 1, 1.9, 2, 4, Double.NaN}, 2));
        assertThat(Numbers.of(bars.path("x"))).containsExactly(1, 3);
        assertThat(Numbers.of(bars.path("y"))).containsExactly(3, 2);
    }

    @Test
    void twelveNamesInOneFigureHaveTwelveColours() {
        List<String> names =
                IntStream.range(0, 12).mapToObj(i -> "user " + 7 * i).toList();
        assertThat(new Palette().colors(names).values()).doesNotHaveDuplicates();
    }

    @Test
    void aBandsMethodsHaveColoursOfTheirOwnWhateverElseIsDrawn() {
        List<String> names =
                Band.markov(2).kind().methods().stream().map(Method::name).toList();
        Map<String, String> together = new Palette().colors(names);
        assertThat(together.values()).hasSizeGreaterThan(15).doesNotHaveDuplicates();
        names.forEach(name -> assertThat(together).containsAllEntriesOf(new Palette().colors(List.of(name))));
    }

    @Test
    void anOwnNameKeepsClearOfItsFirstFigureAndThenKeepsItsColour() {
        var palette = new Palette();
        String mine = palette.colors(List.of("mine", "dqsa")).get("mine");
        assertThat(mine).isNotEqualTo(Palette.of("dqsa"));
        assertThat(palette.colors(List.of("yours")).get("yours")).isNotEqualTo(mine);
        assertThat(palette.colors(List.of("theirs", "whittle", "ppo", "yours", "mine")))
                .containsEntry("mine", mine);
    }

    @Test
    void twoNamesOfOneColourKeepItAndDifferInDashOrHatch() {
        List<Look> lines = looks(Chart.of("").line("dqn", TWO, TWO).line("lstm", TWO, TWO));
        assertThat(lines).extracting(look -> Palette.css(look.color())).containsOnly(Palette.BLUE);
        assertThat(lines).extracting(Look::dash).doesNotHaveDuplicates();
        List<String> places = List.of("a", "b");
        Figure bars =
                Chart.of("").bars("dqn", places, TWO).bars("lstm", places, TWO).figure();
        assertThat(PlotlyJson.of(bars).path("data").findValuesAsText("shape")).containsExactly("/");
    }

    @Test
    void aFewLinesAreSolidAndManyAlsoDifferInDash() {
        assertThat(looks(lines(6))).allMatch(look -> look.dash() == Dash.SOLID && look.marks() == Marks.NONE);
        assertThat(looks(lines(12)).stream().map(Look::dash).distinct()).hasSize(6);
    }

    @Test
    void inPrintTwelveLinesDifferWithoutColourAndKeepClearOfADashThatWasAskedFor() {
        List<Look> looks = looks(lines(12).horizontal("optimum", 3).oneColumn());
        assertThat(looks.subList(0, 12))
                .allMatch(look -> look.marks() == Marks.SOME && look.dash() != Dash.DASH)
                .extracting(look -> look.symbol() + look.hollow())
                .doesNotHaveDuplicates();
        assertThat(looks.get(12).dash()).isEqualTo(Dash.DASH);
    }

    @Test
    void inPrintBarsAndCellsOfLikeGreyAreHatched() {
        List<String> places = List.of("x", "y");
        assertThat(looks(Chart.of("")
                        .bars("a", places, TWO)
                        .bars("b", places, TWO)
                        .twoColumns()))
                .extracting(Look::hatch)
                .containsExactly(Hatch.NONE, Hatch.RISING);
        ChartModel map = Chart.of("")
                .categoryMap(
                        TWO,
                        TWO,
                        new int[2][2],
                        List.of("a", "b", "c"),
                        List.of(Palette.LIGHT, Palette.RED, Palette.GREEN))
                .oneColumn()
                .model();
        assertThat(map.maps().get(0).hatches())
                .containsExactly(Hatch.NONE, Hatch.NONE, Hatch.RISING)
                .isEqualTo(
                        map.series().stream().map(each -> each.look().hatch()).toList());
    }

    @Test
    void plotlyIsToldWhereToWrapAndWhereTheLegendGoes() {
        String title = "word ".repeat(40).strip();
        JsonNode json = PlotlyJson.of(Chart.of(title)
                .line("dqn, collisionPenalty = 3, users = 4", TWO, TWO)
                .legend(Chart.Legend.BOTTOM_RIGHT)
                .figure());
        assertThat(json.at("/layout/title/text").asText().split("<br>", -1)).hasSize(4);
        assertThat(json.at("/data/0/name").asText()).isEqualTo("dqn, collisionPenalty = 3, <br>users = 4");
        assertThat(json.at("/layout/legend").toString()).contains("right", "bottom");
    }

    @Test
    void chineseWrapsBetweenLettersAndALongWordWhereItMust() {
        assertThat(Markup.wrapped("频谱共享，方法 abcdefghij", 8)).isEqualTo("频谱共<br>享，方法 <br>abcdefgh<br>ij");
    }

    @Test
    void aReopenedFigureLeavesTheFirstAlone() {
        Figure first = Chart.of("first").line("a", TWO, TWO).figure();
        Chart.from(first).title("second").dashed().points("b", TWO, TWO);
        assertThat(PlotlyJson.of(Chart.from(first).figure())).isEqualTo(PlotlyJson.of(first));
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> Chart.of("").line("a", TWO, new double[3]))
                .hasMessageContaining("2 x values and 3 y values");
        assertThatThrownBy(() -> Chart.of("").heatMap("", TWO, TWO, new double[2][3]))
                .hasMessageContaining("values[2][2]");
        assertThatThrownBy(() -> Chart.of("").logY().yRange(0, 1).figure()).hasMessageContaining("above 0");
    }

    private static Chart lines(int count) {
        Chart chart = Chart.of("");
        IntStream.range(0, count).forEach(i -> chart.line("line " + i, TWO, TWO));
        return chart;
    }

    private static List<Look> looks(Chart chart) {
        return chart.model().series().stream().map(Series::look).toList();
    }

    private static JsonNode firstTrace(Chart chart) {
        return PlotlyJson.of(chart.figure()).at("/data/0");
    }
}
