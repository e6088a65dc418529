package fallow.notebook;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A column of a LaTeX table. Widths are in ems.
 *
 * @param cellEms the width of its widest cell
 * @param leastEms the narrowest that it may be made, by wrapping its heading and, if they are text, its cells
 */
record LatexColumn(
        String heading, List<String> cells, boolean numeric, Set<Integer> boldRows, double cellEms, double leastEms) {
    /** A line may break after a space, an underscore or a slash. */
    private static final Pattern WORD = Pattern.compile("[^ _/]*+[_/]? *+");

    private static final Pattern LETTER = Pattern.compile("\\X *+");

    /** A longer word may break anywhere. */
    private static final double MAX_WORD_EMS = 11;

    private static final double MAX_UNWRAPPED_EMS = 6.5;
    private static final double BOLD_WIDTH = 1.15;
    private static final double LINES_OF_LONGEST_CELL = 4;

    static LatexColumn of(TableText column) {
        String heading = LatexText.cleaned(column.heading());
        List<String> cells = column.cells().stream().map(LatexText::cleaned).toList();
        double widestCell = widest(cells.stream()) * (column.boldRows().isEmpty() ? 1 : BOLD_WIDTH);
        double leastCell = column.numeric() || widestCell <= MAX_UNWRAPPED_EMS
                ? widestCell
                : Math.max(
                        widest(cells.stream().flatMap(LatexColumn::pieces)),
                        Math.min(MAX_WORD_EMS, widestCell / LINES_OF_LONGEST_CELL));
        return new LatexColumn(
                heading,
                cells,
                column.numeric(),
                column.boldRows(),
                widestCell,
                Math.max(leastCell, widest(pieces(heading))));
    }

    /** Its width with nothing wrapped. */
    double fullEms() {
        return Math.max(cellEms, LatexText.widthEms(heading));
    }

    /** The column's type in a {@code tabular}, unless it is a paragraph. */
    String alignment() {
        return numeric ? "r" : "l";
    }

    /** The heading, in lines of at most this width. */
    String headingIn(double widthEms) {
        List<String> lines = lines(heading, widthEms);
        String text = lines.stream().map(LatexText::escaped).collect(Collectors.joining("\\\\"));
        return lines.size() < 2 ? text : "\\begin{tabular}[b]{@{}" + alignment() + "@{}}" + text + "\\end{tabular}";
    }

    /** In a paragraph, it says where TeX may wrap it. */
    String cell(int row, boolean paragraph) {
        if (boldRows.contains(row)) {
            return "\\textbf{" + LatexText.escaped(cells.get(row)) + "}";
        } else if (!paragraph) {
            return LatexText.escaped(cells.get(row));
        }
        return pieces(cells.get(row))
                .map(piece -> LatexText.escaped(piece) + (piece.endsWith(" ") ? "" : "\\allowbreak{}"))
                .collect(Collectors.joining("", "\\raggedright ", ""))
                .replaceFirst("\\\\allowbreak\\{}$", "");
    }

    static List<String> lines(String text, double widthEms) {
        return filled(pieces(text), widthEms).stream().map(String::strip).toList();
    }

    /** The pieces, joined into as few runs of at most this width as will hold them. */
    private static List<String> filled(Stream<String> pieces, double widthEms) {
        List<String> runs = new ArrayList<>(List.of(""));
        pieces.forEach(piece -> {
            String run = runs.remove(runs.size() - 1);
            boolean fits = run.isEmpty() || LatexText.widthEms((run + piece).strip()) <= widthEms + 1e-6;
            runs.addAll(fits ? List.of(run + piece) : List.of(run, piece));
        });
        return runs;
    }

    private static Stream<String> pieces(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.isEmpty())
                .flatMap(word -> LatexText.widthEms(word.strip()) <= MAX_WORD_EMS
                        ? Stream.of(word)
                        : filled(LETTER.matcher(word).results().map(MatchResult::group), MAX_WORD_EMS / 2).stream());
    }

    private static double widest(Stream<String> texts) {
        return texts.map(String::strip).mapToDouble(LatexText::widthEms).max().orElse(0);
    }
}
