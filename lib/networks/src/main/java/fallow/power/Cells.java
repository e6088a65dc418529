package fallow.power;

import fallow.radio.Position;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Hexagonal cells, filled outwards from the centre, neighbour by neighbour. Each has its station in the middle. */
final class Cells {
    static final double SPACING_METRES = 800;
    static final double NEAREST_METRES = 35;
    static final int NONE = -1;
    private static final double SIN_60 = Math.sqrt(3) / 2;

    /** The six neighbours, anticlockwise from the east, in steps along the axes at 0° and 60°. */
    private static final List<Spot> SIDES =
            List.of(new Spot(1, 0), new Spot(0, 1), new Spot(-1, 1), new Spot(-1, 0), new Spot(0, -1), new Spot(1, -1));

    private record Spot(int east, int northEast) {}

    final double[] xMetres;
    final double[] yMetres;

    Cells(int count) {
        List<Spot> spots = new ArrayList<>(List.of(new Spot(0, 0)));
        Set<Spot> taken = new HashSet<>(spots);
        for (int from = 0; spots.size() < count; from++) {
            for (Spot side : SIDES) {
                var next = new Spot(spots.get(from).east + side.east, spots.get(from).northEast + side.northEast);
                if (spots.size() < count && taken.add(next)) {
                    spots.add(next);
                }
            }
        }
        xMetres = spots.stream()
                .mapToDouble(spot -> SPACING_METRES * (spot.east + spot.northEast / 2.0))
                .toArray();
        yMetres = spots.stream()
                .mapToDouble(spot -> SPACING_METRES * SIN_60 * spot.northEast)
                .toArray();
    }

    int count() {
        return xMetres.length;
    }

    Position station(int cell) {
        return new Position(xMetres[cell], yMetres[cell]);
    }

    /** Uniform over the part of a cell in which a device may be. */
    Position drawIn(int cell, RandomGenerator random) {
        while (true) {
            double x = xMetres[cell] + SPACING_METRES * random.nextDouble(-0.6, 0.6);
            double y = yMetres[cell] + SPACING_METRES * random.nextDouble(-0.6, 0.6);
            if (holds(cell, x, y)) {
                return new Position(x, y);
            }
        }
    }

    /** The cell that holds a point, which is likely the given one. {@link #NONE} outside all, or beside a station. */
    int at(double x, double y, int likely) {
        if (holds(likely, x, y)) {
            return likely;
        }
        for (int cell = 0; cell < count(); cell++) {
            if (holds(cell, x, y)) {
                return cell;
            }
        }
        return NONE;
    }

    private boolean holds(int cell, double x, double y) {
        double east = Math.abs(x - xMetres[cell]);
        double north = Math.abs(y - yMetres[cell]);
        return east <= SPACING_METRES / 2
                && east / 2 + SIN_60 * north <= SPACING_METRES / 2
                && east * east + north * north >= NEAREST_METRES * NEAREST_METRES;
    }
}
