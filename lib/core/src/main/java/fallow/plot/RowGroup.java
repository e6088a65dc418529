package fallow.plot;

import fallow.input.Require;
import fallow.plot.ChartModel.Dash;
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

    /**
     * With several methods and a few points, the colour shows the method and the dash shows the point. These are the
     * points in the order of their dashes, and otherwise none.
     */
    static List<String> dashedPoints(List<RowGroup> groups) {
        List<String> points = groups.stream().map(RowGroup::point).distinct().toList();
        boolean dashed = points.size() > 1 && points.size() <= Dash.values().length && groups.size() > points.size();
        return dashed ? points : List.of();
    }

    /** Gives the chart's last series the colour of {@code owner} and the dash of this point, if it has one. */
    Chart styled(Chart chart, String owner, List<String> dashedPoints) {
        int variant = dashedPoints.indexOf(point);
        return variant < 0 ? chart : chart.colorOf(owner).style(last -> last.variant = variant);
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
