package fallow.plot.still;

import fallow.plot.ChartModel.Axis;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** Gathers what an axis must show, and chooses its range. */
final class Extent {
    private static final double PADDING = 0.05;
    private static final double DAY_MILLIS = 86_400_000;

    private final Axis axis;
    private final DoubleSummaryStatistics padded = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics tight = new DoubleSummaryStatistics();
    private boolean headroom;
    private boolean standsOnZero;

    Extent(Axis axis) {
        this.axis = axis;
        if (!axis.categories().isEmpty()) {
            reach(-0.5, axis.categories().size() - 0.5);
        }
    }

    /** Keeps values in view, with room round them. */
    void surround(double... values) {
        add(padded, values);
    }

    /** Keeps values in view, if only at the very edge. */
    void reach(double... values) {
        add(tight, values);
    }

    /** For bars, which stand on the axis: no room is left beyond zero unless a value is there. */
    void standOnZero() {
        standsOnZero = !axis.log();
    }

    /** Leaves more room past the greatest value, for a label. */
    void addHeadroom() {
        headroom = true;
    }

    /** Its pixels are yet to be set. */
    Ruler ruler() {
        double[] given = axis.range();
        if (given.length == 2) {
            return new Ruler(axis, Ruler.position(axis, given[0]), Ruler.position(axis, given[1]), 0, 1);
        }
        double least = Math.min(padded.getMin(), tight.getMin());
        double most = Math.max(padded.getMax(), tight.getMax());
        if (!(most - least > 1e-12 * Math.abs(most))) {
            double middle = Double.isFinite(least) ? least : 0;
            double slack = axis.time() ? DAY_MILLIS : middle == 0 || axis.log() ? 1 : Math.abs(middle) / 10;
            least = middle - slack;
            most = middle + slack;
        } else if (padded.getCount() > 0) {
            double room = PADDING * (most - least);
            least = standsOnZero && least == 0 ? 0 : Math.min(least, padded.getMin() - room);
            most = standsOnZero && most == 0 ? 0 : Math.max(most, padded.getMax() + (headroom ? 2.5 : 1) * room);
        }
        return axis.reversed() ? new Ruler(axis, most, least, 0, 1) : new Ruler(axis, least, most, 0, 1);
    }

    private void add(DoubleSummaryStatistics range, double[] values) {
        Arrays.stream(values)
                .map(value -> Ruler.position(axis, value))
                .filter(Double::isFinite)
                .forEach(range);
    }
}
