package fallow.sharing.simulation;

import fallow.sharing.MarkovChannel;
import fallow.sharing.PrimaryUsers;
import java.util.List;
import java.util.random.RandomGenerator;

/** Steps every channel's chain. This is most of a baseline's work, so it compares integers and does not branch. */
public final class MarkovChains implements PrimaryUsers {
    private static final double DRAWS = 0x1p32;

    /** For each channel, the 32-bit draws below which it is idle: after an idle slot, and after a busy one. */
    private final long[] idleBelow;

    private final long[] idleAtFirstBelow;
    private final double coupling;

    public MarkovChains(List<MarkovChannel> channels, double coupling) {
        this.coupling = coupling;
        idleBelow = new long[2 * channels.size()];
        idleAtFirstBelow = new long[idleBelow.length];
        for (int i = 0; i < idleBelow.length; i++) {
            idleBelow[i] = Math.round(DRAWS * channels.get(i / 2).idleAfter(i % 2 == 1));
            idleAtFirstBelow[i] = Math.round(DRAWS * channels.get(i / 2).idleShare());
        }
    }

    @Override
    public void advance(int slot, boolean[] busy, RandomGenerator random) {
        long[] below = slot == 0 ? idleAtFirstBelow : idleBelow;
        boolean together = coupling > 0 && random.nextDouble() < coupling;
        long common = together ? (random.nextLong() >>> 32) * 0x100000001L : 0;
        for (int channel = 0; channel < busy.length; channel += 2) {
            long draws = together ? common : random.nextLong();
            move(busy, channel, draws >>> 32, below);
            if (channel + 1 < busy.length) {
                move(busy, channel + 1, draws & 0xFFFFFFFFL, below);
            }
        }
    }

    private static void move(boolean[] busy, int channel, long draw, long[] below) {
        // The JIT turns a test against zero into arithmetic, where it would branch on draw >= limit.
        busy[channel] = (int) ((below[2 * channel + (busy[channel] ? 1 : 0)] - 1 - draw) >>> 63) != 0;
    }
}
