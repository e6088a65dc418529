package fallow.sharing.baseline;

import fallow.sharing.MarkovChannel;
import fallow.sharing.simulation.Sensed;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The probability that a channel is idle in the next slot, for each case: channel·3 + its {@link Sensed} state. The
 * cases are kept from best to worst, so the best channels of a slot are found without a search.
 */
public final class Forecast {
    private final double[] idleNext;
    /** Among equals, the lowest channel first. */
    public final int[] ranked;

    Forecast(double[] idleNext) {
        this.idleNext = idleNext;
        ranked = IntStream.range(0, idleNext.length)
                .boxed()
                .sorted(Comparator.comparingDouble(each -> -idleNext[each]))
                .mapToInt(each -> each)
                .toArray();
    }

    public static Forecast of(List<MarkovChannel> chains) {
        double[] idleNext = new double[chains.size() * Sensed.STATES];
        Arrays.setAll(idleNext, each -> {
            MarkovChannel chain = chains.get(channel(each));
            return state(each) == Sensed.UNSENSED ? chain.idleShare() : chain.idleAfter(state(each) == Sensed.BUSY);
        });
        return new Forecast(idleNext);
    }

    public static int channel(int each) {
        return each / Sensed.STATES;
    }

    public static int state(int each) {
        return each % Sensed.STATES;
    }

    public double idleNext(int each) {
        return idleNext[each];
    }

    public double idleNext(int channel, int state) {
        return idleNext[channel * Sensed.STATES + state];
    }

    MarkovChannel chain(int channel) {
        int first = channel * Sensed.STATES;
        return new MarkovChannel(idleNext[first + Sensed.IDLE], 1 - idleNext[first + Sensed.BUSY]);
    }

    /** The first place from {@code rank} on whose case is the one sensed. */
    public int nextSensed(Sensed sensed, int rank) {
        int place = rank;
        while (sensed.state(channel(ranked[place])) != state(ranked[place])) {
            place++;
        }
        return place;
    }

    /** All channels, from the one that is idle most often. */
    int[] byIdleShare() {
        return Arrays.stream(ranked)
                .filter(each -> state(each) == Sensed.UNSENSED)
                .map(Forecast::channel)
                .toArray();
    }
}
