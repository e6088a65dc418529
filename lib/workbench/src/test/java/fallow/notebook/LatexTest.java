package fallow.notebook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class LatexTest {
    private static final List<String> WORDS = List.of(
            "✓ yes",
            "✗",
            "C₂ = 30",
            "10⁻³",
            "αΔσ²",
            "Łódź",
            "ệ",
            "漢字",
            "😀",
            "[x]",
            "*",
            "\\input{x}",
            "5%_$&#~^",
            "--",
            "\"q\"",
            "<b>|",
            "a\n\nb",
            "learning",
            "OMC-ALOHA",
            "the",
            "share_of_optimum",
            "W".repeat(40),
            "1.5 ± 0.2");

    @Test
    void symbolsBecomeCommands() {
        assertThat(Stream.of("C₂", "10⁻³", "Δε", "✓", "a--b", "é", "µ", "漢").map(LatexText::escaped))
                .containsExactly(
                        "C\\textsubscript{2}",
                        "10\\textsuperscript{$-$3}",
                        "$\\Delta$$\\varepsilon$",
                        "$\\surd$",
                        "a-{\\kern0pt}-b",
                        "\\'{e}",
                        "$\\mu$",
                        "\\FallowLetter{漢}{6F22}");
    }

    @Test
    void resultsHaveSettingsAsTypedHeadingsInWordsAndTheirBestInBold() {
        Table table = Table.create(
                DoubleColumn.create("learningRate", 0.00005, 0.000123456),
                StringColumn.create("method", "**mine**", "dqn"),
                StringColumn.create("delay", "**1.50 ± 0.10**", "2.50 ± 0.10"));

        assertThat(Latex.of(table))
                .contains(
                        "Learning rate",
                        "Delay (slots)",
                        "0.00005 & {*}{*}mine{*}{*} & \\textbf{1.50\\,$\\pm$\\,0.10}",
                        "0.000123456 & dqn & 2.50");
        assertThat(Html.table(table)).contains("<td>0.00005</td>", "**mine**", "<td><b>1.50 &plusmn; 0.10</b></td>");
    }

    @Test
    void aNarrowTableIsOnePlainTabular() {
        assertThat(Latex.of(Table.create(StringColumn.create("method", "dqn"), DoubleColumn.create("mean", -1.5))))
                .isEqualTo("""
                        % Needs \\usepackage{booktabs}
                        \\begin{tabular}{lr}
                        \\toprule
                        Method & Mean \\\\
                        \\midrule
                        dqn & $-$1.5 \\\\
                        \\bottomrule
                        \\end{tabular}
                        """);
    }

    @Test
    void eachLayoutOfAWideAndLongTableHasEveryCellOnceBesideItsMethod() {
        int rows = 80;
        Table table = Table.create(
                StringColumn.create("method", IntStream.range(0, rows).mapToObj(row -> "m" + row)));
        for (int column = 1; column <= 20; column++) {
            table.addColumns(IntColumn.indexColumn("c" + column, rows, 100_000 + 1000 * column));
        }
        String[] layouts = Latex.of(table).split("\\\\else", -1);
        assertThat(layouts).hasSizeGreaterThan(1).allSatisfy(layout -> {
            List<String> found = layout.lines()
                    .filter(line -> line.matches("m\\d.*"))
                    .map(line -> line.replace(" \\\\", "").split(" & ", -1))
                    .flatMap(cells -> Stream.of(cells).skip(1).map(cell -> cells[0] + ":" + cell))
                    .sorted()
                    .toList();
            assertThat(found)
                    .isEqualTo(IntStream.range(0, 20 * rows)
                            .mapToObj(i -> "m" + i / 20 + ":" + (101_000 + 1000 * (i % 20) + i / 20))
                            .sorted()
                            .toList());
        });
    }

    @Test
    void oddTablesCompileAndFitInPdflatex(@TempDir Path folder) throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "pdflatex"))),
                "pdflatex is not installed");
        var random = new SplittableRandom(1);
        String tables = Stream.generate(() -> Latex.of(randomTable(random)))
                .limit(20)
                .collect(Collectors.joining("\n\\noindent\n", "\\noindent\n", ""));
        for (String options : List.of("10pt", "12pt", "twocolumn")) {
            Files.writeString(
                    folder.resolve("paper.tex"),
                    "\\documentclass[" + options + "]{article}\\usepackage{booktabs}\\begin{document}\n" + tables
                            + "\\end{document}\n");
            Process latex = new ProcessBuilder("pdflatex", "-interaction=batchmode", "-draftmode", "paper.tex")
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            int status = latex.waitFor();
            assertThat(Files.readAllLines(folder.resolve("paper.log"), ISO_8859_1))
                    .filteredOn(line -> line.matches("(!|Overfull|Missing character).*"))
                    .as(options)
                    .isEmpty();
            assertThat(status).isZero();
        }
    }

    private static Table randomTable(SplittableRandom random) {
        int rows = random.nextInt(1, random.nextBoolean() ? 5 : 60);
        Table table = Table.create();
        for (int column = random.nextInt(1, 10); column > 0; column--) {
            String heading = text(random, 3) + column;
            int length = random.nextInt(1, 7);
            table.addColumns(
                    random.nextBoolean()
                            ? DoubleColumn.create(
                                    heading, random.doubles(rows, -1e4, 1e4).toArray())
                            : StringColumn.create(
                                    heading,
                                    Stream.generate(() -> text(random, length)).limit(rows)));
        }
        return table;
    }

    private static String text(SplittableRandom random, int mostWords) {
        return random.ints(random.nextInt(mostWords + 1), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(Collectors.joining(" "));
    }
}
