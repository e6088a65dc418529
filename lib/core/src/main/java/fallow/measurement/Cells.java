package fallow.measurement;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A cursor over the cells of one line, without their quotes and the spaces around them. */
final class Cells {
    private static final int MAX_TEXT_BYTES = 256;

    private final byte separator;
    private byte[] bytes = {};
    private int position;
    private int lineEnd;
    private int start;
    private int end;
    private int count;

    // Parsing a long spelling is slow, and files repeat theirs: -1.#J, or NumPy's 1.000000000000000000e+00.
    private final byte[][] spellings = {{}, {}};
    private final double[] meanings = {Double.NaN, Double.NaN};
    private int oldest;

    Cells(char separator) {
        this.separator = (byte) separator;
    }

    Cells of(Lines line) {
        return of(line.bytes(), line.start(), line.end());
    }

    Cells of(byte[] line, int from, int to) {
        bytes = line;
        position = from;
        lineEnd = to;
        count = 0;
        return this;
    }

    /** Moves to the next cell, if the line has one more. */
    boolean next() {
        if (position > lineEnd) {
            return false;
        }
        int at = position;
        while (at < lineEnd && bytes[at] == ' ') {
            at++;
        }
        start = at;
        for (boolean quoted = false; at < lineEnd && (quoted || bytes[at] != separator); at++) {
            quoted ^= bytes[at] == '"' && bytes[start] == '"';
        }
        end = at;
        position = at + 1;
        while (start < end && isWrapping(bytes[start])) {
            start++;
        }
        while (start < end && isWrapping(bytes[end - 1])) {
            end--;
        }
        count++;
        return true;
    }

    /** The current cell's column, counted from 1. */
    int column() {
        return count;
    }

    boolean empty() {
        return start == end;
    }

    boolean startsWithDigit() {
        return start < end && bytes[start] >= '0' && bytes[start] <= '9';
    }

    /** See {@link Numbers#parse}. */
    double number() {
        if (end - start == 1 && startsWithDigit()) {
            return bytes[start] - '0';
        }
        for (int i = 0; i < spellings.length; i++) {
            if (Arrays.equals(bytes, start, end, spellings[i], 0, spellings[i].length)) {
                return meanings[i];
            }
        }
        double value = Numbers.parse(bytes, start, end);
        if (Double.isNaN(value) || value == 0 || value == 1) {
            spellings[oldest] = Arrays.copyOfRange(bytes, start, end);
            meanings[oldest] = value;
            oldest ^= 1;
        }
        return value;
    }

    String text() {
        return new String(bytes, start, Math.min(end - start, MAX_TEXT_BYTES), StandardCharsets.UTF_8)
                .replace("\"\"", "\"");
    }

    /** The text of the remaining cells, up to {@code most} of them. */
    List<String> texts(int most) {
        List<String> texts = new ArrayList<>();
        while (texts.size() < most && next()) {
            texts.add(text());
        }
        return texts;
    }

    /** A file's text made fit for a message: short, and with nothing that a terminal would act on. */
    static String quote(String text) {
        return '"' + printable(StringUtils.abbreviate(text, 40)) + '"';
    }

    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    }

    private static boolean isWrapping(byte character) {
        return character == ' ' || character == '"' || character == '\t';
    }
}
