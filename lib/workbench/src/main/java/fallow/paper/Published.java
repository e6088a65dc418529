package fallow.paper;

import fallow.experiment.Interval;
import fallow.experiment.Results;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** The paper's Tables 3 to 6, as printed, beside results of the same sweep. */
public final class Published {
    private static final String PUBLISHED = "published";
    private static final String AGREES = "within our seeds' spread";

    /**
     * One printed value. Collision rates are in percent.
     *
     * @param value of the setting that the table varies
     */
    public record Cell(int table, String setting, String value, String method, String metric, String printed) {}

    /** A cell of the table with what was measured for it, in the cell's unit. */
    private record Line(String value, String method, Interval ours, Optional<Cell> cell, Interval optimum) {
        /**
         * The paper ran one draw of channels and positions, so its value is compared with where one more seed would
         * fall: the 95% prediction interval, which is √(n + 1) times as wide as the interval of the mean.
         */
        String verdict() {
            if (cell.isEmpty() || ours.count() < 2) {
                return "";
            }
            double gap = ours.mean() - Double.parseDouble(cell.get().printed);
            boolean agrees = Math.abs(gap) <= ours.halfWidth() * Math.sqrt(ours.count() + 1.0) + 1e-9;
            return agrees ? "yes" : gap > 0 ? "no, ours is higher" : "no, ours is lower";
        }
    }

    private Published() {}

    public static List<Cell> cells() {
        var bytes = Published.class.getResourceAsStream("/fallow/data/published/spectrum-sharing.csv");
        var format = CSVFormat.RFC4180.builder().setHeader().get();
        try (var rows = format.parse(new InputStreamReader(Objects.requireNonNull(bytes), StandardCharsets.UTF_8))) {
            return rows.stream()
                    .map(row -> new Cell(
                            Integer.parseInt(row.get("table")),
                            row.get("setting"),
                            row.get("value"),
                            row.get("method"),
                            row.get("metric"),
                            row.get("published")))
                    .toList();
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    /** Table 3, 4 or 6: ours, the optimum and, if the results are from that table's band, the published reward. */
    public static Table beside(int table, Results results) {
        return beside(table, results, "reward");
    }

    /** As {@link #beside(int, Results)}; Table 5 has {@code pu_collision} and {@code su_collision}. */
    public static Table beside(int table, Results results, String metric) {
        // The optimum has a column, so it needs no row.
        List<Line> lines = lines(table, results, metric).stream()
                .filter(line -> !line.method.equals("optimum"))
                .toList();
        String unit = metric.equals("reward") ? "" : " in %";
        String measure = metric + unit + ", mean ± 95% interval over "
                + results.provenance().seeds().size() + " seeds";
        Table both = Table.create(
                "Table " + table + ": " + measure,
                column(results.varied().get(0), lines, Line::value),
                column("method", lines, Line::method),
                column("ours", lines, line -> line.ours.format(2)),
                column(PUBLISHED, lines, line -> line.cell.map(Cell::printed).orElse("")),
                column("optimum", lines, line -> line.optimum.format(2)),
                column(AGREES, lines, Line::verdict));
        return Paper.cameFrom(results, Paper.bandOfTable(table))
                ? both
                : both.removeColumns(PUBLISHED, AGREES)
                        .setName("Not the band of Table " + table + ", so nothing published compares: " + measure);
    }

    /** Of all four tables, the published cells that lie outside the spread of our seeds. */
    public static Table disagreements(Results table3, Results tables4And5, Results table6) {
        requireBandOf(3, table3);
        requireBandOf(4, tables4And5);
        requireBandOf(6, table6);
        List<Line> all = new ArrayList<>(lines(3, table3, "reward"));
        all.addAll(lines(4, tables4And5, "reward"));
        all.addAll(lines(5, tables4And5, "pu_collision"));
        all.addAll(lines(5, tables4And5, "su_collision"));
        all.addAll(lines(6, table6, "reward"));
        all.removeIf(line -> line.cell.isEmpty());
        List<Line> apart =
                all.stream().filter(line -> line.verdict().startsWith("no")).toList();
        List<Cell> cells = apart.stream().map(line -> line.cell.orElseThrow()).toList();
        return Table.create(
                apart.size() + " of the " + all.size() + " published cells lie outside the spread of our seeds",
                column("table", cells, cell -> String.valueOf(cell.table)),
                column("setting", cells, cell -> cell.setting + " = " + cell.value),
                column("method", cells, Cell::method),
                column("metric", cells, cell -> cell.metric + (cell.table == 5 ? " (%)" : "")),
                column("ours", apart, line -> line.ours.format(2)),
                column(PUBLISHED, cells, Cell::printed));
    }

    private static void requireBandOf(int table, Results results) {
        if (!Paper.cameFrom(results, Paper.bandOfTable(table))) {
            throw new BadInputException(
                    "these results are not from the band of Table " + table + ", so its values say nothing of them");
        }
    }

    private static List<Line> lines(int table, Results results, String metric) {
        Require.between("the table's number", table, 3, 6);
        List<Cell> ofTable =
                cells().stream().filter(cell -> cell.table == table).toList();
        List<Cell> cells =
                ofTable.stream().filter(cell -> cell.metric.equals(metric)).toList();
        if (cells.isEmpty()) {
            throw Require.unknown(
                    "metric of Table " + table,
                    metric,
                    ofTable.stream().map(Cell::metric).distinct().toList());
        }
        String setting = cells.get(0).setting;
        if (!results.varied().equals(List.of(setting))) {
            throw new BadInputException(
                    "Table " + table + " varies " + setting + ", and these results vary " + results.varied());
        }
        List<Line> lines = new ArrayList<>();
        for (String value : results.runs().stream()
                .map(run -> run.point().get(0))
                .distinct()
                .toList()) {
            Results point = results.where(setting, value);
            for (String method : point.methods()) {
                lines.add(new Line(
                        value,
                        method,
                        measured(point, method, metric),
                        cells.stream()
                                .filter(cell -> cell.value.equals(value) && cell.method.equals(method))
                                .findAny(),
                        optimum(point, method, metric)));
            }
        }
        return lines;
    }

    /** The exact reward, or the collision rate of the optimal rule where it was run. */
    private static Interval optimum(Results point, String method, String metric) {
        if (metric.equals("reward")) {
            return point.interval(method, "optimum");
        }
        return point.methods().contains("optimum") ? measured(point, "optimum", metric) : Interval.of();
    }

    private static Interval measured(Results point, String method, String metric) {
        Interval share = point.interval(method, metric);
        double scale = metric.equals("reward") ? 1 : 100;
        return new Interval(scale * share.mean(), scale * share.halfWidth(), share.count());
    }

    private static <T> StringColumn column(String name, List<T> rows, Function<T, String> text) {
        return StringColumn.create(name, rows.stream().map(text));
    }
}
