package fallow.notebook;

import fallow.input.Require;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.FloatColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** A column as people read it. A missing value is empty. */
record TableText(String heading, List<String> cells, boolean numeric, Set<Integer> boldRows) {
    /** How {@link fallow.experiment.Results#comparison} marks its best entries. Any other text stays as it is. */
    private static final Pattern BOLD = Pattern.compile("^\\*\\*(-?[\\d.]+ ± [\\d.]+)\\*\\*\\z");

    /** A number with so few digits was typed, and not measured. */
    private static final int TYPED_DIGITS = 3;

    private static final int MAX_TYPED_DECIMALS = 8;

    private static final int DIGITS = 4;
    private static final int MAX_EXACT_DIGITS = 7;

    static List<TableText> of(Table table, int[] rows) {
        int settings = table.columnNames().indexOf("method");
        return IntStream.range(0, table.columnCount())
                .mapToObj(index -> of(table.column(index), rows, index < settings))
                .toList();
    }

    TableText headed(String words) {
        return new TableText(words, cells, numeric, boldRows);
    }

    /** With about four significant digits. */
    static String number(double value) {
        return format(new double[] {value}).apply(value);
    }

    private static TableText of(Column<?> column, int[] rows, boolean setting) {
        List<String> cells = Arrays.stream(rows)
                .mapToObj(row -> column.isMissing(row) ? "" : column.getString(row))
                .toList();
        if (column instanceof NumericColumn<?> numbers && hasUsualFractions(column)) {
            double[] values =
                    Arrays.stream(rows).mapToDouble(numbers::getDouble).toArray();
            cells = Arrays.stream(values)
                    .mapToObj(setting ? TableText::asTyped : format(values))
                    .toList();
        }
        List<String> marked = cells;
        Set<Integer> boldRows = IntStream.range(0, rows.length)
                .filter(row -> BOLD.matcher(marked.get(row)).matches())
                .boxed()
                .collect(Collectors.toSet());
        cells = marked.stream()
                .map(cell -> BOLD.matcher(cell).replaceFirst("$1"))
                .toList();
        // Text such as "28.76 ± 0.12" lines up with numbers.
        boolean numeric = column instanceof NumericColumn<?>
                || cells.stream().allMatch(cell -> cell.matches("[-+−–]?([\\d.,]+ ?%?( ± [\\d.,]+ ?%?)?)?"));
        return new TableText(column.name(), cells, numeric, boldRows);
    }

    private static String asTyped(double setting) {
        return Double.isNaN(setting) ? "" : Require.plain(setting);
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
        boolean typed = exactDecimals <= MAX_TYPED_DECIMALS
                && Arrays.stream(finite)
                        .allMatch(value ->
                                BigDecimal.valueOf(value).stripTrailingZeros().precision() <= TYPED_DIGITS);
        boolean exact =
                typed || (exactDecimals + Math.max(1, wholeDigits) <= MAX_EXACT_DIGITS && exactDecimals <= DIGITS);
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
