package fallow.experiment;

import java.util.concurrent.CancellationException;

/** Lengthy work reports here, which is also where an interrupt stops it. */
@FunctionalInterface
public interface Progress extends AutoCloseable {
    Progress NONE = share -> {};

    /** Shows that a share of the work, from 0 to 1, is done. It must be cheap to call often. */
    void show(double share);

    /** Shows progress, or throws {@link CancellationException} if this thread has been interrupted. */
    default void report(double share) {
        stopIfInterrupted();
        show(share);
    }

    /** For lengthy work that has no share to show. */
    static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    /** Takes the bar away. */
    @Override
    default void close() {}
}
