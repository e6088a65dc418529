package fallow.experiment;

import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Work that several runs of one experiment need, such as an optimum or a training. The first to ask does it. */
final class SharedWork {
    private record Done(Object result, long nanos) {}

    /** Each has its own lock, so that slow work holds up only the runs that need it. */
    private static final class Piece {
        /** Soft, since a long sweep's trained agents may not all fit in memory. */
        private SoftReference<Done> kept = new SoftReference<>(null);

        synchronized Done done(Supplier<?> work) {
            Done done = kept.get();
            if (done == null) {
                long startNanos = System.nanoTime();
                done = new Done(work.get(), System.nanoTime() - startNanos);
                kept = new SoftReference<>(done);
            }
            return done;
        }
    }

    private final Map<Object, Piece> pieces;
    private long savedNanos;

    SharedWork() {
        this(new ConcurrentHashMap<>());
    }

    private SharedWork(Map<Object, Piece> pieces) {
        this.pieces = pieces;
    }

    /** The same work, with one run's own count of {@link #savedNanos}. */
    SharedWork forOneRun() {
        return new SharedWork(pieces);
    }

    @SuppressWarnings("unchecked") // equal keys stand for the same work
    <T> T once(Object key, Supplier<T> work) {
        long startNanos = System.nanoTime();
        Done done = pieces.computeIfAbsent(key, unseen -> new Piece()).done(work);
        savedNanos += done.nanos - (System.nanoTime() - startNanos);
        return (T) done.result;
    }

    /** How much longer this run would have taken alone. */
    long savedNanos() {
        return savedNanos;
    }
}
