package fallow.sharing;

import fallow.input.Default;
import fallow.input.Require;
import java.util.Optional;

/**
 * How well users sense. Errors are independent across users, channels and slots.
 *
 * @param miss the probability that a busy channel is sensed idle
 * @param falseAlarm the probability that an idle channel is sensed busy
 * @param channelsPerSlot how many channels are sensed in a slot, in turn round the band; all if empty
 */
public record Sensing(
        @Default("0") double miss, @Default("0") double falseAlarm, Optional<Integer> channelsPerSlot) {
    public Sensing {
        Require.probability("miss", miss);
        Require.probability("falseAlarm", falseAlarm);
        channelsPerSlot.ifPresent(count -> Require.between("channelsPerSlot", count, 1, Band.MAX_CHANNELS));
    }

    public boolean errs() {
        return miss > 0 || falseAlarm > 0;
    }

    boolean partial(int channels) {
        return channelsPerSlot.orElse(channels) < channels;
    }
}
