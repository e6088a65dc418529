package fallow.experiment;

import java.util.Locale;
import java.util.function.LongSupplier;

/** The clockwork of a progress bar: it appears once work has lasted a moment, and redraws a few times a second. */
public abstract class TimedProgress implements Progress {
    private static final double QUIET_SECONDS = 0.5;
    private static final double REDRAW_SECONDS = 0.25;

    private final LongSupplier clockNanos;
    private final long startNanos;
    private double nextDrawSeconds = QUIET_SECONDS;
    private boolean visible;

    protected TimedProgress(LongSupplier clockNanos) {
        this.clockNanos = clockNanos;
        startNanos = clockNanos.getAsLong();
    }

    /** Shows the share done beside a text such as {@code 42%, 1 min 05 s left}. */
    protected abstract void draw(double share, String status);

    protected abstract void erase();

    @Override
    public final synchronized void show(double share) {
        double seconds = (clockNanos.getAsLong() - startNanos) / 1e9;
        if (seconds >= nextDrawSeconds) {
            nextDrawSeconds = seconds + REDRAW_SECONDS;
            visible = true;
            double done = Math.max(0, Math.min(1, share));
            draw(
                    done,
                    (int) (100 * done) + "%"
                            + (done > 0 ? ", " + duration(seconds * (1 - done) / done) + " left" : ""));
        }
    }

    @Override
    public final synchronized void close() {
        nextDrawSeconds = Double.POSITIVE_INFINITY;
        if (visible) {
            visible = false;
            erase();
        }
    }

    private static String duration(double seconds) {
        long whole = (long) Math.ceil(seconds);
        if (whole >= 3600) {
            return String.format(Locale.ROOT, "%d h %02d min", whole / 3600, whole / 60 % 60);
        }
        return whole < 60 ? whole + " s" : String.format(Locale.ROOT, "%d min %02d s", whole / 60, whole % 60);
    }
}
