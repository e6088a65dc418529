package fallow.power;

import fallow.env.Environment;
import fallow.input.Require;
import fallow.plot.Chart;
import fallow.plot.Palette;
import fallow.radio.Position;
import fallow.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Symbol;

/** Figures of power control. */
public final class PowerPlots {
    private static final int POINTS_PER_TRACK = 40;

    private PowerPlots() {}

    /** The cells, and where the devices of a seed's first measured drop would go if it lasted so many seconds. */
    public static Figure tracks(PowerControl net, long seed, double seconds) {
        Require.positive("seconds", seconds, 3600);
        Environment environment = net.environment(seed);
        environment.skipTraining();
        Devices devices = ((Drop) World.episodeOf(environment)).devices;
        List<Position> from = new ArrayList<>();
        List<Position> to = new ArrayList<>();
        for (int point = 0; point < POINTS_PER_TRACK; point++) {
            from.addAll(positions(devices, net));
            for (int slot = 0; slot < seconds / Devices.SLOT_SECONDS / POINTS_PER_TRACK; slot++) {
                devices.move();
            }
            to.addAll(positions(devices, net));
        }
        var cells = new Cells(net.cells());
        List<Position> ends = positions(devices, net);
        return Chart.of(net.links() + " devices in " + net.cells() + " cells, over " + Require.plain(seconds) + " s")
                .x("x (m)")
                .y("y (m)")
                .equalAspect()
                .size(720, 620)
                .segments(
                        "", xs(corners(cells, 0)), ys(corners(cells, 0)), xs(corners(cells, 1)), ys(corners(cells, 1)))
                .color(Palette.LIGHT)
                .weight(1.5)
                .points("station", cells.xMetres, cells.yMetres)
                .color(Palette.BLACK)
                .symbol(Symbol.TRIANGLE_UP)
                .weight(10)
                .segments("track", xs(from), ys(from), xs(to), ys(to))
                .color(Palette.BLUE)
                .weight(1.5)
                .points("device at the end", xs(ends), ys(ends))
                .color(Palette.ORANGE)
                .weight(6)
                .figure();
    }

    private static List<Position> positions(Devices devices, PowerControl net) {
        return IntStream.range(0, net.links()).mapToObj(devices::position).toList();
    }

    /** The six corners of each cell in turn, from the one that is so many steps round. */
    private static List<Position> corners(Cells cells, int steps) {
        return IntStream.range(0, 6 * cells.count())
                .mapToObj(i -> cells.station(i / 6)
                        .moved(Cells.SPACING_METRES / Math.sqrt(3), Math.PI / 3 * (i % 6 + steps + 0.5)))
                .toList();
    }

    private static double[] xs(List<Position> positions) {
        return positions.stream().mapToDouble(Position::xMetres).toArray();
    }

    private static double[] ys(List<Position> positions) {
        return positions.stream().mapToDouble(Position::yMetres).toArray();
    }
}
