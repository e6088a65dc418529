package fallow.measurement.text;

import fallow.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A cursor over lines that leaves them as bytes: making strings of a gigabyte takes longer than parsing it. */
public final class Lines {
    /** Four times the longest line that rtl_power can write, which has 2²¹ bins. */
    public static final int MAX_LINE_BYTES = 1 << 26;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

    private final InputStream input;
    private byte[] bytes = new byte[1 << 18];
    private int filled;

    private int start;
    private int end = -1;
    private long number;
    private boolean exhausted;
    private boolean afterReturn;

    public Lines(InputStream input) {
        this.input = input;
    }

    /** Eight bytes at a time, the first in the lowest bits. */
    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Moves to the next line, which ends in LF, CR LF, CR or the end of the file. */
    public boolean next() throws IOException {
        start = Math.min(end + 1, filled);
        if (afterReturn && (start < filled || refill()) && bytes[start] == '\n') {
            start++;
        }
        number++;
        end = lineEnd(start);
        while (end == filled && !exhausted) {
            int searched = end - start;
            refill();
            end = lineEnd(start + searched);
        }
        afterReturn = terminated() && bytes[end] == '\r';
        return start < filled;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public Line line() {
        return line(MAX_LINE_BYTES);
    }

    /** Up to so many bytes of it. */
    public Line line(int most) {
        return new Line(number, new String(bytes, start, Math.min(most, end - start), StandardCharsets.UTF_8));
    }

    /** Counted from 1. */
    public long number() {
        return number;
    }

    /** Whether the line has its line end. */
    public boolean terminated() {
        return end < filled;
    }

    /** Whether the line is a comment, or has nothing but spaces, separators and quotes. */
    public boolean blank() {
        int at = start;
        while (at < end && " \t,;|\"`\u001a".indexOf(bytes[at]) >= 0) {
            at++;
        }
        return at == end || comment();
    }

    /** A spreadsheet's error values, such as #N/A, are cells and no comments. */
    public boolean comment() {
        return start < end && bytes[start] == '#' && !Numbers.startsWithError(bytes, start, end);
    }

    public BadInputException fault(String cause) {
        return new BadInputException("line " + number + ": " + cause);
    }

    private int lineEnd(int from) {
        int at = nextControl(from);
        while (at < filled && bytes[at] != '\n' && bytes[at] != '\r') {
            at = nextControl(at + 1);
        }
        return at;
    }

    /** Skips eight bytes at a time up to one that is no higher than CR. Subtracting from such a byte sets its top bit. */
    private int nextControl(int from) {
        int at = from;
        for (; at < filled - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            long low = (word - EACH_BYTE * ('\r' + 1)) & ~word & (EACH_BYTE << 7);
            if (low != 0) {
                return at + Long.numberOfTrailingZeros(low) / Byte.SIZE;
            }
        }
        return at;
    }

    private boolean refill() throws IOException {
        if (start > 0) {
            System.arraycopy(bytes, start, bytes, 0, filled - start);
            filled -= start;
            start = 0;
        }
        if (filled > MAX_LINE_BYTES) {
            throw fault("it is longer than the limit of " + MAX_LINE_BYTES + " bytes");
        } else if (filled == bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.min(2 * filled, MAX_LINE_BYTES + 1));
        }
        int count = exhausted ? -1 : input.read(bytes, filled, bytes.length - filled);
        exhausted = count < 0;
        filled += Math.max(count, 0);
        return !exhausted;
    }
}
