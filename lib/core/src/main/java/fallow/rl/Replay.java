package fallow.rl;

import fallow.input.Require;
import java.util.random.RandomGenerator;

/** The latest transitions, in order, so that both single ones and sequences can be drawn. */
public final class Replay {
    /** The action of a slot that a recurrent learner lives through but has nothing to learn from. */
    public static final int NO_ACTION = -1;

    private static final int MAX_ARRAY_LENGTH = 2_000_000_000;

    final int words;
    final int rewardsPerEntry;
    /** For each entry: the observation before, the one after, and the action beside its reward. One cache line. */
    final long[] entries;

    private final int entryLength;
    private final float[] allRewards;
    private final int capacity;
    private int size;
    private int next;

    /** {@code rewardsPerEntry} is 1, or the number of actions where each action's reward is known. */
    public Replay(long capacity, int features, int rewardsPerEntry) {
        this.rewardsPerEntry = rewardsPerEntry;
        words = Bits.words(features);
        entryLength = 2 * words + 1;
        int most = MAX_ARRAY_LENGTH / Math.max(entryLength, rewardsPerEntry);
        this.capacity = (int) Require.between("the replay memory, in transitions,", (double) capacity, 1, most);
        entries = new long[this.capacity * entryLength];
        allRewards = new float[rewardsPerEntry == 1 ? 0 : this.capacity * rewardsPerEntry];
    }

    /** The memory that a replay of this shape takes. */
    public static long bytes(int capacity, int features, int rewardsPerEntry) {
        long allRewards = rewardsPerEntry == 1 ? 0 : rewardsPerEntry;
        return capacity * ((2L * Bits.words(features) + 1) * Long.BYTES + allRewards * Float.BYTES);
    }

    public int size() {
        return size;
    }

    public void add(long[] before, int action, float reward, long[] after) {
        int at = next * entryLength;
        for (int word = 0; word < words; word++) {
            entries[at + word] = before[word];
            entries[at + words + word] = after[word];
        }
        entries[at + 2 * words] = ((long) action << 32) | Integer.toUnsignedLong(Float.floatToRawIntBits(reward));
        next = next + 1 == capacity ? 0 : next + 1;
        size = Math.min(capacity, size + 1);
    }

    /** A transition with the reward that each action would have earned. */
    public void add(long[] before, float[] rewards, long[] after) {
        System.arraycopy(rewards, 0, allRewards, next * rewardsPerEntry, rewardsPerEntry);
        add(before, 0, 0, after);
    }

    /**
     * Fills {@code picks[step·batch + item]} with the entries of uniformly drawn sequences. Each starts a multiple of
     * {@code spacing} entries after the oldest.
     */
    void draw(int[] picks, int steps, int spacing, RandomGenerator random) {
        int batch = picks.length / steps;
        int oldest = size < capacity ? 0 : next;
        long starts = ((long) size - steps) / spacing + 1;
        for (int item = 0; item < batch; item++) {
            int entry = oldest + spacing * (int) (((random.nextLong() >>> 32) * starts) >>> 32);
            for (int step = 0; step < steps; step++, entry++) {
                picks[step * batch + item] = entry < capacity ? entry : entry - capacity;
            }
        }
    }

    int beforeAt(int entry) {
        return entry * entryLength;
    }

    int afterAt(int entry) {
        return entry * entryLength + words;
    }

    int action(int entry) {
        return (int) (entries[entry * entryLength + 2 * words] >> 32);
    }

    float reward(int entry) {
        return Float.intBitsToFloat((int) entries[entry * entryLength + 2 * words]);
    }

    float reward(int entry, int action) {
        return allRewards[entry * rewardsPerEntry + action];
    }
}
