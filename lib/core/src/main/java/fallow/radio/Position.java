package fallow.radio;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import fallow.input.Require;
import java.util.List;

/** A point of the plane in metres, written {@code [x, y]} in a file. */
public record Position(double xMetres, double yMetres) {
    private static final double MAX_METRES = 1e8;

    public Position {
        Require.between("x", xMetres, -MAX_METRES, MAX_METRES);
        Require.between("y", yMetres, -MAX_METRES, MAX_METRES);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Position of(List<Double> coordinates) {
        if (coordinates.size() != 2) {
            throw Require.refusal("the position", coordinates, "[x, y] in metres");
        }
        return new Position(coordinates.get(0), coordinates.get(1));
    }

    @JsonValue
    List<Double> coordinates() {
        return List.of(xMetres, yMetres);
    }

    public double metresTo(Position other) {
        return StrictMath.hypot(xMetres - other.xMetres, yMetres - other.yMetres);
    }

    /** The point {@code metres} away in the direction {@code radians} from the x axis. */
    public Position moved(double metres, double radians) {
        return new Position(xMetres + metres * StrictMath.cos(radians), yMetres + metres * StrictMath.sin(radians));
    }
}
