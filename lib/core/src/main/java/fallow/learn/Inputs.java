package fallow.learn;

import fallow.env.LocalView;
import fallow.env.Spaces;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * A part of any learner: turns what one user sees, slot by slot, into the numbers that its function is shown. See
 * {@link Strategy#withInputs}.
 */
public interface Inputs {
    int size();

    /**
     * Writes the inputs for the coming slot. It is called once after every slot.
     *
     * @param into holds those of the slot before, or zeros as an episode starts
     */
    void advance(LocalView seen, float[] into);

    /** Writes the inputs of an episode's first slot, which has no past. */
    default void start(LocalView first, float[] into) {
        Arrays.fill(into, 0, size(), 0);
        advance(first, into);
    }

    /** Makes fresh inputs for each user of each run. */
    @FunctionalInterface
    interface Design extends Serializable {
        Inputs create(Spaces spaces);
    }

    /** So many numbers, which a function writes as {@link #advance} does. */
    static Inputs of(int size, BiConsumer<LocalView, float[]> writer) {
        return new Inputs() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public void advance(LocalView seen, float[] into) {
                writer.accept(seen, into);
            }
        };
    }
}
