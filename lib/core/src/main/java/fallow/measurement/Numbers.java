package fallow.measurement;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers, and the marks for no number, as C libraries, Python, R and spreadsheets print them. */
final class Numbers {
    /** Stands for a cell that is neither a number nor missing. A missing cell is NaN. */
    static final double TEXT = Double.POSITIVE_INFINITY;

    private static final int MAX_LENGTH = 64;
    private static final int EXACT_DIGITS = 15;
    private static final String ERRORS = "#(n/a|nv|name\\?|div/0!|value!|num!|ref!|null!)";
    private static final Pattern ERROR = Pattern.compile(ERRORS, Pattern.CASE_INSENSITIVE);
    private static final Pattern MISSING = Pattern.compile(
            "=?[-+]?(nan(\\(\\w*\\))?|inf(inity)?|∞|1[.,](#\\w*|\\$))|n/?a|<na>|null|none|" + ERRORS,
            Pattern.CASE_INSENSITIVE);
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

    private static final Pattern GROUPED = Pattern.compile("\\d{1,3}([,.'\\h])\\d{3}(\\1\\d{3})+([.,]\\d+)?");

    private Numbers() {}

    /** The value of a trimmed cell, with a decimal point or comma: a finite number, NaN or {@link #TEXT}. */
    static double parse(byte[] bytes, int start, int end) {
        if (start == end) {
            return Double.NaN;
        }
        boolean negative = bytes[start] == '-';
        long mantissa = 0;
        int digits = 0;
        double scale = 1;
        boolean fraction = false;
        for (int at = negative ? start + 1 : start; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9 && digits < EXACT_DIGITS) {
                mantissa = 10 * mantissa + digit;
                digits++;
                scale *= fraction ? 10 : 1;
            } else if (!fraction && (bytes[at] == '.' || bytes[at] == ',')) {
                fraction = true;
            } else {
                return end - start > MAX_LENGTH
                        ? TEXT
                        : parseUnusual(new String(bytes, start, end - start, StandardCharsets.UTF_8));
            }
        }
        return digits == 0 ? TEXT : (negative ? -mantissa : mantissa) / scale;
    }

    static double parse(String cell) {
        byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
        return parse(bytes, 0, bytes.length);
    }

    /** The mark between thousands in a number such as 88,000,000, which has too many for a decimal mark, or "". */
    static String thousandsMark(String cell) {
        Matcher grouped = GROUPED.matcher(cell);
        return grouped.matches() ? grouped.group(1) : "";
    }

    static boolean startsWithError(byte[] bytes, int start, int end) {
        return ERROR.matcher(new String(bytes, start, Math.min(end - start, MAX_LENGTH), StandardCharsets.UTF_8))
                .lookingAt();
    }

    private static double parseUnusual(String cell) {
        String plain = cell.replace(',', '.').replace('−', '-');
        if (DECIMAL.matcher(plain).matches()) {
            double value = Double.parseDouble(plain);
            return Double.isFinite(value) ? value : Double.NaN;
        }
        return MISSING.matcher(plain).matches() ? Double.NaN : TEXT;
    }
}
