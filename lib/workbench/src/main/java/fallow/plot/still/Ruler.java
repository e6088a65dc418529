package fallow.plot.still;

import fallow.plot.ChartModel.Axis;

/**
 * Turns values into pixels along one axis. A position is a value, or its logarithm on a log axis.
 *
 * @param from the position at the pixel {@code start}, which is the left or bottom end
 */
record Ruler(Axis axis, double from, double to, double start, double end) {
    /** Far outside any figure, and small enough for every format. */
    private static final double FAR_PIXELS = 30_000;

    /** NaN where a value has no place. */
    static double position(Axis axis, double value) {
        return !Double.isFinite(value) || (axis.log() && value <= 0)
                ? Double.NaN
                : axis.log() ? Math.log10(value) : value;
    }

    Ruler between(double newStart, double newEnd) {
        return new Ruler(axis, from, to, newStart, newEnd);
    }

    /** Over a range so many times as long, round the same middle. */
    Ruler widened(double factor) {
        double more = (factor - 1) * (to - from) / 2;
        return new Ruler(axis, from - more, to + more, start, end);
    }

    double pixel(double value) {
        return pixelOfPosition(position(axis, value));
    }

    /** For the foot of a bar or an interval: on a log axis, zero and less are beyond the low end. */
    double pixelOrFloor(double value) {
        return axis.log() && value <= 0 ? pixelOfPosition(least() - span()) : pixel(value);
    }

    double pixelOfPosition(double position) {
        double pixel = start + (position - from) / (to - from) * (end - start);
        return Math.max(-FAR_PIXELS, Math.min(FAR_PIXELS, pixel));
    }

    boolean shows(double pixel) {
        return pixel >= Math.min(start, end) - 0.01 && pixel <= Math.max(start, end) + 0.01;
    }

    double least() {
        return Math.min(from, to);
    }

    double most() {
        return Math.max(from, to);
    }

    double span() {
        return most() - least();
    }

    double pixels() {
        return Math.abs(end - start);
    }
}
