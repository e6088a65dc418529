package fallow.sharing;

import fallow.rl.Bits;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** What a user's receiver made of the channels in one slot. */
final class Sensed {
    static final int IDLE = 0;
    static final int BUSY = 1;
    static final int UNSENSED = 2;
    static final int STATES = 3;

    final int channels;
    /** See {@link Shape#features}. */
    final long[] features;

    private final long[] idle;
    private final boolean partial;
    int idleCount;

    Sensed(int channels, boolean partial) {
        this.channels = channels;
        this.partial = partial;
        features = Bits.none(partial ? 2 * channels : channels);
        idle = Bits.none(channels);
    }

    /** Every channel, without error. */
    void setAll(boolean[] busy) {
        idleCount = 0;
        for (int word = 0; word < idle.length; word++) {
            int span = Math.min(Long.SIZE, channels - word * Long.SIZE);
            long bits = 0;
            for (int bit = span - 1; bit >= 0; bit--) {
                bits = 2 * bits + (busy[word * Long.SIZE + bit] ? 1 : 0);
            }
            features[word] = bits;
            idle[word] = ~bits & (-1L >>> (Long.SIZE - span));
            idleCount += Long.bitCount(idle[word]);
        }
    }

    /** The channels whose turn it is, with errors. */
    void set(boolean[] busy, int slot, Sensing sensing, RandomGenerator random) {
        Arrays.fill(features, 0);
        Arrays.fill(idle, 0);
        idleCount = 0;
        int count = partial ? sensing.channelsPerSlot().orElseThrow() : channels;
        int channel = (slot % channels) * count % channels;
        for (int left = count; left > 0; left--, channel = channel + 1 == channels ? 0 : channel + 1) {
            boolean wrong = random.nextDouble() < (busy[channel] ? sensing.miss() : sensing.falseAlarm());
            if (busy[channel] != wrong) {
                Bits.set(features, channel);
            } else {
                Bits.set(idle, channel);
                idleCount++;
                if (partial) {
                    Bits.set(features, channels + channel);
                }
            }
        }
    }

    int state(int channel) {
        int busy = (int) (features[channel >>> 6] >>> channel) & 1;
        int free = (int) (idle[channel >>> 6] >>> channel) & 1;
        return UNSENSED - 2 * free - busy;
    }

    /** The channel that comes {@code rank}th, from 0, among those sensed idle. */
    int idleChannel(int rank) {
        int word = 0;
        int left = rank;
        while (left >= Long.bitCount(idle[word])) {
            left -= Long.bitCount(idle[word++]);
        }
        long rest = idle[word];
        for (; left > 0; left--) {
            rest &= rest - 1;
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(rest);
    }
}
