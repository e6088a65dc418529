package fallow.sharing.simulation;

import fallow.input.Require;
import fallow.sharing.Reward;
import java.util.Arrays;

/** A {@link Reward} at the band's power levels, with what never changes in a run worked out once. */
public final class Payoffs {
    final double sinrNeeded;
    private final Reward reward;
    private final double[] powersMw;
    /** By level, under the threshold reward; else empty. */
    private final double[] onSuccess;
    /** [user][level] on an idle channel with no other user and no fading. */
    private final double[][] alone;

    Payoffs(Reward reward, double[] powersMw, double[][] gains) {
        this.reward = reward;
        this.powersMw = powersMw;
        sinrNeeded = reward.sinrNeeded();
        onSuccess = reward instanceof Reward.Threshold threshold
                ? Arrays.stream(powersMw).map(threshold::onSuccess).toArray()
                : new double[0];
        alone = new double[gains.length][powersMw.length];
        for (int user = 0; user < gains.length; user++) {
            for (int level = 0; level < powersMw.length; level++) {
                alone[user][level] = of(false, powersMw[level] * gains[user][user], level);
            }
        }
    }

    public double of(boolean busy, double sinr, int level) {
        if (!busy && onSuccess.length > 0) {
            return sinr < sinrNeeded ? 0 : onSuccess[level];
        }
        return at(busy, sinr, powersMw[level]);
    }

    /** At any power. */
    public double at(boolean busy, double sinr, double powerMw) {
        double value = reward.of(busy, sinr, powerMw);
        if (!(Math.abs(value) <= 100 * Reward.LIMIT)) {
            throw Require.refusal(
                    "the reward for (busy " + busy + ", sinr " + sinr + ", " + powerMw + " mW)",
                    value,
                    "a number of size at most " + Require.plain(100 * Reward.LIMIT));
        }
        return value;
    }

    public double alone(int user, int level) {
        return alone[user][level];
    }

    /** The level of the highest power; the list need not be in order. */
    public int topLevel() {
        int top = 0;
        for (int level = 1; level < powersMw.length; level++) {
            top = powersMw[level] > powersMw[top] ? level : top;
        }
        return top;
    }

    /** The level of the least power that meets the threshold at this gain, or else the top one. */
    public int leastLevel(double gain) {
        int least = topLevel();
        for (int level = 0; sinrNeeded > 0 && level < powersMw.length; level++) {
            least = powersMw[level] < powersMw[least] && powersMw[level] * gain >= sinrNeeded ? level : least;
        }
        return least;
    }
}
