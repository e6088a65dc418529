package fallow.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;

import fallow.experiment.Csv;
import fallow.experiment.Results;
import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.plot.Chart;
import fallow.plot.ChartModel;
import fallow.plot.Plots;
import fallow.plot.still.Still;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;
import tech.tablesaw.plotly.components.Figure;

/** Tables and figures as files for a paper or a spreadsheet. The file's ending picks the format. */
public final class Export {
    /** Over 300 dots per inch at the width of a page. */
    private static final double PNG_SCALE = 3;

    /** 600 dots per inch, which publishers ask of line drawings. */
    private static final double PRINT_PNG_SCALE = 600.0 / 96;

    private Export() {}

    /** Writes {@code .csv} or {@code .tex}. */
    public static Path save(Table table, String file) {
        return write(
                file,
                switch (ending(file)) {
                    case "csv" -> csv(table).getBytes(UTF_8);
                    case "tex" -> latex(table).getBytes(UTF_8);
                    default -> throw Require.refusal("a table's file", file, "named *.csv or *.tex");
                });
    }

    /**
     * Writes every run as {@code .csv}, the summary as {@code .tex}, or the leading metric as {@code .pdf}, {@code .svg}
     * or {@code .png}: {@link Plots#sweep} of a sweep, and otherwise {@link Plots#bars}.
     */
    public static Path save(Results results, String file) {
        return switch (ending(file)) {
            case "csv" -> write(file, results.csv().getBytes(UTF_8));
            case "tex" -> save(results.summary(), file);
            case "pdf", "svg", "png" ->
                save(results.varied().isEmpty() ? Plots.bars(results) : Plots.sweep(results), file);
            default -> throw Require.refusal("the results' file", file, "named *.csv, *.tex, *.pdf, *.svg or *.png");
        };
    }

    /** Writes {@code .pdf}, {@code .svg} or {@code .png}. */
    public static Path save(Figure figure, String file) {
        return save(Chart.from(figure), file);
    }

    /** Writes {@code .pdf}, {@code .svg} or {@code .png}. */
    public static Path save(Chart chart, String file) {
        ChartModel model = chart.model();
        return write(
                file,
                switch (ending(file)) {
                    case "pdf" -> Still.of(model).pdf();
                    case "svg" -> Still.of(model).svg().getBytes(UTF_8);
                    case "png" -> Still.of(model).png(model.sheet().print() ? PRINT_PNG_SCALE : PNG_SCALE);
                    default -> throw Require.refusal("a figure's file", file, "named *.pdf, *.svg or *.png");
                });
    }

    /** RFC 4180, with every digit. A text that a spreadsheet would run as a formula gains a leading apostrophe. */
    public static String csv(Table table) {
        var text = new StringBuilder(Csv.line(table.columnNames()));
        IntStream.range(0, table.rowCount())
                .mapToObj(row -> table.columns().stream()
                        .map(column -> value(column, row))
                        .toList())
                .forEach(cells -> text.append(Csv.line(cells)));
        return text.toString();
    }

    /** For the booktabs package, with the digits that a notebook shows. A wide or long table is laid out to fit. */
    public static String latex(Table table) {
        return Latex.of(table);
    }

    private static Object value(Column<?> column, int row) {
        Object value = column.isMissing(row) ? "" : column.get(row);
        // A long or a float would change on its way through a double.
        return value instanceof Double ? value : value.toString();
    }

    private static String ending(String file) {
        return StringUtils.substringAfterLast(file, '.').toLowerCase(Locale.ROOT);
    }

    private static Path write(String file, byte[] bytes) {
        Path path = FileAccess.expanded(Path.of(file));
        FileAccess.writeAtomically(path, bytes);
        return path;
    }
}
