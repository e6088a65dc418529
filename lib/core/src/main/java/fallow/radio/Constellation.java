package fallow.radio;

import java.util.Arrays;

/** Equally likely complex symbols with unit mean power. */
public final class Constellation {
    private final double[] inPhase;
    private final double[] quadrature;
    private final int symmetry;

    private Constellation(double[] inPhase, double[] quadrature, int symmetry) {
        double power = 0;
        for (int point = 0; point < inPhase.length; point++) {
            power += inPhase[point] * inPhase[point] + quadrature[point] * quadrature[point];
        }
        double scale = Math.sqrt(inPhase.length / power);
        this.inPhase = Arrays.stream(inPhase).map(value -> value * scale).toArray();
        this.quadrature = Arrays.stream(quadrature).map(value -> value * scale).toArray();
        this.symmetry = symmetry;
    }

    /** Phase-shift keying: {@code size} points evenly round a circle. */
    public static Constellation psk(int size) {
        var inPhase = new double[size];
        var quadrature = new double[size];
        Arrays.setAll(inPhase, point -> StrictMath.cos(2 * Math.PI * point / size));
        Arrays.setAll(quadrature, point -> StrictMath.sin(2 * Math.PI * point / size));
        return new Constellation(inPhase, quadrature, size);
    }

    /** An even grid about the origin: QAM, or with one row, amplitude-shift keying. */
    public static Constellation grid(int columns, int rows) {
        var inPhase = new double[columns * rows];
        var quadrature = new double[columns * rows];
        Arrays.setAll(inPhase, point -> 2 * (point % columns) - (columns - 1));
        Arrays.setAll(quadrature, point -> 2 * (point / columns) - (rows - 1));
        return new Constellation(inPhase, quadrature, columns == rows ? 4 : 2);
    }

    public int size() {
        return inPhase.length;
    }

    public double i(int point) {
        return inPhase[point];
    }

    public double q(int point) {
        return quadrature[point];
    }

    /** How many rotations within a full turn leave the points where they were. */
    public int symmetry() {
        return symmetry;
    }
}
