package fallow.measurement.text;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Numbers, and the marks for no number, as C libraries, Python, R and spreadsheets print them. */
public final class Numbers {
    /** Stands for a cell that is neither a number nor missing. A missing cell is NaN. */
    public static final double TEXT = Double.POSITIVE_INFINITY;

    private static final int MAX_LENGTH = 64;
    private static final int MAX_DIGITS = 19;
    private static final double[] POWERS_OF_TEN = IntStream.range(0, 100 + MAX_DIGITS)
            .mapToDouble(power -> Math.pow(10, power))
            .toArray();
    private static final String ERRORS = "#(n/a|nv|name\\?|div/0!|value!|num!|ref!|null!)";
    private static final Pattern ERROR = Pattern.compile(ERRORS, Pattern.CASE_INSENSITIVE);
    private static final Pattern MISSING = Pattern.compile(
            "=?[-+]?(nan(\\(\\w*\\))?|inf(inity)?|∞|1[.,](#\\w*|\\$))|n/?a|<na>|null|none|" + ERRORS,
            Pattern.CASE_INSENSITIVE);
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

    private static final Pattern GROUPED = Pattern.compile("\\d{1,3}([,.'\\h])\\d{3}(\\1\\d{3})+([.,]\\d+)?");

    private Numbers() {}

    /** The value of a trimmed cell, with a decimal point or comma: a finite number, NaN or {@link #TEXT}. */
    public static double parse(byte[] bytes, int start, int end) {
        if (start == end) {
            return Double.NaN;
        }
        boolean negative = bytes[start] == '-';
        long mantissa = 0;
        int digits = 0;
        int point = -1;
        int at = negative ? start + 1 : start;
        for (; at < end && digits < MAX_DIGITS; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                mantissa = 10 * mantissa + digit;
                digits++;
            } else if (point < 0 && (bytes[at] == '.' || bytes[at] == ',')) {
                point = digits;
            } else {
                break;
            }
        }
        int decimals = point < 0 ? 0 : digits - point;
        // The exponents of linear powers, such as e-11, and of NumPy's 1.000000000000000000e+00.
        if (end - at == 4
                && (bytes[at] | ' ') == 'e'
                && Character.isDigit(bytes[at + 2])
                && Character.isDigit(bytes[at + 3])) {
            int exponent = 10 * (bytes[at + 2] - '0') + (bytes[at + 3] - '0');
            if (bytes[at + 1] == '-' || (bytes[at + 1] == '+' && exponent <= decimals)) {
                decimals += bytes[at + 1] == '-' ? exponent : -exponent;
                at = end;
            }
        }
        // Nineteen digits can overflow, which shows in the sign.
        if (at < end || mantissa < 0) {
            return end - start > MAX_LENGTH
                    ? TEXT
                    : parseUnusual(new String(bytes, start, end - start, StandardCharsets.UTF_8));
        }
        return digits == 0 ? TEXT : (negative ? -mantissa : mantissa) / POWERS_OF_TEN[decimals];
    }

    public static double parse(String cell) {
        byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
        return parse(bytes, 0, bytes.length);
    }

    /** The mark between thousands in a number such as 88,000,000, which has too many for a decimal mark, or "". */
    public static String thousandsMark(String cell) {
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
