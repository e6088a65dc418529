package fallow.sharing.simulation;

import java.util.Arrays;

/** Some of a band's channels, one bit each. Unlike a BitSet it never grows, and so it checks nothing. */
public final class ChannelSet {
    private final long[] words;

    public ChannelSet(int channels) {
        words = new long[(channels + Long.SIZE - 1) / Long.SIZE];
    }

    static ChannelSet all(int channels) {
        var all = new ChannelSet(channels);
        for (int channel = 0; channel < channels; channel++) {
            all.set(channel, true);
        }
        return all;
    }

    /** 1 for a member, and else 0. */
    int bit(int channel) {
        return (int) (words[channel >>> 6] >>> channel) & 1;
    }

    void set(int channel, boolean member) {
        words[channel >>> 6] = (words[channel >>> 6] & ~(1L << channel)) | (member ? 1L : 0L) << channel;
    }

    void setAll(boolean[] members) {
        for (int word = 0; word < words.length; word++) {
            long bits = 0;
            for (int channel = Math.min(members.length, (word + 1) * Long.SIZE) - 1;
                    channel >= word * Long.SIZE;
                    channel--) {
                bits = 2 * bits + (members[channel] ? 1 : 0);
            }
            words[word] = bits;
        }
    }

    /** Becomes the members of the first set that are in the second too. */
    public void setToBoth(ChannelSet first, ChannelSet second) {
        for (int word = 0; word < words.length; word++) {
            words[word] = first.words[word] & second.words[word];
        }
    }

    /** Becomes the members of the first set that are not in the second. */
    void setToRest(ChannelSet first, ChannelSet second) {
        for (int word = 0; word < words.length; word++) {
            words[word] = first.words[word] & ~second.words[word];
        }
    }

    void clear() {
        Arrays.fill(words, 0);
    }

    public int count() {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    /** The member that comes {@code rank}th, from 0. */
    public int member(int rank) {
        int word = 0;
        int left = rank;
        while (left >= Long.bitCount(words[word])) {
            left -= Long.bitCount(words[word++]);
        }
        long rest = words[word];
        for (; left > 0; left--) {
            rest &= rest - 1;
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(rest);
    }

    /** The first member above this channel, or −1. The first of all is that above −1. */
    public int after(int channel) {
        long above = -1L << (channel + 1);
        for (int word = (channel + 1) >>> 6; word < words.length; word++, above = -1L) {
            if ((words[word] & above) != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(words[word] & above);
            }
        }
        return -1;
    }
}
