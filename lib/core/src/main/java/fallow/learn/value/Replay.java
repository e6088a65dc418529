package fallow.learn.value;

import fallow.env.LocalView;
import fallow.input.Require;
import fallow.learn.Masks;
import fallow.nn.Matrix;
import java.util.Arrays;
import java.util.BitSet;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The latest transitions, in order, so that both single ones and sequences can be drawn. While all features have been
 * 0 or 1, each takes one bit.
 */
public final class Replay {
    private static final int MAX_ARRAY_LENGTH = 2_000_000_000;
    private static final int FLOATS_PER_CACHE_LINE = 16;

    private final int capacity;
    private final int features;
    private final int rewardsPerEntry;
    private final int moments;
    private final int words;
    private final int entryLength;

    /** For each entry: the bits before, the bits after, and the action beside its reward. Often one cache line. */
    private final long[] entries;

    private final float[] allRewards;

    /** By entry, the mask after it, and whether its episode finished. */
    private final Masks masks;

    private final BitSet finished = new BitSet();

    /** For each entry the features before and after, in place of the bits, once any has been neither 0 nor 1. */
    private float @Nullable [] reals;

    /** Only so that the compiler keeps the loads of {@link #fetch}. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    private int size;
    private int next;

    public Replay(int capacity, int features) {
        this(capacity, features, 0, 1, true);
    }

    /**
     * @param rewardsPerEntry 1, or the number of actions where each action's reward is known
     * @param keepsAfter whether any goal looks at the next state; if none does, real features take half the room
     */
    Replay(int capacity, int features, int actions, int rewardsPerEntry, boolean keepsAfter) {
        moments = keepsAfter ? 2 : 1;
        this.features = features;
        this.rewardsPerEntry = rewardsPerEntry;
        words = words(features);
        entryLength = 2 * words + 1;
        this.capacity = checkedCapacity(capacity, Math.max(entryLength, rewardsPerEntry));
        entries = new long[capacity * entryLength];
        allRewards = new float[rewardsPerEntry == 1 ? 0 : capacity * rewardsPerEntry];
        masks = new Masks(capacity, actions);
    }

    static double bytes(int capacity, int features, boolean reals, int rewardsPerEntry) {
        double floats = (rewardsPerEntry == 1 ? 0 : rewardsPerEntry) + (reals ? 2.0 * features : 0);
        return capacity * ((2.0 * words(features) + 1) * Long.BYTES + floats * Float.BYTES);
    }

    public int size() {
        return size;
    }

    /** Keeps a copy of a transition, in place of the oldest once it is full. */
    public void add(float[] before, int action, double reward, float[] after) {
        keep(before, Moment.BEFORE);
        if (moments == 2) {
            keep(after, Moment.AFTER);
        }
        if (!finished.isEmpty()) {
            finished.clear(next);
        }
        entries[next * entryLength + 2 * words] =
                ((long) action << 32) | Integer.toUnsignedLong(Float.floatToRawIntBits((float) reward));
        next = next + 1 == capacity ? 0 : next + 1;
        size = Math.min(capacity, size + 1);
    }

    /** Says that the newest transition finished its episode, so that its goal is its reward alone. */
    public void finish() {
        finished.set(newest());
    }

    /** Keeps, with the newest transition, which actions were closed after it. */
    void keepMask(LocalView after) {
        masks.keep(newest(), after);
    }

    int newest() {
        return (next == 0 ? capacity : next) - 1;
    }

    boolean finished(int entry) {
        return finished.get(entry);
    }

    boolean hasMasks() {
        return masks.any();
    }

    /** Sets to −∞, in a row of values, those of the actions that were closed after an entry. */
    void close(int entry, Matrix values, int row) {
        masks.fill(entry, values, row, Float.NEGATIVE_INFINITY);
    }

    /** Equal for entries that have the same state and mask after them. */
    long nextKey(int entry) {
        return key(entry, Moment.AFTER) + masks.hash(entry);
    }

    /** A transition with the reward that each action would have earned, or NaN for one that was closed. */
    void add(float[] before, float[] rewards, float[] after) {
        System.arraycopy(rewards, 0, allRewards, next * rewardsPerEntry, allRewards.length == 0 ? 0 : rewardsPerEntry);
        add(before, 0, rewards[0], after);
    }

    /** How many sequences there are, if each step lies {@code stride} entries after the last. */
    int sequences(int steps, int stride) {
        return size - (steps - 1) * stride;
    }

    /**
     * Fills {@code picks[step·batch + item]} with the entries of uniformly drawn sequences. Each starts a multiple of
     * {@code spacing} entries after the oldest.
     */
    void draw(int[] picks, int steps, int stride, int spacing, RandomGenerator random) {
        long starts = (sequences(steps, stride) - 1L) / spacing + 1;
        for (int item = 0, batch = picks.length / steps; item < batch; item++) {
            pick(picks, item, batch, stride, spacing * (int) (((random.nextLong() >>> 32) * starts) >>> 32));
        }
    }

    /** The same by a user's rule. A sequence that would run past the newest entry starts sooner. */
    void draw(int[] picks, int steps, int stride, Sampling sampling, RandomGenerator random) {
        for (int item = 0, batch = picks.length / steps; item < batch; item++) {
            int entry =
                    Require.between("the transition that your sampling drew", sampling.draw(size, random), 0, size - 1);
            int afterOldest = Math.floorMod(entry - oldest(), capacity);
            pick(picks, item, batch, stride, Math.min(afterOldest, sequences(steps, stride) - 1));
        }
    }

    private void pick(int[] picks, int item, int batch, int stride, int afterOldest) {
        for (int at = item, entry = oldest() + afterOldest; at < picks.length; at += batch, entry += stride) {
            picks[at] = entry < capacity ? entry : entry - capacity;
        }
    }

    /**
     * Brings some entries into the cache. Real features take megabytes, and here their loads wait for the memory all at
     * once, where an update would wait for each in turn.
     */
    void fetch(int[] picks) {
        float[] all = reals;
        if (all == null) {
            return;
        }
        int sum = 0;
        for (int entry : picks) {
            int first = realsAt(entry, Moment.BEFORE);
            int last = first + moments * features - 1;
            for (int at = first; at < last; at += FLOATS_PER_CACHE_LINE) {
                sum += Float.floatToRawIntBits(all[at]);
            }
            sum += Float.floatToRawIntBits(all[last]) + action(entry);
            sum += Float.floatToRawIntBits(reward(entry, 0))
                    + Float.floatToRawIntBits(reward(entry, rewardsPerEntry - 1));
        }
        fetched = sum;
    }

    private int oldest() {
        return size < capacity ? 0 : next;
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
        return rewardsPerEntry > 1 ? 0 : (int) (entries[entry * entryLength + 2 * words] >> 32);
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
        var all = new float[checkedCapacity(capacity, moments * features) * moments * features];
        for (int entry = 0; entry < capacity; entry++) {
            for (Moment moment : Arrays.copyOf(Moment.values(), moments)) {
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
        return (moments * entry + (moment == Moment.AFTER ? 1 : 0)) * features;
    }

    private static int words(int features) {
        return (features + Long.SIZE - 1) / Long.SIZE;
    }

    private static int checkedCapacity(int capacity, int lengthPerEntry) {
        return Require.between("the replay memory, in transitions,", capacity, 1, MAX_ARRAY_LENGTH / lengthPerEntry);
    }
}
