package fallow.sharing;

import java.util.Arrays;

/** Estimates each channel's transition probabilities from what was sensed, slot after slot. */
final class TransitionCounts {
    /** [(channel·3 + state before)·3 + state now] */
    private final int[] counts;

    private final int[] before;

    TransitionCounts(int channels) {
        counts = new int[channels * Sensed.STATES * Sensed.STATES];
        before = new int[channels];
        Arrays.fill(before, Sensed.UNSENSED);
    }

    void add(Sensed sensed) {
        for (int channel = 0; channel < before.length; channel++) {
            int now = sensed.state(channel);
            counts[(channel * Sensed.STATES + before[channel]) * Sensed.STATES + now]++;
            before[channel] = now;
        }
    }

    /** Each estimate has one made-up slot at the channel's overall idle share, which answers for a case never met. */
    Forecast forecast() {
        double[] idleNext = new double[before.length * Sensed.STATES];
        for (int first = 0; first < idleNext.length; first += Sensed.STATES) {
            double idle = 1;
            double all = 2;
            for (int each = first; each < first + Sensed.STATES; each++) {
                idle += idleAfter(each);
                all += sensedAfter(each);
            }
            for (int each = first; each < first + Sensed.STATES; each++) {
                idleNext[each] = (idleAfter(each) + idle / all) / (sensedAfter(each) + 1);
            }
            idleNext[first + Sensed.UNSENSED] = idle / all;
        }
        return new Forecast(idleNext);
    }

    private double idleAfter(int each) {
        return counts[each * Sensed.STATES + Sensed.IDLE];
    }

    private double sensedAfter(int each) {
        return idleAfter(each) + counts[each * Sensed.STATES + Sensed.BUSY];
    }
}
