package fallow.experiment;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** What the library needs from the notebook or terminal around it. A plain program has one with no bar. */
public class Host {
    private static final AtomicReference<Host> CURRENT = new AtomicReference<>(new Host());

    public static Host current() {
        return Objects.requireNonNull(CURRENT.get());
    }

    public static void install(Host host) {
        CURRENT.set(host);
    }

    /** A progress bar, which the caller closes. */
    public Progress progress(String title) {
        return Progress.NONE;
    }

    /** Hears of each finished experiment, so that a page can say what produced it. */
    public void finished(Provenance provenance) {}

    /** Tells the user something that is no error, such as how many runs came from the store. */
    public void note(String message) {
        System.err.println(message);
    }

    /** Whether lengthy work is to be cut short: see {@link Budget#quick}. */
    public boolean quick() {
        return false;
    }
}
