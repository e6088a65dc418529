package fallow.sharing.simulation;

import fallow.sharing.BandSize;
import fallow.sharing.Sensing;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** What a user's receiver made of the channels in one slot. */
public final class Sensed {
    public static final int IDLE = 0;
    public static final int BUSY = 1;
    public static final int UNSENSED = 2;
    public static final int STATES = 3;

    public final int channels;
    /** One bit for each channel. */
    private final long[] busy;

    private final long[] idle;
    private final boolean partial;
    private int idleCount;

    public Sensed(int channels, boolean partial) {
        this.channels = channels;
        this.partial = partial;
        busy = new long[(channels + Long.SIZE - 1) / Long.SIZE];
        idle = new long[busy.length];
    }

    /** Every channel, without error. */
    public void setAll(boolean[] occupied) {
        idleCount = 0;
        for (int word = 0; word < idle.length; word++) {
            int span = Math.min(Long.SIZE, channels - word * Long.SIZE);
            long bits = 0;
            for (int bit = span - 1; bit >= 0; bit--) {
                bits = 2 * bits + (occupied[word * Long.SIZE + bit] ? 1 : 0);
            }
            busy[word] = bits;
            idle[word] = ~bits & (-1L >>> (Long.SIZE - span));
            idleCount += Long.bitCount(idle[word]);
        }
    }

    /** The channels whose turn it is, with errors. */
    void set(boolean[] occupied, int slot, Sensing sensing, RandomGenerator random) {
        clear();
        int count = partial ? sensing.channelsPerSlot().orElseThrow() : channels;
        int channel = (slot % channels) * count % channels;
        for (int left = count; left > 0; left--, channel = channel + 1 == channels ? 0 : channel + 1) {
            add(channel, occupied[channel], sensing, random.nextDouble());
        }
    }

    /** One channel or {@link Air#NONE}, with errors. */
    void setOne(boolean[] occupied, int channel, Sensing sensing, RandomGenerator random) {
        clear();
        // Drawn in every slot, so that all methods meet the same errors.
        double draw = random.nextDouble();
        if (channel != Air.NONE) {
            add(channel, occupied[channel], sensing, draw);
        }
    }

    private void clear() {
        Arrays.fill(busy, 0);
        Arrays.fill(idle, 0);
        idleCount = 0;
    }

    private void add(int channel, boolean occupied, Sensing sensing, double draw) {
        boolean wrong = draw < (occupied ? sensing.miss() : sensing.falseAlarm());
        if (occupied != wrong) {
            busy[channel >>> 6] |= 1L << channel;
        } else {
            idle[channel >>> 6] |= 1L << channel;
            idleCount++;
        }
    }

    public int state(int channel) {
        int taken = (int) (busy[channel >>> 6] >>> channel) & 1;
        int free = (int) (idle[channel >>> 6] >>> channel) & 1;
        return UNSENSED - 2 * free - taken;
    }

    /** The channel that comes {@code rank}th, from 0, among those sensed idle. */
    public int idleChannel(int rank) {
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

    public int idleCount() {
        return idleCount;
    }

    /** See {@link BandSize#features}. */
    void write(float[] features) {
        for (int channel = 0; channel < channels; channel++) {
            features[channel] = (int) (busy[channel >>> 6] >>> channel) & 1;
        }
        for (int channel = 0; partial && channel < channels; channel++) {
            features[channels + channel] = (int) (idle[channel >>> 6] >>> channel) & 1;
        }
    }

    /** One character a channel: {@code .} idle, {@code #} busy, {@code ?} not sensed. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (int channel = 0; channel < channels; channel++) {
            text.append(".#?".charAt(state(channel)));
        }
        return text.toString();
    }
}
