package fallow.learn.value;

import fallow.input.Require;
import fallow.nn.Matrix;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The latest transitions, in order, so that both single ones and sequences can be drawn. While all features have been
 * 0 or 1, each takes one bit.
 */
public final class Replay {
    private static final int MAX_ARRAY_LENGTH = 2_000_000_000;

    private final int capacity;
    private final int features;
    private final int rewardsPerEntry;
    private final int words;
    private final int entryLength;

    /** For each entry: the bits before, the bits after, and the action beside its reward. Often one cache line. */
    private final long[] entries;

    private final float[] allRewards;

    /** For each entry the features before and after, in place of the bits, once any has been neither 0 nor 1. */
    private float @Nullable [] reals;

    private int size;
    private int next;

    public Replay(int capacity, int features) {
        this(capacity, features, 1);
    }

    /** {@code rewardsPerEntry} is 1, or the number of actions where each action's reward is known. */
    Replay(int capacity, int features, int rewardsPerEntry) {
        this.features = features;
        this.rewardsPerEntry = rewardsPerEntry;
        words = words(features);
        entryLength = 2 * words + 1;
        this.capacity = checkedCapacity(capacity, Math.max(entryLength, rewardsPerEntry));
        entries = new long[capacity * entryLength];
        allRewards = new float[rewardsPerEntry == 1 ? 0 : capacity * rewardsPerEntry];
    }

    /** The memory that a replay of bits takes. */
    static double bytes(int capacity, int features, int rewardsPerEntry) {
        double allRewards = rewardsPerEntry == 1 ? 0 : rewardsPerEntry;
        return capacity * ((2.0 * words(features) + 1) * Long.BYTES + allRewards * Float.BYTES);
    }

    public int size() {
        return size;
    }

    /** Keeps a copy of a transition, in place of the oldest once it is full. */
    public void add(float[] before, int action, double reward, float[] after) {
        keep(before, Moment.BEFORE);
        keep(after, Moment.AFTER);
        entries[next * entryLength + 2 * words] =
                ((long) action << 32) | Integer.toUnsignedLong(Float.floatToRawIntBits((float) reward));
        next = next + 1 == capacity ? 0 : next + 1;
        size = Math.min(capacity, size + 1);
    }

    /** A transition with the reward that each action would have earned. */
    void add(float[] before, float[] rewards, float[] after) {
        System.arraycopy(rewards, 0, allRewards, next * rewardsPerEntry, allRewards.length == 0 ? 0 : rewardsPerEntry);
        add(before, 0, rewards[0], after);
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

    /** The actions whose reward an entry has are from this to below {@link #endAction}: one, none or all. */
    int firstAction(int entry) {
        return Math.max(0, action(entry));
    }

    int endAction(int entry) {
        return action(entry) + rewardsPerEntry;
    }

    boolean hasAction(int entry) {
        return action(entry) >= 0;
    }

    float reward(int entry, int action) {
        return rewardsPerEntry == 1
                ? Float.intBitsToFloat((int) entries[entry * entryLength + 2 * words])
                : allRewards[entry * rewardsPerEntry + action];
    }

    /** Makes an observation a row of a matrix. */
    void write(int entry, Moment moment, Matrix into, int row) {
        if (reals == null) {
            into.setBits(row, entries, bitsAt(entry, moment));
        } else {
            into.setRow(row, reals, realsAt(entry, moment));
        }
    }

    /** Whether each observation fits in one {@link #key}. */
    boolean hasKeys() {
        return words == 1 && reals == null;
    }

    long key(int entry, Moment moment) {
        return entries[bitsAt(entry, moment)];
    }

    /** A hash of a key, whose high bits are the good ones. */
    static long scrambled(long key) {
        return key * 0x9E3779B97F4A7C15L;
    }

    private int action(int entry) {
        return (int) (entries[entry * entryLength + 2 * words] >> 32);
    }

    private void keep(float[] observation, Moment moment) {
        if (observation.length != features) {
            throw Require.refusal("the length of an observation", observation.length, features + ", as in this memory");
        }
        if (reals == null && !Bits.pack(observation, entries, bitsAt(next, moment))) {
            reals = unpacked();
        }
        if (reals != null) {
            System.arraycopy(observation, 0, reals, realsAt(next, moment), features);
        }
    }

    private float[] unpacked() {
        var all = new float[checkedCapacity(capacity, 2 * features) * 2 * features];
        for (int entry = 0; entry < capacity; entry++) {
            for (Moment moment : Moment.values()) {
                for (int feature = 0; feature < features; feature++) {
                    long word = entries[bitsAt(entry, moment) + feature / Long.SIZE];
                    all[realsAt(entry, moment) + feature] = (int) (word >>> feature) & 1;
                }
            }
        }
        return all;
    }

    private int bitsAt(int entry, Moment moment) {
        return entry * entryLength + (moment == Moment.AFTER ? words : 0);
    }

    private int realsAt(int entry, Moment moment) {
        return (2 * entry + (moment == Moment.AFTER ? 1 : 0)) * features;
    }

    private static int words(int features) {
        return (features + Long.SIZE - 1) / Long.SIZE;
    }

    private static int checkedCapacity(int capacity, int lengthPerEntry) {
        return Require.between("the replay memory, in transitions,", capacity, 1, MAX_ARRAY_LENGTH / lengthPerEntry);
    }
}
