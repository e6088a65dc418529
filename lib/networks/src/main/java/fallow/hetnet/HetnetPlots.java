package fallow.hetnet;

import fallow.hetnet.HetnetSnapshot.User;
import fallow.plot.Chart;
import fallow.plot.Palette;
import fallow.radio.Position;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Symbol;

/** Figures of a heterogeneous network. */
public final class HetnetPlots {
    private static final int MOST_LABELLED_USERS = 60;
    private static final int MOST_OUTLINED_CELLS = 40;
    private static final int OUTLINE_POINTS = 48;

    private record Style(String tier, String color, Symbol symbol, double pixels) {}

    private static final List<Style> STYLES = List.of(
            new Style("macro", Palette.BLUE, Symbol.TRIANGLE_UP, 14),
            new Style("pico", Palette.GREEN, Symbol.SQUARE, 10),
            new Style("femto", Palette.ORANGE, Symbol.DIAMOND, 8));

    private HetnetPlots() {}

    /** Stations with their cells, and each user joined to its station. A user's label is its channel. */
    public static Figure map(HetnetSnapshot slot) {
        List<User> users = slot.users();
        Chart chart = Chart.of(String.format(
                        Locale.ROOT,
                        "%s: utility %.3f, %d of %d satisfied",
                        slot.method(),
                        users.stream().mapToDouble(User::reward).sum() / users.size(),
                        users.stream().filter(User::satisfied).count(),
                        users.size()))
                .x("x (m)")
                .y("y (m)")
                .equalAspect()
                .size(860, 520);
        STYLES.forEach(style -> addTier(chart, slot, style));
        addUsers(chart, slot, true);
        addUsers(chart, slot, false);
        return chart.figure();
    }

    private static void addTier(Chart chart, HetnetSnapshot slot, Style style) {
        List<Station> stations = slot.stations().stream()
                .filter(station -> station.tierName().equals(style.tier))
                .toList();
        if (stations.isEmpty()) {
            return;
        }
        if (stations.size() <= MOST_OUTLINED_CELLS) {
            stations.forEach(station -> addOutline(chart, station, style));
        }
        List<User> served = slot.users().stream()
                .filter(user -> user.link().isPresent()
                        && stationOf(slot, user).tierName().equals(style.tier))
                .toList();
        if (!served.isEmpty()) {
            List<Position> from = served.stream().map(User::position).toList();
            List<Position> to = served.stream()
                    .map(user -> stationOf(slot, user).position())
                    .toList();
            chart.segments("", xs(from), ys(from), xs(to), ys(to))
                    .color(style.color)
                    .weight(1);
        }
        List<Position> at = stations.stream().map(Station::position).toList();
        chart.points(style.tier, xs(at), ys(at))
                .color(style.color)
                .symbol(style.symbol)
                .weight(style.pixels);
    }

    private static void addOutline(Chart chart, Station station, Style style) {
        List<Position> rim = IntStream.rangeClosed(0, OUTLINE_POINTS)
                .mapToObj(
                        i -> station.position().moved(station.tier().radiusMetres(), 2 * Math.PI * i / OUTLINE_POINTS))
                .toList();
        chart.line("", xs(rim), ys(rim)).color(style.color).dotted().weight(0.7);
    }

    private static void addUsers(Chart chart, HetnetSnapshot slot, boolean satisfied) {
        List<User> users = slot.users().stream()
                .filter(user -> user.satisfied() == satisfied)
                .toList();
        if (users.isEmpty()) {
            return;
        }
        List<Position> at = users.stream().map(User::position).toList();
        chart.points(satisfied ? "satisfied" : "unsatisfied", xs(at), ys(at))
                .color(satisfied ? Palette.BLACK : Palette.RED)
                .symbol(satisfied ? Symbol.CIRCLE : Symbol.X)
                .weight(satisfied ? 6 : 10);
        if (slot.users().size() <= MOST_LABELLED_USERS) {
            chart.labels(users.stream()
                    .map(user -> user.link()
                            .map(link -> String.valueOf(link.channel()))
                            .orElse("none"))
                    .toList());
        }
    }

    private static Station stationOf(HetnetSnapshot slot, User user) {
        return slot.stations().get(user.link().orElseThrow().station());
    }

    private static double[] xs(List<Position> positions) {
        return positions.stream().mapToDouble(Position::xMetres).toArray();
    }

    private static double[] ys(List<Position> positions) {
        return positions.stream().mapToDouble(Position::yMetres).toArray();
    }
}
