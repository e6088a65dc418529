package fallow.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.experiment.Interval;
import fallow.plot.Chart;
import fallow.sharing.Band;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.FloatColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.numbers.NumberColumnFormatter;

class ViewsTest {
    @Test
    void aColumnHasOneCountOfDecimalsAndLosesNoSmallValue() {
        assertThat(cells(28.76312, 3.14159, Double.NaN)).containsExactly("28.76", "3.14", "");
        assertThat(cells(0.97512, 0.1)).containsExactly("0.975", "0.100");
        assertThat(cells(0.0001, 0.01)).containsExactly("0.0001", "0.0100");
        assertThat(cells(200_000, 5)).containsExactly("200000", "5");
        assertThat(cells(1234.5678, 0.00321)).containsExactly("1235", "3.21e-03");
        assertThat(cells(Double.NEGATIVE_INFINITY, 0)).containsExactly("-∞", "0");
    }

    @Test
    void floatsAreRoundedAsDoublesAre() {
        assertThat(html(Table.create(FloatColumn.create("q", 28.76312f, 3.14159f))))
                .contains(">28.76<", ">3.14<");
    }

    @Test
    void aColumnsOwnFormatIsKept() {
        var column = DoubleColumn.create("share", 0.5);
        column.setPrintFormatter(NumberColumnFormatter.percent(0));
        assertThat(html(Table.create(column))).contains(column.getString(0)).contains("%");
    }

    @Test
    void namesAreEscapedAndALongTableIsCut() {
        assertThat(html(Table.create("<i>", StringColumn.create("<u>", "</script>"))))
                .contains("&lt;i&gt;", "&lt;u&gt;", "&lt;/script&gt;");
        assertThat(html(Table.create(IntColumn.indexColumn("n", 100_000, 0))))
                .contains(">29<", "99960 more rows", ">99999<")
                .hasSizeLessThan(3000);
    }

    @Test
    void anIntervalShowsTwoDigitsOfItsWidth() {
        assertThat(Views.of(new Interval(28.76312, 0.1234, 5))).containsValue("28.76 ± 0.12");
        assertThat(Views.of(new Interval(0.0012345, 0.000021, 5))).containsValue("0.001235 ± 0.000021");
        assertThat(Views.of(Interval.of(1.0 / 3))).containsValue("0.333");
    }

    @Test
    void aScenarioShowsItsSettingsAndAnArrayItsNumbers() {
        assertThat(Views.of(Band.markov(8)).get(Views.TEXT).toString().lines())
                .contains("channels: 8", "noiseDbm: -80.0");
        assertThat(Views.of(new double[] {1.5, 2})).containsValue("[1.5, 2.0]");
    }

    @Test
    void aBusyFigureStaysSmall() {
        var random = new SplittableRandom(1);
        var forms = Views.of(Chart.of("")
                .points(
                        "a",
                        random.doubles(100_000).toArray(),
                        random.doubles(100_000).toArray()));
        assertThat(forms).containsKeys(Views.PLOTLY, Views.SVG, Views.NARROW_SVG);
        assertThat(forms.toString()).hasSizeLessThan(250_000);
    }

    @Test
    void aFigureHasAStillForPhonesAndOneForAPaperIsShownAsItIsExported() {
        Chart chart = Chart.of("Reward").line("dqn", new double[] {1, 2}, new double[] {3, 4});
        assertThat(Views.of(chart)).containsEntry(Views.TEXT, "Figure: Reward").containsKey(Views.PLOTLY);
        assertThat(Views.of(chart).get(Views.NARROW_SVG)).asString().contains("viewBox='0 0 360 ", ">dqn<");
        assertThat(Views.of(chart.oneColumn())).containsKey(Views.SVG).doesNotContainKey(Views.PLOTLY);
    }

    private static List<String> cells(double... values) {
        int[] rows = IntStream.range(0, values.length).toArray();
        return TableText.of(Table.create(DoubleColumn.create("", values)), rows)
                .get(0)
                .cells();
    }

    private static String html(Table table) {
        return Views.of(table).get(Views.HTML).toString();
    }
}
