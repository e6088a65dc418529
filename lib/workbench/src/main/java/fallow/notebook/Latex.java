package fallow.notebook;

import fallow.experiment.Labels;
import fallow.input.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.Table;

/**
 * A table as LaTeX that needs only the booktabs package, and fits the line. A narrow table is one plain
 * {@code tabular}. A wider one is set small and laid out for each usual width of line, of which LaTeX picks the widest
 * that fits: its text wraps, and columns that still do not fit go in a further {@code tabular} below. A long table is
 * cut into several, between which a page can break.
 */
final class Latex {
    /** The narrowest column of a two-column paper, in ems of its text. */
    private static final double NARROWEST_LINE_EMS = 22;

    /** In ems of footnote size: across two columns, a page with narrow margins, a usual page, and one column. */
    private static final List<Double> LINES_EMS = List.of(62.0, 48.0, 37.0, 26.5);

    private static final double USUAL_GAP_EMS = 1.2;

    /** Starting a further block of columns is as bad as so many more lines, beside its own. */
    private static final int LINES_PER_BLOCK = 4;

    private record Layout(String latex, double neededEms) {}

    private final List<LatexColumn> columns;
    private final int rows;

    /** The place of the column that names the methods, or -1. */
    private final int method;

    private Latex(Table table) {
        rows = table.rowCount();
        method = table.columnNames().indexOf("method");
        List<TableText> texts = TableText.of(table, IntStream.range(0, rows).toArray());
        columns = IntStream.range(0, texts.size())
                .mapToObj(index -> LatexColumn.of(inWords(texts.get(index), index)))
                .toList();
    }

    /** A table of results gets headings in words. Any other keeps those that its author gave it. */
    private TableText inWords(TableText column, int index) {
        if (method < 0) {
            return column;
        }
        return column.headed(index < method ? Labels.of(column.heading()) : Labels.heading(column.heading()));
    }

    static String of(Table table) {
        if (table.columnCount() == 0) {
            throw new BadInputException("a table with no columns cannot be written as LaTeX");
        }
        String body = new Latex(table).fitted();
        return "% Needs \\usepackage{booktabs}\n"
                + (body.contains(LatexText.LETTER_COMMAND) ? LatexText.LETTER_DEFINITION : "")
                + body;
    }

    private String fitted() {
        if (columns.stream()
                        .mapToDouble(column -> column.fullEms() + USUAL_GAP_EMS)
                        .sum()
                <= NARROWEST_LINE_EMS) {
            return String.join("\\par\\medskip\n", new LatexBlock(columns, Double.POSITIVE_INFINITY).tabulars());
        }
        List<Layout> layouts = new ArrayList<>();
        for (double line : LINES_EMS) {
            if (layouts.isEmpty() || layouts.get(layouts.size() - 1).neededEms > line) {
                layouts.add(layout(line));
            }
        }
        var latex =
                new StringBuilder(layouts.size() > 1 ? "% LaTeX picks the first of these that fits the line.\n" : "");
        latex.append("\\par\\begingroup\\centering\\footnotesize\\setlength\\tabcolsep{"
                + LatexBlock.length(LatexBlock.GAP_EMS / 2) + "}%\n");
        for (Layout layout : layouts.subList(0, layouts.size() - 1)) {
            latex.append(
                    "\\ifdim\\linewidth>" + LatexBlock.length(layout.neededEms) + "\n" + layout.latex + "\\else\n");
        }
        return latex + layouts.get(layouts.size() - 1).latex + "\\fi".repeat(layouts.size() - 1) + "\\par\\endgroup\n";
    }

    private Layout layout(double lineEms) {
        List<LatexBlock> blocks = blocks(lineEms);
        return new Layout(
                blocks.stream()
                        .flatMap(block -> block.tabulars().stream())
                        .collect(Collectors.joining("\\par\\medskip\n")),
                blocks.stream().mapToDouble(LatexBlock::widthEms).max().orElseThrow());
    }

    /** The split of the columns that takes the fewest lines. Each block begins with those that say which row is which. */
    private List<LatexBlock> blocks(double lineEms) {
        int keyCount = keyCount(lineEms);
        List<String> numbers =
                IntStream.rangeClosed(1, rows).mapToObj(String::valueOf).toList();
        List<LatexColumn> keys = keyCount > 0
                ? columns.subList(0, keyCount)
                : List.of(LatexColumn.of(new TableText("#", numbers, true, Set.of())));
        List<LatexColumn> rest = columns.subList(keyCount, columns.size());
        // best.get(n) is the best split of the first n of the rest.
        List<Split> best = new ArrayList<>(List.of(new Split(List.of(), 0)));
        for (int end = 1; end <= rest.size(); end++) {
            List<Split> choices = new ArrayList<>();
            for (int first = end - 1; first >= 0; first--) {
                var block = new LatexBlock(
                        Stream.concat(keys.stream(), rest.subList(first, end).stream())
                                .toList(),
                        lineEms);
                if (!block.fits() && first < end - 1) {
                    break;
                }
                choices.add(best.get(first).and(block));
            }
            best.add(Collections.min(choices, Comparator.comparingDouble(Split::cost)));
        }
        var whole = new LatexBlock(columns, lineEms);
        Split split = best.get(rest.size());
        boolean keepWhole = rest.isEmpty() || (whole.fits() && best.get(0).and(whole).cost <= split.cost);
        return keepWhole ? List.of(whole) : split.blocks;
    }

    private record Split(List<LatexBlock> blocks, double cost) {
        /** Of splits with as many lines, the last term prefers blocks of like width. */
        Split and(LatexBlock block) {
            return new Split(
                    Stream.concat(blocks.stream(), Stream.of(block)).toList(),
                    cost + block.aboutLines() + LINES_PER_BLOCK + 1e-5 * block.widthEms() * block.widthEms());
        }
    }

    /** The columns up to {@code method}, or else the first; or none if they are too wide or leave two rows alike. */
    private int keyCount(double lineEms) {
        int count = 1 + Math.max(0, method);
        List<LatexColumn> keys = columns.subList(0, count);
        long distinctRows = IntStream.range(0, rows)
                .mapToObj(row -> keys.stream().map(key -> key.cells().get(row)).toList())
                .distinct()
                .count();
        double widestOther = columns.stream()
                .skip(count)
                .mapToDouble(LatexColumn::leastEms)
                .max()
                .orElse(0);
        double room = Math.min(lineEms / 2, lineEms - widestOther - LatexBlock.GAP_EMS);
        return distinctRows == rows && new LatexBlock(keys, room).fits() ? count : 0;
    }
}
