package fallow.notebook;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.FloatColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** A column as people read it. A missing value is empty. */
record TableText(String heading, List<String> cells, boolean numeric) {
    private static final int DIGITS = 4;
    private static final int MAX_EXACT_DIGITS = 7;

    static List<TableText> of(Table table, int[] rows) {
        return table.columns().stream().map(column -> of(column, rows)).toList();
    }

    /** With about four significant digits. */
    static String number(double value) {
        return format(new double[] {value}).apply(value);
    }

    private static TableText of(Column<?> column, int[] rows) {
        List<String> cells = Arrays.stream(rows)
                .mapToObj(row -> column.isMissing(row) ? "" : column.getString(row))
                .toList();
        if (column instanceof NumericColumn<?> numbers && hasUsualFractions(column)) {
            double[] values =
                    Arrays.stream(rows).mapToDouble(numbers::getDouble).toArray();
            cells = Arrays.stream(values).mapToObj(format(values)).toList();
        }
        // Text such as "28.76 ± 0.12" lines up with numbers.
        boolean numeric = column instanceof NumericColumn<?>
                || cells.stream().allMatch(cell -> cell.matches("[-+−–]?([\\d.,]+ ?%?( ± [\\d.,]+ ?%?)?)?"));
        return new TableText(column.name(), cells, numeric);
    }

    /** Tablesaw hides a column's formatter, but an empty copy inherits it. */
    private static boolean hasUsualFractions(Column<?> column) {
        Column<?> usual = column.type().create("");
        return (column instanceof DoubleColumn || column instanceof FloatColumn)
                && column.emptyCopy()
                        .appendCell("3.14159265358979")
                        .getString(0)
                        .equals(usual.appendCell("3.14159265358979").getString(0));
    }

    /** One count of decimals for all: enough to be exact where that is short, and else four digits of the largest. */
    private static DoubleFunction<String> format(double[] values) {
        double[] finite = Arrays.stream(values).filter(Double::isFinite).toArray();
        double largest = Arrays.stream(finite).map(Math::abs).max().orElse(0);
        int wholeDigits = largest == 0 ? 1 : (int) Math.floor(Math.log10(largest)) + 1;
        int exactDecimals = Arrays.stream(finite)
                .mapToInt(
                        value -> BigDecimal.valueOf(value).stripTrailingZeros().scale())
                .max()
                .orElse(0);
        boolean exact = exactDecimals + Math.max(1, wholeDigits) <= MAX_EXACT_DIGITS && exactDecimals <= DIGITS;
        int decimals = Math.max(0, exact ? exactDecimals : DIGITS - (wholeDigits < 1 ? wholeDigits + 1 : wholeDigits));
        return value -> {
            if (!Double.isFinite(value)) {
                return Double.isNaN(value) ? "" : value > 0 ? "∞" : "-∞";
            }
            BigDecimal rounded = BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
            boolean lost = rounded.signum() == 0 || largest < 1e-5 || Math.abs(value) >= 1e15;
            return lost && value != 0 ? String.format(Locale.ROOT, "%.2e", value) : rounded.toPlainString();
        };
    }
}
