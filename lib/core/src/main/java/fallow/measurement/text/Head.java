package fallow.measurement.text;

import fallow.input.BadInputException;
import fallow.measurement.file.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** The first lines of a text file that are not blank, from which its layout is told. */
public record Head(List<Line> lines, char separator) {
    private static final int MAX_LINES = 400;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MIN_LINES = 6;

    /** Each line is kept up to this length, which holds a row of the widest trace. */
    private static final int MAX_KEPT_BYTES = 1 << 21;

    public static Head of(Path file) {
        return Source.peek(file, Head::read);
    }

    private static Head read(InputStream input) throws IOException {
        List<Line> kept = new ArrayList<>();
        var lines = new Lines(input);
        for (int size = 0; kept.size() < (size < MAX_BYTES ? MAX_LINES : MIN_LINES) && lines.next(); ) {
            if (!lines.blank()) {
                kept.add(lines.line(MAX_KEPT_BYTES));
                size += lines.end() - lines.start();
            }
        }
        if (kept.isEmpty()) {
            throw new BadInputException("the file is empty");
        }
        return new Head(kept, separator(kept.subList((kept.size() - 1) / 2, kept.size())));
    }

    /** A comma may be a decimal mark and a space part of a date, so they come last. */
    private static char separator(List<Line> body) {
        for (char separator : new char[] {'\t', ';', '|', ','}) {
            if (most(
                    body,
                    line -> line.text().indexOf(separator) >= 0
                            && (!line.hasQuotes() || line.cells(separator).size() > 1))) {
                return separator == ',' && most(body, Head::hasDecimalCommas) ? ' ' : separator;
            }
        }
        return ' ';
    }

    /** As in "0,0 1,0": between spaces, several words have a comma, and each of those is one number. */
    private static boolean hasDecimalCommas(Line line) {
        if (line.text().contains(", ")) {
            return false;
        }
        List<String> words =
                line.cells(' ').stream().filter(word -> word.contains(",")).toList();
        return words.size() > 1
                && words.stream()
                        .allMatch(word -> StringUtils.countMatches(word, ',') == 1 && word.matches(".*\\d,\\d.*"));
    }

    private static boolean most(List<Line> lines, Predicate<Line> test) {
        return 2 * lines.stream().filter(test).count() >= lines.size();
    }
}
