package fallow.measurement.occupancy;

import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/** What one reading keeps of a recording, in bounded memory: counts, and one slot out of each block of slots. */
public final class Survey {
    public static final int KEPT_LEVELS = 1 << 23;
    private static final int KEPT_SLOTS = 1 << 18;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Kept(int slot, float[] levelsDb) {}

    private final int room;
    private final List<Kept> kept = new ArrayList<>();

    /** The arrays of slots that were dropped, since fresh memory costs more than the copy. */
    private final Deque<float[]> spare = new ArrayDeque<>();

    /** The slot is drawn, since every so-manyth could fall in step with periodic traffic. */
    private final SplittableRandom random = new SplittableRandom(1);

    private int blockSlots = 1;
    private int wanted;
    private int slots;
    private long missing;
    private int maxRank = Levels.rank(Float.NaN);

    public Survey(Grid grid) {
        this.room = Math.max(2, Math.min(KEPT_SLOTS, KEPT_LEVELS / grid.size() / 2 * 2));
    }

    public void add(float[] levelsDb) {
        if (slots % blockSlots == 0) {
            if (kept.size() == room) {
                halve();
            }
            wanted = slots + random.nextInt(blockSlots);
        }
        if (slots == wanted) {
            float[] copy = spare.isEmpty() ? new float[levelsDb.length] : spare.pop();
            System.arraycopy(levelsDb, 0, copy, 0, copy.length);
            kept.add(new Kept(slots, copy));
        }
        slots++;
        int max = maxRank;
        int absent = 0;
        for (float level : levelsDb) {
            absent += Levels.missing(level);
            max = Math.max(max, Levels.rank(level));
        }
        maxRank = max;
        missing += absent;
    }

    public List<float[]> kept() {
        return new AbstractList<>() {
            @Override
            public float[] get(int index) {
                return kept.get(index).levelsDb();
            }

            @Override
            public int size() {
                return kept.size();
            }
        };
    }

    /** How many slots each kept one stands for. */
    public int blockSlots() {
        return blockSlots;
    }

    /** The index of the kept slot that stands for a slot. */
    public int keptFor(int slot) {
        return Math.min(slot / blockSlots, kept.size() - 1);
    }

    /** Whether a slot that is read again is, as far as is known, what it was. */
    public boolean matches(int slot, float[] levelsDb) {
        Kept known = kept.get(keptFor(slot));
        return known.slot() != slot || Arrays.equals(known.levelsDb(), levelsDb);
    }

    public int slots() {
        return slots;
    }

    public long missing() {
        return missing;
    }

    /** The decimal that the file has, not the float nearest to it. */
    public double maxDb() {
        return Double.parseDouble(Float.toString(Levels.ofRank(maxRank)));
    }

    private void halve() {
        for (int i = 0; i < room / 2; i++) {
            int chosen = 2 * i + random.nextInt(2);
            spare.push(kept.get(chosen ^ 1).levelsDb());
            kept.set(i, kept.get(chosen));
        }
        kept.subList(room / 2, room).clear();
        blockSlots *= 2;
    }
}
