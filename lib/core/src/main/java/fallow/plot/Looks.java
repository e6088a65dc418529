package fallow.plot;

import fallow.plot.ChartModel.CellMap;
import fallow.plot.ChartModel.Dash;
import fallow.plot.ChartModel.Form;
import fallow.plot.ChartModel.Hatch;
import fallow.plot.ChartModel.Look;
import fallow.plot.ChartModel.Marks;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the series of one chart differ. Colour does that for a few on a screen. For many, for two of one colour, and
 * for any in print, which may be grey, dashes, markers and hatches join it. A dash or marker that was asked for is kept.
 */
final class Looks {
    /** More lines than this are hard to tell apart by colour alone. */
    private static final int MOST_PLAIN_LINES = 6;

    /** More markers than this are drawn small and translucent. */
    private static final int CROWD = 50;

    /** Greys nearer than this, from 0 to 255, look alike on paper. */
    private static final double UNLIKE_GREYS = 40;

    private static final double PRINT_SCALE = 0.7;

    /** An odd count, so that filled and hollow in turn give each shape both ways. */
    private static final List<String> SHAPES =
            List.of("circle", "square", "triangle-up", "diamond", "triangle-down", "star", "x");

    private record Marker(String symbol, boolean hollow) {}

    private final List<SeriesDraft> all;
    private final boolean print;
    private final Map<String, String> colors;
    private final boolean colorIsShared;
    private final List<String> lines;
    private final List<String> marked;
    private final List<String> bars;
    private final List<Dash> freeDashes;
    private final List<Marker> freeMarkers;

    Looks(List<SeriesDraft> all, boolean print) {
        this.all = all;
        this.print = print;
        colors = Palette.SHARED.colors(all.stream()
                .filter(each -> each.color == null)
                .map(each -> each.colorName)
                .distinct()
                .toList());
        List<String> named = colors.entrySet().stream()
                .filter(each -> !each.getKey().isEmpty() && !each.getValue().equals(Palette.BLACK))
                .map(Map.Entry::getValue)
                .toList();
        colorIsShared = named.stream().distinct().count() < named.size();
        lines = owners(each -> each.form == Form.LINE && each.dash == null);
        marked = owners(each -> markerAskedFor(each) == null && (each.markers || needsMarksInPrint(each)));
        bars = owners(each -> each.form.isBars() && each.inLegend);
        freeDashes = Arrays.stream(Dash.values())
                .filter(dash -> dash == Dash.SOLID || all.stream().noneMatch(each -> each.dash == dash))
                .toList();
        List<Marker> markers = IntStream.range(0, 2 * SHAPES.size())
                .mapToObj(i -> new Marker(SHAPES.get(i % SHAPES.size()), i % 2 == 1))
                .toList();
        List<Marker> free = new ArrayList<>(markers);
        all.forEach(each -> free.remove(markerAskedFor(each)));
        freeMarkers = free.isEmpty() ? markers : free;
    }

    Look of(SeriesDraft series) {
        boolean varied = print || colorIsShared || lines.size() > MOST_PLAIN_LINES;
        int markerPlace = series.variant >= 0 && !print ? series.variant : varied ? marked.indexOf(owner(series)) : -1;
        Marker marker = Objects.requireNonNullElse(
                markerAskedFor(series),
                markerPlace < 0 ? new Marker("circle", false) : cycle(freeMarkers, markerPlace));
        boolean someMarks = print && marked.size() > 1 && needsMarksInPrint(series);
        boolean crowd = series.markers && series.y.length > CROWD;
        double opacity = series.form == Form.HISTOGRAM ? 0.65 : crowd && series.form == Form.POINTS ? 0.6 : 1;
        Color color = Color.decode(series.color == null ? colors.getOrDefault(series.colorName, "") : series.color);
        boolean points = series.form == Form.POINTS;
        double usualWidth = series.form == Form.SEGMENTS ? 1.2 : series.form.isReference() ? 1.5 : 2;
        double usualSize = crowd ? 4 : points ? 9 : 7;
        double scale = print ? PRINT_SCALE : 1;
        return new Look(
                Palette.faded(color, Math.min(opacity, series.opacity)),
                scale * (series.sizePixels > 0 && !points ? series.sizePixels : usualWidth),
                dash(series, varied),
                series.markers ? Marks.ALL : someMarks ? Marks.SOME : Marks.NONE,
                marker.symbol,
                marker.hollow,
                scale * (series.sizePixels > 0 && points ? series.sizePixels : usualSize),
                print || (colorIsShared && series.form.isBars()) ? hatch(series) : Hatch.NONE);
    }

    /** In print, a kind of cell is hatched if its grey is like that of an earlier, plain one. */
    CellMap of(CellMap map) {
        return print && map.coded() ? map.hatched(hatches(map.colors())) : map;
    }

    private Dash dash(SeriesDraft series, boolean varied) {
        if (series.variant >= 0) {
            return cycle(List.of(Dash.values()), series.variant);
        }
        if (series.dash != null) {
            return series.dash;
        }
        return varied && series.form == Form.LINE && !series.name.isEmpty()
                ? cycle(freeDashes, lines.indexOf(owner(series)))
                : Dash.SOLID;
    }

    private Hatch hatch(SeriesDraft series) {
        if (series.form == Form.SWATCH) {
            List<SeriesDraft> swatches =
                    all.stream().filter(each -> each.form == Form.SWATCH).toList();
            return hatches(swatches.stream()
                            .map(each -> Color.decode(each.color))
                            .toList())
                    .get(swatches.indexOf(series));
        }
        return series.form.isBars()
                ? cycle(List.of(Hatch.values()), Math.max(0, bars.indexOf(owner(series))))
                : Hatch.NONE;
    }

    private static List<Hatch> hatches(List<Color> colors) {
        List<Double> plainGreys = new ArrayList<>();
        List<Hatch> hatches = new ArrayList<>();
        for (Color color : colors) {
            double grey = 0.299 * color.getRed() + 0.587 * color.getGreen() + 0.114 * color.getBlue();
            if (plainGreys.stream().allMatch(other -> Math.abs(other - grey) >= UNLIKE_GREYS)) {
                plainGreys.add(grey);
                hatches.add(Hatch.NONE);
            } else {
                List<Hatch> patterns = List.of(Hatch.values()).subList(1, Hatch.values().length);
                hatches.add(cycle(patterns, hatches.size() - plainGreys.size()));
            }
        }
        return hatches;
    }

    /** A plain line does, and a dashed one that another's dash could be taken for. Beside its own points, none does. */
    private boolean needsMarksInPrint(SeriesDraft series) {
        if (!print || series.name.isEmpty() || series.form == Form.SEGMENTS || !series.form.hasLine()) {
            return false;
        }
        String owner = owner(series);
        return all.stream().noneMatch(other -> other.markers && owner(other).equals(owner))
                && (series.dash == null
                        || all.stream()
                                .anyMatch(other -> other.dash == series.dash
                                        && !other.name.isEmpty()
                                        && !owner(other).equals(owner)));
    }

    private List<String> owners(Predicate<SeriesDraft> wanted) {
        return all.stream()
                .filter(each -> !each.name.isEmpty() && wanted.test(each))
                .map(Looks::owner)
                .distinct()
                .toList();
    }

    /** Series of one colour belong together, except that all reference lines start black. */
    private static String owner(SeriesDraft series) {
        return series.color == null ? series.colorName : series.form.isReference() ? series.name : series.color;
    }

    private static @Nullable Marker markerAskedFor(SeriesDraft series) {
        return series.symbol == null && !series.hollow
                ? null
                : new Marker(Objects.requireNonNullElse(series.symbol, "circle"), series.hollow);
    }

    private static <T> T cycle(List<T> choices, int place) {
        return choices.get(place % choices.size());
    }
}
