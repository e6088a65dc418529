package fallow.measurement;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A cursor over the cells of one line, without their quotes and the spaces around them. */
final class Cells {
    private static final int MAX_TEXT_BYTES = 256;

    private static final int PLAIN_DIGITS = 3;

    /** By the length of a number's decimals with their mark. */
    private static final double[] SCALES = IntStream.range(0, 17)
            .mapToDouble(length -> Math.pow(10, Math.min(0, 1 - length)))
            .toArray();

    private final byte separator;
    private final byte decimalMark;
    private final long usualCell;
    private byte[] bytes = {};
    private int position;
    private int lineEnd;
    private int start;
    private int end;
    private int count;
    private long missingCell;
    private int missingBytes;

    // Parsing a long spelling is slow, and files repeat theirs: -1.#J, or NumPy's 1.000000000000000000e+00.
    private final byte[][] spellings = {{}, {}};
    private final double[] meanings = {Double.NaN, Double.NaN};
    private int oldest;

    Cells(char separator) {
        this.separator = (byte) separator;
        this.decimalMark = (byte) (separator == ',' ? '.' : ',');
        this.usualCell = Lines.word((" -00.00" + separator).getBytes(StandardCharsets.US_ASCII), 0);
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

    /**
     * Takes cells such as "-58.75" for as long as they come, and gives the new count of numbers in the array. Nearly all
     * of a sweep file passes through this loop; {@link #next} takes any cell at which it stops. The line must come from {@link Lines}.
     */
    int plainNumbers(float[] into, int from, int most) {
        byte[] line = bytes;
        int filled = from;
        int next = position;
        while (filled < most && next < lineEnd) {
            // Bytes 2, 3, 5 and 6 of the usual cell are digits. Any other difference from it shows in the mask.
            long usual = Lines.word(line, next) ^ usualCell;
            if (((usual | (usual + 0x0006_0600_0606_0000L)) & ~0x000f_0f00_0f0f_0000L) == 0
                    && next + Long.BYTES <= lineEnd) {
                long pairs = usual * 10 + (usual >>> 8);
                into[filled++] = (float) (((pairs >>> 16 & 0xff) * 100 + (pairs >>> 40 & 0xff)) * -0.01);
                next += Long.BYTES;
                continue;
            }
            if (missingBytes > 0
                    && (usual ^ missingCell) << (Long.SIZE - Byte.SIZE * missingBytes) == 0
                    && next + missingBytes <= lineEnd) {
                into[filled++] = Float.NaN;
                next += missingBytes;
                continue;
            }
            int at = line[next] == ' ' ? next + 1 : next;
            boolean negative = line[at] == '-';
            at += negative ? 1 : 0;
            int first = at;
            long mantissa = 0;
            for (; at < lineEnd && isDigit(line[at]); at++) {
                mantissa = 10 * mantissa + (line[at] - '0');
            }
            int point = at;
            if (at < lineEnd && (line[at] == '.' || line[at] == decimalMark)) {
                for (at++; at < lineEnd && isDigit(line[at]); at++) {
                    mantissa = 10 * mantissa + (line[at] - '0');
                }
            }
            if (point == first
                    || point - first > PLAIN_DIGITS
                    || at - point >= SCALES.length
                    || (at < lineEnd && line[at] != separator)) {
                break;
            }
            into[filled++] = (float) ((negative ? -mantissa : mantissa) * SCALES[at - point]);
            next = at + 1;
        }
        position = next;
        count += filled - from;
        return filled;
    }

    int position() {
        return position;
    }

    /** The cells passed since a {@link #position}, for {@link #skip}. Empty if they are long or end the line. */
    byte[] passedSince(int from) {
        return atEnd() || position - from > MAX_TEXT_BYTES ? new byte[0] : Arrays.copyOfRange(bytes, from, position);
    }

    /** Passes so many cells, if they are spelt exactly as these known ones. */
    boolean skip(byte[] known, int cells) {
        int after = position + known.length;
        if (known.length == 0 || after > lineEnd || !Arrays.equals(bytes, position, after, known, 0, known.length)) {
            return false;
        }
        position = after;
        count += cells;
        return true;
    }

    /** Whether the current cell is the line's last. */
    boolean atEnd() {
        return position > lineEnd;
    }

    /** Lets {@link #plainNumbers} take cells spelt like the current one, which began at a position, as missing. */
    void learnMissing(int from) {
        if (!atEnd() && position - from <= Long.BYTES) {
            missingCell = Lines.word(bytes, from) ^ usualCell;
            missingBytes = position - from;
        }
    }

    /** The current cell's column, counted from 1. */
    int column() {
        return count;
    }

    boolean empty() {
        return start == end;
    }

    boolean startsWithDigit() {
        return start < end && isDigit(bytes[start]);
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

    private static boolean isDigit(byte character) {
        return (char) (character - '0') < 10;
    }

    private static boolean isWrapping(byte character) {
        return character == ' ' || character == '"' || character == '\t';
    }
}
