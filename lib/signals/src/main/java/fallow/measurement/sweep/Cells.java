package fallow.measurement.sweep;

import fallow.measurement.text.Lines;
import fallow.measurement.text.Numbers;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A cursor over the cells of a sweep line that makes no strings, which for a gigabyte would take longer than all the
 * rest. A line with quotes is split by the CSV library first.
 */
final class Cells {
    static final int MAX_TEXT_BYTES = 256;

    /** Joins the cells of a line that had quotes, since no cell has it. */
    private static final char UNIT_SEPARATOR = '\u001f';

    /** The cell that nearly all of a sweep file is made of, such as " -58.75,". It fills one 64-bit word. */
    private static final long USUAL_CELL = Lines.word(" -00.00,".getBytes(StandardCharsets.US_ASCII), 0);

    /** After XOR with the usual cell, a digit is left as its value in these bits, and all other bits are 0. */
    private static final long DIGIT_BITS = 0x000f_0f00_0f0f_0000L;

    /** Carries a value above 9 out of those bits. */
    private static final long ABOVE_NINE = 0x0006_0600_0606_0000L;

    private byte[] bytes = {};
    private byte separator;
    private int position;
    private int lineEnd;
    private int start;
    private int end;
    private int column;

    /** A file spells all its missing values alike, and working out a spelling is slow. */
    private byte[] missing = {};

    /** Starts on the current line. */
    void reset(Lines lines, char separator, boolean quoted) {
        if (quoted) {
            byte[] joined = String.join(
                            String.valueOf(UNIT_SEPARATOR), lines.line().cells(separator))
                    .getBytes(StandardCharsets.UTF_8);
            reset(joined, 0, joined.length, UNIT_SEPARATOR);
        } else {
            reset(lines.bytes(), lines.start(), lines.end(), separator);
        }
    }

    private void reset(byte[] line, int from, int to, char separator) {
        this.bytes = line;
        this.position = from;
        this.lineEnd = to;
        this.separator = (byte) separator;
        this.column = 0;
    }

    /** Moves to the next cell, if the line has one more. */
    boolean next() {
        if (atEnd()) {
            return false;
        }
        for (start = position; start < lineEnd && bytes[start] == ' '; ) {
            start++;
        }
        for (end = start; end < lineEnd && bytes[end] != separator; ) {
            end++;
        }
        position = end + 1;
        while (start < end && bytes[end - 1] == ' ') {
            end--;
        }
        column++;
        return true;
    }

    /** Takes usual cells for as long as they come, and gives the new count of levels in the array. */
    int usualLevels(float[] levels, int from, int most) {
        int filled = from;
        int at = position;
        while (filled < most && at + Long.BYTES <= lineEnd && separator == ',') {
            int taken = fullCells(at, levels, filled, Math.min(most - filled, (lineEnd - at) / Long.BYTES));
            if (taken > 0) {
                filled += taken;
                at += taken * Long.BYTES;
                continue;
            }
            // " -8.75," is read as " -08.75,".
            long word = Lines.word(bytes, at);
            long digits = ((word & 0xffff) | ('0' << 16) | (word >>> 16 << 24)) ^ USUAL_CELL;
            if (!isUsual(digits)) {
                break;
            }
            levels[filled++] = level(digits);
            at += Long.BYTES - 1;
        }
        position = at;
        column += filled - from;
        return filled;
    }

    /** Takes up to so many cells of eight bytes, and tells how many. With a fixed stride, the loop needs no range checks. */
    private int fullCells(int at, float[] levels, int filled, int most) {
        for (int cell = 0; cell < most; cell++) {
            long digits = Lines.word(bytes, at + cell * Long.BYTES) ^ USUAL_CELL;
            if (!isUsual(digits)) {
                return cell;
            }
            levels[filled + cell] = level(digits);
        }
        return most;
    }

    private static float level(long digits) {
        // Each byte becomes ten times itself plus the next: byte 2 the whole decibels, and byte 5 the hundredths.
        long pairs = digits * 10 + (digits >>> 8);
        return (int) ((pairs >>> 16 & 0xff) * 100 + (pairs >>> 40 & 0xff)) / -100f;
    }

    private static boolean isUsual(long digits) {
        return ((digits | (digits + ABOVE_NINE)) & ~DIGIT_BITS) == 0;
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
        column += cells;
        return true;
    }

    /** Whether the current cell is the line's last. */
    boolean atEnd() {
        return position > lineEnd;
    }

    /** Of the current cell, counted from 1. */
    int column() {
        return column;
    }

    boolean empty() {
        return start == end;
    }

    boolean startsWithDigit() {
        return start < end && Character.isDigit(bytes[start]);
    }

    /** See {@link Numbers#parse}. */
    double number() {
        if (end - start == missing.length && Arrays.equals(bytes, start, end, missing, 0, missing.length)) {
            return Double.NaN;
        }
        double value = Numbers.parse(bytes, start, end);
        if (Double.isNaN(value)) {
            missing = Arrays.copyOfRange(bytes, start, end);
        }
        return value;
    }

    String text() {
        return new String(bytes, start, Math.min(end - start, MAX_TEXT_BYTES), StandardCharsets.UTF_8);
    }
}
