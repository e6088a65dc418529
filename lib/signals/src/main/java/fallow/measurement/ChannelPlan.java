package fallow.measurement;

import fallow.input.Require;
import fallow.measurement.file.Words;
import fallow.measurement.occupancy.Hop;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The channels into which a recording is divided. They may overlap, or leave gaps. */
public record ChannelPlan(List<Channel> channels) {
    /** From {@code lowHz} up to, but without, {@code highHz}. */
    public record Channel(double lowHz, double highHz) {
        public Channel {
            Require.between("lowHz", lowHz, -2 * Hop.MAX_HZ, 2 * Hop.MAX_HZ);
            Require.positive("a channel's width in Hz", highHz - lowHz, 4 * Hop.MAX_HZ);
        }

        public double centreHz() {
            return (lowHz + highHz) / 2;
        }

        @Override
        public String toString() {
            return Words.frequency(centreHz());
        }
    }

    public ChannelPlan {
        channels = Require.entries("channels", channels, Occupancy.MAX_CHANNELS);
    }

    /** So many channels of one width, side by side. */
    public static ChannelPlan even(double lowHz, double highHz, int channels) {
        double widthHz = (highHz - lowHz) / Require.between("channels", channels, 1, Occupancy.MAX_CHANNELS);
        return new ChannelPlan(IntStream.range(0, channels)
                .mapToObj(channel -> new Channel(lowHz + channel * widthHz, lowHz + (channel + 1) * widthHz))
                .toList());
    }

    /** Channels of one width at these centres: {@code centred(20e6, 2412e6, 2437e6, 2462e6)}. */
    public static ChannelPlan centred(double widthHz, double... centresHz) {
        return new ChannelPlan(DoubleStream.of(centresHz)
                .mapToObj(centreHz -> new Channel(centreHz - widthHz / 2, centreHz + widthHz / 2))
                .toList());
    }

    public List<String> names() {
        return channels.stream().map(Channel::toString).toList();
    }

    @Override
    public String toString() {
        return channels.size() + " channels, centred from " + channels.get(0) + " to "
                + channels.get(channels.size() - 1);
    }
}
