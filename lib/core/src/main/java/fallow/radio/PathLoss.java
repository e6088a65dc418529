package fallow.radio;

/**
 * WINNER II path loss (report D1.1.2, table 4-4), for a terminal 1.5 m high. Distances below 1 m count as 1 m, and
 * the formulas are also used outside the distances and the 2–6 GHz that they were fitted to.
 */
public enum PathLoss {
    /** {@link #B1_LOS} without its breakpoint: 41 + 22.7·log d + 20·log(f / 5 GHz) at any distance. */
    B1_NEAR(10),
    /** An indoor office, line of sight. */
    A1_LOS(Double.NaN),
    /** An indoor office, from corridor to room. */
    A1_NLOS(Double.NaN),
    /** An urban micro-cell, line of sight. */
    B1_LOS(10),
    /** A suburban macro-cell, line of sight. */
    C1_LOS(25),
    C1_NLOS(25),
    /** An urban macro-cell, line of sight. */
    C2_LOS(25),
    C2_NLOS(25),
    /** A rural macro-cell, line of sight. */
    D1_LOS(32),
    D1_NLOS(32);

    private static final double TERMINAL_METRES = 1.5;
    private static final double LIGHT_METRES_PER_NANOSECOND = 0.3;

    private final double stationMetres;

    PathLoss(double stationMetres) {
        this.stationMetres = stationMetres;
    }

    /** The median loss. */
    public double db(double metres, double carrierGhz) {
        double d = StrictMath.log10(Math.max(metres, 1));
        double f = StrictMath.log10(carrierGhz / 5);
        double heights = StrictMath.log10(heightProduct());
        double station = StrictMath.log10(stationMetres);
        boolean far = metres >= breakpointMetres(carrierGhz);
        return switch (this) {
            case A1_LOS -> 18.7 * d + 46.8 + 20 * f;
            case A1_NLOS -> 36.8 * d + 43.8 + 20 * f;
            case B1_NEAR, B1_LOS -> far ? 40 * d + 9.45 - 17.3 * heights + 2.7 * f : 22.7 * d + 41 + 20 * f;
            case C1_LOS -> far ? 40 * d + 11.65 - 16.2 * heights + 3.8 * f : 23.8 * d + 41.2 + 20 * f;
            case C2_LOS -> far ? 40 * d + 13.47 - 14 * heights + 6 * f : 26 * d + 39 + 20 * f;
            case D1_LOS -> far ? 40 * d + 10.5 - 18.5 * heights + 1.5 * f : 21.5 * d + 44.2 + 20 * f;
            case C1_NLOS -> (44.9 - 6.55 * station) * d + 31.46 + 5.83 * station + 23 * f;
            case C2_NLOS -> C1_NLOS.db(metres, carrierGhz) + 3;
            case D1_NLOS -> 25.1 * d + 55.4 - 0.13 * (stationMetres - 25) * (d - 2) + 21.3 * f;
        };
    }

    /** The standard deviation of log-normal shadowing. */
    public double shadowingDb(double metres, double carrierGhz) {
        return switch (this) {
            case A1_LOS, B1_NEAR, B1_LOS -> 3;
            case A1_NLOS -> 4;
            case C1_LOS, C2_LOS, D1_LOS -> metres >= breakpointMetres(carrierGhz) ? 6 : 4;
            case C1_NLOS, C2_NLOS, D1_NLOS -> 8;
        };
    }

    /** Where the loss steepens to 40 dB a decade; infinite for a model with one slope. */
    public double breakpointMetres(double carrierGhz) {
        return switch (this) {
            case B1_LOS, C1_LOS, C2_LOS, D1_LOS -> 4 * heightProduct() * carrierGhz / LIGHT_METRES_PER_NANOSECOND;
            default -> Double.POSITIVE_INFINITY;
        };
    }

    /** In a town, traffic lifts the reflecting ground by a metre. */
    private double heightProduct() {
        double ground = this == B1_LOS || this == C2_LOS ? 1 : 0;
        return (stationMetres - ground) * (TERMINAL_METRES - ground);
    }
}
