package fallow.experiment;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** What one run is given: its seed, its length and a place to report progress. */
public record RunContext(long seed, Budget budget, Progress progress, SharedWork shared) {
    /** A run that shares no work with others. */
    public RunContext(long seed, Budget budget, Progress progress) {
        this(seed, budget, progress, new SharedWork());
    }

    /** A run of standard length outside any experiment. */
    public static RunContext of(long seed) {
        return new RunContext(seed, Budget.standard(), Progress.NONE);
    }

    /** The same run, whose progress fills only the stretch {@code from} to {@code to} of its bar. */
    public RunContext part(double from, double to) {
        return new RunContext(seed, budget, done -> progress.show(from + done * (to - from)), shared);
    }

    /**
     * The result of some work, which is done once for all of an experiment's runs of this seed and length. Nobody may
     * change that result.
     *
     * @param causes all else that decides the result, as values that are equal only where the work is the same
     */
    public <T> T once(List<?> causes, Supplier<T> work) {
        return shared.once(List.of(causes, seed, budget), work);
    }

    public SplittableRandom random(String purpose) {
        return random(purpose, 0);
    }

    /** A stream that depends on the seed, the purpose and the index (a user, say), and never on the order of calls. */
    public SplittableRandom random(String purpose, long index) {
        long key = mix(seed);
        for (int i = 0; i < purpose.length(); i++) {
            key = mix(key ^ purpose.charAt(i));
        }
        return new SplittableRandom(mix(mix(key) ^ index));
    }

    private static long mix(long key) {
        return new SplittableRandom(key).nextLong();
    }
}
