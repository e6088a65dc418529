package fallow.sharing.simulation;

import static fallow.env.CreditView.MOST_CREDIT;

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

    /** Credit is counted in whole units of 10⁻¹⁴, so that ten earnings of 0.1 are exactly 1. */
    private static final long ONE = 100_000_000_000_000L;

    private final long earning;
    private final long[] units;

    /** What users are shown, worked out as it changes: who is open, each credit, and that as a share of the most. */
    private final ChannelSet open;

    private final double[] credits;
    private final float[] shares;

    /** A ring of the last slots' busy owners, whose earnings are not yet posted. */
    private final ChannelSet[] pending = new ChannelSet[DELAY_SLOTS];

    private int oldest;

    /** @param open is kept up to date from here on */
    Credits(int channels, double limit, ChannelSet open) {
        this.open = open;
        earning = BigDecimal.valueOf(limit).multiply(BigDecimal.valueOf(ONE)).longValue();
        units = new long[channels];
        credits = new double[channels];
        shares = new float[channels];
        restart();
    }

    /** Opens new accounts, into which nothing earned so far is paid. */
    void restart() {
        Arrays.setAll(pending, slot -> new ChannelSet(units.length));
        for (int channel = 0; channel < units.length; channel++) {
            add(channel, ONE - units[channel]);
        }
    }

    /** Books the slot that the air has just played out. */
    void book(Air air) {
        for (int user = 0; user < air.channelOf.length; user++) {
            if (air.countsAsHit(user)) {
                add(air.channelOf[user], -ONE);
            }
        }
        ChannelSet due = pending[oldest];
        for (int channel = due.after(-1); channel >= 0; channel = due.after(channel)) {
            add(channel, earning);
        }
        due.setAll(air.ownerOn);
        oldest = oldest + 1 == DELAY_SLOTS ? 0 : oldest + 1;
    }

    private void add(int channel, long amount) {
        units[channel] = Math.min(MOST_CREDIT * ONE, units[channel] + amount);
        open.set(channel, units[channel] >= ONE);
        credits[channel] = (double) units[channel] / ONE;
        shares[channel] = (float) (credits[channel] * (1.0 / MOST_CREDIT));
    }

    double of(int channel) {
        return credits[channel];
    }

    void writeShares(float[] into, int first) {
        System.arraycopy(shares, 0, into, first, shares.length);
    }
}
