package fallow.radio;

import fallow.input.Require;
import java.util.random.RandomGenerator;

/**
 * One device on the move. Once a second its speed changes by up to ±0.5 m/s and its heading by up to ±0.175 rad. Where
 * it may not go, it stays for that slot and takes a new heading.
 */
public final class Walk {
    private static final double SPEED_CHANGE_MPS = 0.5;
    private static final double HEADING_CHANGE_RADIANS = 0.175;

    /** Where a device may be. */
    @FunctionalInterface
    public interface Area {
        boolean holds(double xMetres, double yMetres);
    }

    private final double topSpeedMps;
    private final RandomGenerator random;
    private double xMetres;
    private double yMetres;
    private double speedMps;
    private double heading;
    private double east;
    private double north;
    private double secondsSinceChange;

    /** It starts in any direction, at a speed that is uniform up to the top one. */
    public Walk(Position start, double topSpeedMps, RandomGenerator random) {
        this.topSpeedMps = Require.between("topSpeedMps", topSpeedMps, 0, 1000);
        this.random = random;
        xMetres = start.xMetres();
        yMetres = start.yMetres();
        speedMps = topSpeedMps * random.nextDouble();
        head(2 * Math.PI * random.nextDouble());
    }

    public void move(double seconds, Area area) {
        secondsSinceChange += seconds;
        // Fifty slots of 20 ms must make a second, whatever their sum's rounding.
        if (secondsSinceChange > 1 - 1e-9) {
            secondsSinceChange = 0;
            speedMps = Math.max(0, Math.min(topSpeedMps, speedMps + SPEED_CHANGE_MPS * random.nextDouble(-1, 1)));
            head(heading + HEADING_CHANGE_RADIANS * random.nextDouble(-1, 1));
        }
        double x = xMetres + seconds * speedMps * east;
        double y = yMetres + seconds * speedMps * north;
        if (area.holds(x, y)) {
            xMetres = x;
            yMetres = y;
        } else {
            head(2 * Math.PI * random.nextDouble());
        }
    }

    public double xMetres() {
        return xMetres;
    }

    public double yMetres() {
        return yMetres;
    }

    public double speedMps() {
        return speedMps;
    }

    private void head(double radians) {
        heading = radians;
        east = StrictMath.cos(radians);
        north = StrictMath.sin(radians);
    }
}
