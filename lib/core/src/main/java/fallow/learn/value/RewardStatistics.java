package fallow.learn.value;

import fallow.input.Require;

/**
 * The size of an agent's own rewards, which lets one learning rate serve rewards of 3 and of 300.
 *
 * <p>Learners take the centre c from every reward. That changes no policy's rank only if the empty slots after a
 * finished episode lose c as well, and so the finishing slot loses c / (1 − γ).
 */
public final class RewardStatistics {
    private static final int RECENT_COUNT = 10_000;

    /** Of the slots that finished no episode. */
    private long count;

    private double mean;
    private double squaredDeviations;
    private double recentMean;

    private long finishes;
    private double finishSum;
    private double finishSquares;

    public void add(double reward, boolean finished) {
        if (!Double.isFinite(reward)) {
            throw Require.refusal("a reward to learn from", reward, "finite");
        } else if (finished) {
            finishes++;
            finishSum += reward;
            finishSquares += reward * reward;
        } else {
            count++;
            double deviation = reward - mean;
            mean += deviation / count;
            squaredDeviations += deviation * (reward - mean);
            recentMean += (reward - recentMean) / Math.min(count, RECENT_COUNT);
        }
    }

    public double centre() {
        return recentMean;
    }

    /** The standard deviation of all centred rewards so far, or 1 while that is 0. */
    public double spread(double gamma) {
        double squares = squaredDeviations;
        if (finishes > 0) {
            double lost = mean / (1 - gamma);
            squares += Math.max(0, finishSquares - 2 * lost * finishSum + finishes * lost * lost);
        }
        return squares > 0 ? Math.sqrt(squares / (count + finishes)) : 1;
    }
}
