package fallow.measurement;

import fallow.input.BadInputException;
import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Levels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** What one reading keeps of a recording, in bounded memory: counts, a waterfall and every so-manyth slot. */
final class Survey implements Consumer<float[]> {
    static final int KEPT_LEVELS = 1 << 23;
    private static final int KEPT_SLOTS = 1 << 18;

    private final Waterfall waterfall;
    private final int room;
    private final List<float[]> kept = new ArrayList<>();
    private int stride = 1;
    private int slots;
    private long missing;
    private float maxDb = Float.NEGATIVE_INFINITY;

    Survey(Grid grid) {
        this.waterfall = new Waterfall(grid, 0);
        this.room = Math.max(2, Math.min(KEPT_SLOTS, KEPT_LEVELS / grid.size() / 2 * 2));
    }

    @Override
    public void accept(float[] levelsDb) {
        if (slots == Occupancy.MAX_CELLS) {
            throw new BadInputException("it has more than the limit of " + Occupancy.MAX_CELLS + " slots");
        }
        if (slots % stride == 0) {
            keep(levelsDb);
        }
        slots++;
        waterfall.add(levelsDb);
        float max = maxDb;
        for (float level : levelsDb) {
            missing += Levels.missing(level);
            if (level > max) {
                max = level;
            }
        }
        maxDb = max;
    }

    Waterfall waterfall() {
        return waterfall;
    }

    List<float[]> kept() {
        return kept;
    }

    boolean keptAll() {
        return stride == 1;
    }

    /** Whether a slot that is read again is, as far as is known, what it was. */
    boolean matches(int slot, float[] levelsDb) {
        return slot % stride != 0 || Arrays.equals(kept.get(slot / stride), levelsDb);
    }

    int slots() {
        return slots;
    }

    long missing() {
        return missing;
    }

    /** The decimal that the file has, not the float nearest to it. */
    double maxDb() {
        return Float.isInfinite(maxDb) ? Double.NaN : Double.parseDouble(Float.toString(maxDb));
    }

    private void keep(float[] levelsDb) {
        if (kept.size() == room) {
            for (int i = 0; i < room / 2; i++) {
                kept.set(i, kept.get(2 * i));
            }
            kept.subList(room / 2, room).clear();
            stride *= 2;
        }
        kept.add(levelsDb.clone());
    }
}
