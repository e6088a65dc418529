package fallow.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.experiment.Experiment;
import fallow.experiment.Results;
import fallow.plot.Chart;
import fallow.sharing.Band;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

class ExportTest {
    private final Table table = Table.create(
            StringColumn.create("=name", "=1+\"a\"", "[x] \\ </b> 5%_ $&"),
            DoubleColumn.create("mean_value", -1.0 / 3, Double.NaN),
            LongColumn.create("count", Long.MAX_VALUE, -2));

    @Test
    void csvKeepsEveryDigitAndNoFormula() {
        assertThat(Export.csv(table).lines())
                .containsExactly(
                        "'=name,mean_value,count",
                        "\"'=1+\"\"a\"\"\",-0.3333333333333333,9223372036854775807",
                        "[x] \\ </b> 5%_ $&,,-2");
    }

    @Test
    void latexEscapesEveryName() {
        assertThat(Export.latex(table).lines())
                .containsSubsequence(
                        "=name & mean\\_value & count \\\\",
                        "=1+\\texttt{\\char34}a\\texttt{\\char34} & $-$0.333 & 9223372036854775807 \\\\",
                        "{[}x] \\textbackslash{} \\textless{}/b\\textgreater{} 5\\%\\_ \\$\\& &  & $-$2 \\\\",
                        "\\end{tabular}");
    }

    @Test
    void resultsGiveTheirRunsTheirSummaryOrAFigure(@TempDir Path folder) {
        Results results =
                Experiment.on(Band.markov(2)).seeds(2).slots(100).evalSlots(100).run("aloha");
        assertThat(Export.save(results, folder + "/r.csv")).hasContent(results.csv());
        assertThat(Export.save(results, folder + "/r.tex")).hasContent(Export.latex(results.summary()));
        assertThat(Export.save(results, folder + "/r.svg")).content(UTF_8).contains("Reward by method");
        assertThatThrownBy(() -> Export.save(results, folder + "/r.xls")).hasMessageContaining("*.csv, *.tex, *.pdf");
    }

    @Test
    void theEndingPicksTheFormat(@TempDir Path folder) throws IOException {
        Figure figure =
                Chart.of("").line("a", new double[] {1, 2}, new double[] {3, 4}).figure();
        assertThat(Export.save(table, folder + "/new/t.TEX")).content().contains("\\toprule");
        assertThat(Export.save(figure, folder + "/f.svg")).content().startsWith("<svg");
        assertThat(ImageIO.read(Export.save(figure, folder + "/f.png").toFile()).getWidth())
                .isEqualTo(2220);
        assertThatThrownBy(() -> Export.save(figure, folder + "/f.eps")).hasMessageContaining("*.pdf, *.svg or *.png");
    }
}
