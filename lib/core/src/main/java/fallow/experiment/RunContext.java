package fallow.experiment;

import java.util.SplittableRandom;

/** What one run is given: its seed, its length and a place to report progress. */
public record RunContext(long seed, Budget budget, Progress progress) {
    /** A run of standard length outside any experiment. */
    public static RunContext of(long seed) {
        return new RunContext(seed, Budget.standard(), Progress.NONE);
    }

    /** The same run, whose progress fills only the stretch {@code from} to {@code to} of its bar. */
    public RunContext part(double from, double to) {
        return new RunContext(seed, budget, done -> progress.show(from + done * (to - from)));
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
