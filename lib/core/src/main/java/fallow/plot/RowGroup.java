package fallow.plot;

import fallow.input.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/**
 * The rows of a table of results that make one series: those of one method at one point.
 *
 * @param point the settings that tell it from the method's other series, as ", users = 4"; or empty
 */
record RowGroup(String method, String point, Table rows) {
    static final String METHOD = "method";
    static final int NO_SETTING = -1;

    /**
     * The settings are the columns before {@code method}. The one at index {@code along} varies within a group. A group
     * with no value in {@code column}, as of a method that did not measure it, is left out.
     */
    static List<RowGroup> of(Table table, int along, String column) {
        List<Column<?>> settings = IntStream.range(0, table.columnIndex(METHOD))
                .filter(index -> index != along && table.column(index).countUnique() > 1)
                .<Column<?>>mapToObj(table::column)
                .toList();
        Map<List<String>, IntStream.Builder> members = new LinkedHashMap<>();
        for (int row = 0; row < table.rowCount(); row++) {
            members.computeIfAbsent(
                            List.of(table.getString(row, METHOD), point(settings, row)), unused -> IntStream.builder())
                    .add(row);
        }
        List<RowGroup> groups = new ArrayList<>();
        members.forEach((key, rows) -> groups.add(
                new RowGroup(key.get(0), key.get(1), table.rows(rows.build().toArray()))));
        groups.removeIf(group -> Arrays.stream(group.numbers(column)).allMatch(Double::isNaN));
        return groups;
    }

    /** Its entry in the legend. */
    String name() {
        return method + point;
    }

    double[] numbers(String column) {
        return rows.numberColumn(column).asDoubleArray();
    }

    /** Gives the chart's last series the rows' 95% intervals. */
    Chart intervals(Chart chart) {
        return chart.interval(numbers("low"), numbers("high"));
    }

    private static String label(Column<?> setting, int row) {
        Object value = setting.get(row);
        return value instanceof Double number ? Require.plain(number) : String.valueOf(value);
    }

    private static String point(List<Column<?>> settings, int row) {
        return settings.stream()
                .map(setting -> ", " + setting.name() + " = " + label(setting, row))
                .collect(Collectors.joining());
    }
}
