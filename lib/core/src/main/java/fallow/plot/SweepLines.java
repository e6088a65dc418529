package fallow.plot;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;

/**
 * Draws a table of results against one varied setting: a line for each method and combination of the other settings.
 */
final class SweepLines {
    private static final double LOG_AXIS_RATIO = 50;
    private static final double TICK_GAP_SHARE = 0.09;

    private final Chart chart;
    private final int along;
    private final List<String> dashedPoints;

    private SweepLines(Chart chart, int along, List<String> dashedPoints) {
        this.chart = chart;
        this.along = along;
        this.dashedPoints = dashedPoints;
    }

    /** {@code along} is the setting's index, among the table's first columns. */
    static SweepLines draw(Chart chart, Table table, int along, String column) {
        List<RowGroup> groups = RowGroup.of(table, along, column);
        var lines = new SweepLines(chart, along, RowGroup.dashedPoints(groups));
        groups.stream()
                .map(lines::sorted)
                .forEach(group -> group.intervals(
                        lines.line(group.method(), group, column).markers()));
        if (table.column(along) instanceof NumericColumn<?> setting && !setting.isEmpty()) {
            lines.scale(
                    Arrays.stream(setting.asDoubleArray()).distinct().sorted().toArray());
        }
        return lines;
    }

    /** Dashed lines of one method's {@code column}, under that name. One for each point has the method's colour there. */
    void addBound(Table table, String column) {
        for (RowGroup group : RowGroup.of(table, along, column)) {
            line(column, sorted(group), column).dashed();
            if (Numbers.range(group.numbers(column)).getCount() == 1) {
                // A line through one point draws nothing.
                chart.markers();
            }
            if (dashedPoints.isEmpty() && !group.point().isEmpty()) {
                chart.colorOf(table.getString(0, RowGroup.METHOD) + group.point());
            }
        }
    }

    private Chart line(String owner, RowGroup group, String column) {
        String name = owner + group.point();
        if (group.rows().column(along) instanceof NumericColumn<?> x) {
            chart.line(name, x.asDoubleArray(), group.numbers(column));
        } else {
            chart.line(name, group.rows().stringColumn(along).asList(), group.numbers(column));
        }
        return group.styled(chart, owner, dashedPoints);
    }

    private RowGroup sorted(RowGroup group) {
        return group.rows().column(along) instanceof NumericColumn<?>
                ? new RowGroup(group.method(), group.point(), group.rows().sortOn(along))
                : group;
    }

    /** A log axis where the rising values span decades, and a tick at each where there is room. */
    private void scale(double[] x) {
        double greatest = x[x.length - 1];
        boolean log = x[0] > 0 && greatest >= LOG_AXIS_RATIO * x[0] && x[(x.length - 1) / 2] < greatest / 4;
        if (log) {
            chart.logX();
        }
        double[] positions = log ? Arrays.stream(x).map(Math::log).toArray() : x;
        double least = TICK_GAP_SHARE * (positions[positions.length - 1] - positions[0]);
        if (IntStream.range(1, positions.length).allMatch(i -> positions[i] - positions[i - 1] >= least)) {
            chart.xTicks(x);
        }
    }
}
