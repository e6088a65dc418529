package fallow.sharing;

import fallow.input.BadInputException;
import fallow.input.Default;
import fallow.input.Require;
import java.util.Optional;

/**
 * What users sense, and how well. Errors are independent across users, channels and slots.
 *
 * @param miss the probability that a busy channel is sensed idle
 * @param falseAlarm the probability that an idle channel is sensed busy
 * @param channelsPerSlot how many channels are sensed in a slot, in turn round the band; all if empty
 * @param ownGain whether a user knows the gain of its own link in the slot for which it chooses
 */
public record Sensing(
        @Default("0") double miss,
        @Default("0") double falseAlarm,
        Optional<Integer> channelsPerSlot,
        @Default("band") Scope scope,
        @Default("false") boolean ownGain) {
    /** Which channels a user can sense. */
    public enum Scope {
        BAND,
        /** Only the one that it sent on, and so none after a silent slot. */
        OWN_CHANNEL
    }

    public Sensing {
        Require.probability("miss", miss);
        Require.probability("falseAlarm", falseAlarm);
        channelsPerSlot.ifPresent(count -> Require.between("channelsPerSlot", count, 1, Band.MAX_CHANNELS));
        if (scope == Scope.OWN_CHANNEL && channelsPerSlot.isPresent()) {
            throw new BadInputException("\"channelsPerSlot\" cannot be set beside the scope own-channel, in which a"
                    + " user senses the one channel that it chose");
        }
    }

    public boolean errs() {
        return miss > 0 || falseAlarm > 0;
    }

    public boolean ownChannelOnly() {
        return scope == Scope.OWN_CHANNEL;
    }

    /** On many channels, each further slot of history is a great many inputs that are mostly noise. */
    Optional<Integer> history(int channels) {
        return Optional.of(channels <= 8 ? 4 : 2).filter(slots -> ownChannelOnly());
    }

    /** How many times the usual training a learner gets. On its own channel it must try each after each other. */
    int slowdown(int channels) {
        return ownChannelOnly() ? Math.min(8, (channels * channels + 99) / 100) : 1;
    }

    boolean partial(int channels) {
        return ownChannelOnly() || channelsPerSlot.orElse(channels) < channels;
    }
}
