package fallow.sharing.simulation;

import fallow.env.CreditView;
import fallow.sharing.BandSize;
import fallow.sharing.Sensing;
import java.util.random.RandomGenerator;

/** What a user's receiver made of the channels in one slot. */
public final class Sensed {
    public static final int IDLE = CreditView.IDLE;
    public static final int BUSY = CreditView.BUSY;
    public static final int UNSENSED = CreditView.UNSENSED;
    public static final int STATES = 3;

    public final int channels;
    public final ChannelSet idle;
    private final ChannelSet busy;
    private final ChannelSet all;
    private final boolean partial;

    public Sensed(int channels, boolean partial) {
        this.channels = channels;
        this.partial = partial;
        idle = new ChannelSet(channels);
        busy = new ChannelSet(channels);
        all = ChannelSet.all(channels);
    }

    /** Every channel, without error. */
    public void setAll(boolean[] occupied) {
        busy.setAll(occupied);
        idle.setToRest(all, busy);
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
        busy.clear();
        idle.clear();
    }

    private void add(int channel, boolean occupied, Sensing sensing, double draw) {
        boolean wrong = draw < (occupied ? sensing.miss() : sensing.falseAlarm());
        (occupied != wrong ? busy : idle).set(channel, true);
    }

    public int state(int channel) {
        return UNSENSED - 2 * idle.bit(channel) - busy.bit(channel);
    }

    /** See {@link BandSize#features}. */
    void write(float[] features) {
        for (int channel = 0; channel < channels; channel++) {
            features[channel] = busy.bit(channel);
        }
        for (int channel = 0; partial && channel < channels; channel++) {
            features[channels + channel] = idle.bit(channel);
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
