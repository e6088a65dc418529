package fallow.sharing;

import fallow.input.Require;
import java.util.random.RandomGenerator;

/** A primary user as a two-state Markov chain: the probabilities of staying idle and of staying busy for a slot. */
public record MarkovChannel(double stayIdle, double stayBusy) {
    public MarkovChannel {
        Require.probability("stayIdle", stayIdle);
        Require.probability("stayBusy", stayBusy);
    }

    /** Uniform on 0.7–0.9 and 0.1–0.3, the ranges that were fitted to the paper's baselines. */
    static MarkovChannel draw(RandomGenerator random) {
        return new MarkovChannel(0.7 + 0.2 * random.nextDouble(), 0.1 + 0.2 * random.nextDouble());
    }

    /** The long-run share of idle slots. A channel that never changes starts, and stays, idle. */
    public double idleShare() {
        double changes = (1 - stayIdle) + (1 - stayBusy);
        return changes == 0 ? 1 : (1 - stayBusy) / changes;
    }

    /** The probability of being idle in the next slot. */
    public double idleAfter(boolean busy) {
        return busy ? 1 - stayBusy : stayIdle;
    }

    /** The same for a channel that is idle now with this probability. */
    public double idleNext(double idleNow) {
        return idleNow * stayIdle + (1 - idleNow) * (1 - stayBusy);
    }

    /** Whether each slot is independent of the last, like the arm of a bandit. */
    public boolean memoryless() {
        return Math.abs(stayIdle + stayBusy - 1) < 1e-9;
    }
}
