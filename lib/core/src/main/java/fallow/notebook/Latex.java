package fallow.notebook;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.translate.CharSequenceTranslator;
import org.apache.commons.text.translate.LookupTranslator;
import tech.tablesaw.api.Table;

/** A table as a LaTeX {@code tabular} with the rules of the booktabs package. */
final class Latex {
    private static final String GREEK_LETTERS = "αβγδεηθλμπρστφω";
    private static final List<String> GREEK_NAMES = List.of(
            "alpha",
            "beta",
            "gamma",
            "delta",
            "varepsilon",
            "eta",
            "theta",
            "lambda",
            "mu",
            "pi",
            "rho",
            "sigma",
            "tau",
            "phi",
            "omega");

    private static final CharSequenceTranslator ESCAPES = new LookupTranslator(Map.ofEntries(
                    Map.entry("\\", "\\textbackslash{}"),
                    Map.entry("{", "\\{"),
                    Map.entry("}", "\\}"),
                    Map.entry("$", "\\$"),
                    Map.entry("&", "\\&"),
                    Map.entry("#", "\\#"),
                    Map.entry("%", "\\%"),
                    Map.entry("_", "\\_"),
                    Map.entry("^", "\\textasciicircum{}"),
                    Map.entry("~", "\\textasciitilde{}"),
                    Map.entry("<", "\\textless{}"),
                    Map.entry(">", "\\textgreater{}"),
                    Map.entry("|", "\\textbar{}"),
                    Map.entry("\"", "\\texttt{\\char34}"),
                    // At the start of a row, these would be read as part of the \\ before them.
                    Map.entry("[", "{[}"),
                    Map.entry("*", "{*}"),
                    Map.entry("±", "$\\pm$"),
                    Map.entry("−", "$-$"),
                    Map.entry("≤", "$\\leq$"),
                    Map.entry("≥", "$\\geq$"),
                    Map.entry("≈", "$\\approx$"),
                    Map.entry("∞", "$\\infty$")))
            .with(new LookupTranslator(IntStream.range(0, GREEK_NAMES.size())
                    .boxed()
                    .collect(Collectors.toMap(
                            i -> GREEK_LETTERS.substring(i, i + 1), i -> "$\\" + GREEK_NAMES.get(i) + "$"))));

    private Latex() {}

    static String of(Table table) {
        List<TableText> columns =
                TableText.of(table, IntStream.range(0, table.rowCount()).toArray());
        String alignment =
                columns.stream().map(column -> column.numeric() ? "r" : "l").collect(Collectors.joining());
        String body = IntStream.range(0, table.rowCount())
                .mapToObj(index -> row(columns, column -> column.cells().get(index)))
                .collect(Collectors.joining());
        return "% Needs \\usepackage{booktabs}\n\\begin{tabular}{" + alignment + "}\n\\toprule\n"
                + row(columns, TableText::heading) + "\\midrule\n" + body + "\\bottomrule\n\\end{tabular}\n";
    }

    private static String row(List<TableText> columns, Function<TableText, String> cell) {
        return columns.stream()
                .map(cell)
                .map(text -> text.replaceAll("\\p{Cntrl}", " ").replaceFirst("^-(?=[\\d∞])", "−"))
                .map(ESCAPES::translate)
                .collect(Collectors.joining(" & ", "", " \\\\\n"));
    }
}
