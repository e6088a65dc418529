package fallow.sharing;

import fallow.input.Require;
import fallow.plot.Chart;
import fallow.plot.Palette;
import fallow.sharing.Timeline.Fate;
import fallow.sharing.Timeline.Move;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Symbol;

/** Pictures of a band and of how a method behaves in it. */
public final class SharingPlots {
    private static final List<String> USER_COLORS = List.of(
            Palette.BLUE,
            Palette.RED,
            Palette.GREEN,
            Palette.ORANGE,
            Palette.PINK,
            Palette.INDIGO,
            Palette.SKY,
            Palette.WINE,
            Palette.OLIVE);
    private static final String BUSY = "#CFCFCF";
    private static final String OTHER = "#F6E3B4";
    private static final int STATES_SHOWN = 12;
    private static final List<Timeline.Holder> HOLDERS = List.of(Timeline.Holder.values());

    private record Mark(int user, double x, double y, Fate fate) {}

    private SharingPlots() {}

    /** Where a seed puts the transmitters and receivers. */
    public static Figure layout(Band band, long seed) {
        List<Link> links = band.drawn(seed).users().listed();
        double[] txX = numbers(links, link -> link.tx().xMetres());
        double[] txY = numbers(links, link -> link.tx().yMetres());
        double[] rxX = numbers(links, link -> link.rx().xMetres());
        double[] rxY = numbers(links, link -> link.rx().yMetres());
        return Chart.of("Secondary users, seed " + seed)
                .x("x (m)")
                .y("y (m)")
                .equalAspect()
                .segments("", txX, txY, rxX, rxY)
                .color(Palette.GREY)
                .points("transmitter", txX, txY)
                .color(Palette.BLUE)
                .symbol(Symbol.TRIANGLE_UP)
                .weight(12)
                .labels(IntStream.range(0, links.size())
                        .mapToObj(user -> "user " + user)
                        .toList())
                .points("receiver", rxX, rxY)
                .color(Palette.RED)
                .weight(10)
                .figure();
    }

    /** The first 50 slots of {@link #timeline(Timeline, int)}. */
    public static Figure timeline(Timeline timeline) {
        return timeline(timeline, Math.min(50, timeline.slots().size()));
    }

    /** Channels by time: who held each, who sent where, and what failed. */
    public static Figure timeline(Timeline timeline, int slots) {
        Require.between("slots", slots, 1, Math.min(500, timeline.slots().size()));
        int channels = timeline.size().channels();
        int[][] cells = new int[channels][slots];
        List<Mark> marks = new ArrayList<>();
        for (int slot = 0; slot < slots; slot++) {
            Timeline.Slot played = timeline.slots().get(slot);
            for (int channel = 0; channel < channels; channel++) {
                cells[channel][slot] = HOLDERS.indexOf(played.holders().get(channel));
            }
            for (Move move : played.moves()) {
                if (move.fate() != Fate.SILENT) {
                    marks.add(new Mark(move.user(), slot, move.channel() + aside(move, played.moves()), move.fate()));
                }
            }
        }
        Chart chart = Chart.of("Who sent where: " + timeline.method()).x("Slot").y("Channel");
        // An empty square for idle cells would look like the mark of a collision.
        background(chart, counting(slots, 0), counting(channels, 0), cells, List.of("", "primary user", "jammer"));
        users(chart, marks);
        failures(chart, marks, Fate.HIT_PRIMARY_USER, "hit a primary user", Symbol.SQUARE);
        failures(chart, marks, Fate.HIT_OTHER_USER, "hit another user", Symbol.DIAMOND);
        failures(chart, marks, Fate.TOO_WEAK, "too weak", Symbol.CIRCLE);
        return chart.figure();
    }

    /** For the most frequent sensed states, one a row, the channel that each user most often chose next. */
    public static Figure policy(Timeline timeline) {
        List<List<Move>> states = byFrequency(
                timeline.slots().stream().flatMap(slot -> slot.moves().stream()).toList(), Move::sensed);
        int rows = Math.min(STATES_SHOWN, states.size());
        int channels = timeline.size().channels();
        int[][] cells = new int[rows][];
        List<Mark> marks = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            cells[row] =
                    states.get(row).get(0).sensed().chars().map(".#?"::indexOf).toArray();
            List<Move> usual = byFrequency(states.get(row), Move::user).stream()
                    .map(moves -> byFrequency(moves, Move::channel).get(0).get(0))
                    .sorted(Comparator.comparingInt(Move::user))
                    .toList();
            for (Move move : usual) {
                marks.add(new Mark(move.user(), move.channel() + aside(move, usual), row + 1.0, move.fate()));
            }
        }
        Chart chart = Chart.of("The policy of " + timeline.method())
                .x("Channel chosen for the next slot (−1: silent)")
                .y("Sensed state, most frequent first")
                .xRange(-1.5, channels - 0.5)
                .yRange(rows + 0.5, 0.5);
        background(
                chart,
                counting(channels, 0),
                counting(rows, 1),
                cells,
                List.of("sensed idle", "sensed busy", "not sensed"));
        users(chart, marks);
        return chart.figure();
    }

    /** Spreads the users that share a cell across it. */
    private static double aside(Move move, List<Move> all) {
        List<Move> together =
                all.stream().filter(other -> other.channel() == move.channel()).toList();
        return 0.8 * ((together.indexOf(move) + 0.5) / together.size() - 0.5);
    }

    /** The third kind of cell is rare, and is named only where there is one. */
    private static void background(Chart chart, double[] x, double[] y, int[][] cells, List<String> names) {
        int kinds = Arrays.stream(cells).flatMapToInt(Arrays::stream).anyMatch(cell -> cell == 2) ? 3 : 2;
        chart.categoryMap(
                x,
                y,
                cells,
                names.subList(0, kinds),
                List.of(Palette.WHITE, BUSY, OTHER).subList(0, kinds));
    }

    private static void users(Chart chart, List<Mark> marks) {
        marks.stream()
                .collect(Collectors.groupingBy(Mark::user, TreeMap::new, Collectors.toList()))
                .forEach((user, own) -> chart.points("user " + user, numbers(own, Mark::x), numbers(own, Mark::y))
                        .color(USER_COLORS.get(user % USER_COLORS.size()))
                        .weight(8));
    }

    private static void failures(Chart chart, List<Mark> marks, Fate fate, String name, Symbol symbol) {
        List<Mark> failed = marks.stream().filter(mark -> mark.fate == fate).toList();
        if (!failed.isEmpty()) {
            chart.points(name, numbers(failed, Mark::x), numbers(failed, Mark::y))
                    .color(Palette.BLACK)
                    .symbol(symbol)
                    .hollow()
                    .weight(12);
        }
    }

    private static <K extends Comparable<K>> List<List<Move>> byFrequency(List<Move> moves, Function<Move, K> key) {
        Map<K, List<Move>> groups =
                moves.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
        return groups.values().stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .toList();
    }

    private static double[] counting(int count, int first) {
        return IntStream.range(first, first + count).asDoubleStream().toArray();
    }

    private static <T> double[] numbers(Collection<T> items, ToDoubleFunction<T> value) {
        return items.stream().mapToDouble(value).toArray();
    }
}
