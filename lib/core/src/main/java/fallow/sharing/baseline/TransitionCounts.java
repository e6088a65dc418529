package fallow.sharing.baseline;

import fallow.sharing.simulation.Sensed;
import java.util.Arrays;

/** Estimates each channel's transition probabilities from one look at it to the next. */
final class TransitionCounts {
    /** [(channel·3 + state at the last look)·3 + state now] */
    private final int[] counts;

    private final int[] lastLook;
    private int slots;

    TransitionCounts(int channels) {
        counts = new int[channels * Sensed.STATES * Sensed.STATES];
        lastLook = new int[channels];
        Arrays.fill(lastLook, Sensed.UNSENSED);
    }

    void add(Sensed sensed) {
        slots++;
        for (int channel = 0; channel < lastLook.length; channel++) {
            int now = sensed.state(channel);
            counts[(channel * Sensed.STATES + lastLook[channel]) * Sensed.STATES + now]++;
            lastLook[channel] = now == Sensed.UNSENSED ? lastLook[channel] : now;
        }
    }

    /** Each estimate has one made-up look at the channel's overall idle share, which answers for a case never met. */
    Forecast forecast() {
        double[] idleNext = new double[lastLook.length * Sensed.STATES];
        for (int first = 0; first < idleNext.length; first += Sensed.STATES) {
            double idle = 0;
            double looks = 0;
            for (int each = first; each < first + Sensed.STATES; each++) {
                idle += idleAfter(each);
                looks += looksAfter(each);
            }
            double share = (idle + 1) / (looks + 2);
            double afterIdle = (idleAfter(first + Sensed.IDLE) + share) / (looksAfter(first + Sensed.IDLE) + 1);
            double afterBusy = (idleAfter(first + Sensed.BUSY) + share) / (looksAfter(first + Sensed.BUSY) + 1);
            if (looks < slots) {
                // Over g slots, the difference between the two shrinks to its gth power. Its sign is taken as plus.
                double memory = StrictMath.pow(Math.max(0, afterIdle - afterBusy), Math.max(1, looks) / slots);
                afterIdle = share + (1 - share) * memory;
                afterBusy = share - share * memory;
            }
            idleNext[first + Sensed.IDLE] = afterIdle;
            idleNext[first + Sensed.BUSY] = afterBusy;
            idleNext[first + Sensed.UNSENSED] = share;
        }
        return new Forecast(idleNext);
    }

    private double idleAfter(int each) {
        return counts[each * Sensed.STATES + Sensed.IDLE];
    }

    private double looksAfter(int each) {
        return idleAfter(each) + counts[each * Sensed.STATES + Sensed.BUSY];
    }
}
