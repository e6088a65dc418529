package fallow.measurement.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.lang3.StringUtils;

/**
 * One line of a table.
 *
 * @param number counted from 1
 */
public record Line(long number, String text) {
    private static final CSVFormat LENIENT = CSVFormat.DEFAULT
            .builder()
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(true)
            .setLenientEof(true)
            .get();

    /** Without their quotes and the spaces around them. A run of spaces is one separator. */
    public List<String> cells(char separator) {
        // Setting up a parser takes longer than splitting a short line, so only quotes get one.
        String[] parts = hasQuotes() ? parse(separator) : StringUtils.splitPreserveAllTokens(text, separator);
        List<String> cells = new ArrayList<>(parts.length);
        for (String part : parts) {
            if (separator != ' ' || !part.isEmpty()) {
                cells.add(part.strip());
            }
        }
        return cells;
    }

    public boolean hasQuotes() {
        return text.indexOf('"') >= 0;
    }

    private String[] parse(char separator) {
        try (CSVParser parser =
                CSVParser.parse(text, LENIENT.builder().setDelimiter(separator).get())) {
            return parser.iterator().next().values();
        } catch (IOException notFromAString) {
            throw new UncheckedIOException(notFromAString);
        }
    }
}
