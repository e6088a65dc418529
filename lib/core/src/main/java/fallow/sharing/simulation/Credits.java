package fallow.sharing.simulation;

import fallow.env.CreditView;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * The accounts that hold a band's {@code ownerLimit}, one for each channel. A credit starts at 1. Each busy slot earns
 * the limit, each slot with a hit costs 1, and a channel is open while its credit is at least 1. So on every channel,
 * hits ≤ 1 + limit × busy slots.
 */
final class Credits {
    /** Earnings are posted so late that they tell nothing of a channel that a user did not sense. */
    private static final int DELAY_SLOTS = 50;

    /** Credit is counted in whole units of 10⁻¹⁵, so that ten earnings of 0.1 are exactly 1. */
    private static final long ONE = 1_000_000_000_000_000L;

    private final long earning;
    private final long[] credits;

    /** A ring of the last slots' busy owners, whose earnings are not yet posted. */
    private final boolean[][] pending;

    private int oldest;

    Credits(int channels, double limit) {
        earning = BigDecimal.valueOf(limit).multiply(BigDecimal.valueOf(ONE)).longValue();
        credits = new long[channels];
        pending = new boolean[DELAY_SLOTS][channels];
        restart();
    }

    /** Opens new accounts, into which nothing earned so far is paid. */
    void restart() {
        Arrays.fill(credits, ONE);
        for (boolean[] slot : pending) {
            Arrays.fill(slot, false);
        }
    }

    /** Books the slot that the air has just played out. */
    void book(Air air) {
        for (int user = 0; user < air.channelOf.length; user++) {
            if (air.countsAsHit(user)) {
                credits[air.channelOf[user]] -= ONE;
            }
        }
        boolean[] due = pending[oldest];
        for (int channel = 0; channel < credits.length; channel++) {
            credits[channel] =
                    Math.min(CreditView.MOST_CREDIT * ONE, credits[channel] + (due[channel] ? 1 : 0) * earning);
        }
        System.arraycopy(air.ownerOn, 0, due, 0, due.length);
        oldest = oldest + 1 == DELAY_SLOTS ? 0 : oldest + 1;
    }

    boolean open(int channel) {
        return credits[channel] >= ONE;
    }

    double of(int channel) {
        return (double) credits[channel] / ONE;
    }
}
