package fallow.notebook;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Columns side by side in a line of a given width, which is infinite for a plain table. Each has its least width, and a
 * share of what is left that grows with its need. Widths are in ems.
 */
final class LatexBlock {
    static final double GAP_EMS = 0.8;

    /** What a page has room for in any usual class. */
    private static final int MAX_LINES = 36;

    private static final int SAMPLED_ROWS = 100;

    private final List<LatexColumn> columns;
    private final double lineEms;
    private final double share;

    LatexBlock(List<LatexColumn> columns, double lineEms) {
        this.columns = columns;
        this.lineEms = lineEms;
        double least = width(LatexColumn::leastEms);
        double wanted = width(LatexColumn::fullEms) - least;
        share = wanted <= Math.max(0, lineEms - least) ? 1 : Math.max(0, (lineEms - least) / wanted);
    }

    boolean fits() {
        return width(LatexColumn::leastEms) <= lineEms;
    }

    double widthEms() {
        return width(this::ems);
    }

    /** Judged from some of the rows of a long table, since many splits of its columns are tried. */
    double aboutLines() {
        int stride = 1 + rows() / SAMPLED_ROWS;
        return (double) stride
                * IntStream.iterate(0, row -> row < rows(), row -> row + stride)
                        .map(this::lines)
                        .sum();
    }

    /** One, or several of about equal height if a page could not hold it. */
    List<String> tabulars() {
        int[] lines = IntStream.range(0, rows()).map(this::lines).toArray();
        int total = IntStream.of(lines).sum();
        int parts = Math.max(1, (total + MAX_LINES - 1) / MAX_LINES);
        List<String> bodies = new ArrayList<>();
        var body = new StringBuilder();
        // In a ragged cell, \\ would end a line of the cell and not the row.
        String rowEnd = wraps(columns.get(columns.size() - 1)) ? " \\tabularnewline\n" : " \\\\\n";
        long done = 0;
        for (int index = 0; index < rows(); index++) {
            int row = index;
            if (done * parts >= (bodies.size() + 1L) * total) {
                bodies.add(body.toString());
                body.setLength(0);
            }
            body.append(cells(i -> columns.get(i).cell(row, wraps(columns.get(i)))))
                    .append(rowEnd);
            done += lines[row];
        }
        bodies.add(body.toString());
        String margin = Double.isFinite(lineEms) ? "@{}" : "";
        String types = columns.stream()
                .map(column -> wraps(column) ? "p{" + length(ems(column)) + "}" : column.alignment())
                .collect(Collectors.joining("", margin, margin));
        String head = "\\begin{tabular}{" + types + "}\n\\toprule\n"
                + cells(i -> columns.get(i).headingIn(ems(columns.get(i)))) + " \\\\\n\\midrule\n";
        return bodies.stream()
                .map(each -> head + each + "\\bottomrule\n\\end{tabular}\n")
                .toList();
    }

    static String length(double ems) {
        return String.format(Locale.ROOT, "%.2fem", ems);
    }

    private int rows() {
        return columns.get(0).cells().size();
    }

    private int lines(int row) {
        return columns.stream()
                .filter(this::wraps)
                .mapToInt(column ->
                        LatexColumn.lines(column.cells().get(row), ems(column)).size())
                .reduce(1, Math::max);
    }

    private boolean wraps(LatexColumn column) {
        return column.cellEms() > ems(column) + 1e-6;
    }

    private double ems(LatexColumn column) {
        return column.leastEms() + share * (column.fullEms() - column.leastEms());
    }

    private String cells(IntFunction<String> cell) {
        return IntStream.range(0, columns.size()).mapToObj(cell).collect(Collectors.joining(" & "));
    }

    private double width(ToDoubleFunction<LatexColumn> ems) {
        return columns.stream().mapToDouble(ems).sum() + GAP_EMS * (columns.size() - 1);
    }
}
