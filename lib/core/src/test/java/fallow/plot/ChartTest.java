package fallow.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.List;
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
    void tenNamesInOneFigureHaveTenColours() {
        List<String> names =
                IntStream.range(0, 10).mapToObj(i -> "user " + 7 * i).toList();
        assertThat(Palette.distinct(names).values()).doesNotHaveDuplicates();
    }

    @Test
    void anOwnNameKeepsClearOfABuiltInColourThatIsLikeIts() {
        assertThat(Palette.of("no penalty")).isEqualTo("#EE7733");
        assertThat(Palette.distinct(List.of("no penalty", "dqsa")))
                .containsEntry("dqsa", Palette.RED)
                .doesNotContainValue("#EE7733");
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

    private static JsonNode firstTrace(Chart chart) {
        return PlotlyJson.of(chart.figure()).at("/data/0");
    }
}
