package fallow.access;

import fallow.rl.Bits;

/**
 * DQSA's 2K + 2 inputs: the last action, one-hot and empty in the first slot; the K capacities; the acknowledgement.
 * A capacity never changes, so it enters as 1 and the first layer's weights carry its size.
 */
final class Observations {
    private final long[] first;
    private final long[][] unacknowledged;
    private final long[][] acknowledged;

    Observations(int channels) {
        first = Bits.none(features(channels));
        for (int channel = 1; channel <= channels; channel++) {
            Bits.set(first, channels + channel);
        }
        unacknowledged = new long[channels + 1][];
        acknowledged = new long[channels + 1][];
        for (int action = 0; action <= channels; action++) {
            unacknowledged[action] = first.clone();
            Bits.set(unacknowledged[action], action);
            acknowledged[action] = unacknowledged[action].clone();
            Bits.set(acknowledged[action], 2 * channels + 1);
        }
    }

    static int features(int channels) {
        return 2 * channels + 2;
    }

    /** What the user sees as it chooses for a slot. The array is shared, and must not be changed. */
    long[] before(AccessEpisode episode, int slot, int user) {
        if (slot == 0) {
            return first;
        }
        return (episode.acknowledged(slot - 1, user) ? acknowledged : unacknowledged)[episode.action(slot - 1, user)];
    }
}
