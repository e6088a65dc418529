package fallow.python;

import fallow.input.BadInputException;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * All that Python has done to one {@link Copy} since its seed. A run depends on nothing else, so playing this again
 * rebuilds it, in any process, with all that the other users have learnt.
 */
final class Journal {
    /** Stands among the actions for the start of an episode. */
    static final int NEXT_EPISODE = -1;

    /** Of all copies together. It keeps a long training from filling the memory. */
    static final int MAX_ACTIONS = 20_000_000;

    final long seed;
    private final int capacity;
    private final IntArrayList actions = new IntArrayList();
    private final DoubleArrayList amounts = new DoubleArrayList();
    private boolean overflowed;

    Journal(long seed, int capacity) {
        this.seed = seed;
        this.capacity = capacity;
    }

    /** Notes the actions that stand in these rows. */
    void addSlot(Exchange exchange, int firstRow, int rows) {
        for (int row = firstRow; row < firstRow + rows && hasRoom(); row++) {
            actions.add(exchange.action(row));
            if (exchange.spaces.amount().isPresent()) {
                amounts.add(exchange.amount(row));
            }
        }
    }

    void addNextEpisode() {
        if (hasRoom()) {
            actions.add(NEXT_EPISODE);
        }
    }

    int[] actions() {
        if (overflowed) {
            throw new BadInputException("an environment cannot be copied or pickled after more than " + MAX_ACTIONS
                    + " actions since its seed; call reset() with a seed first");
        }
        return actions.toIntArray();
    }

    double[] amounts() {
        return amounts.toDoubleArray();
    }

    private boolean hasRoom() {
        overflowed |= actions.size() == capacity;
        return !overflowed;
    }
}
