package fallow.learn.value;

/** The size of an agent's own rewards, which lets one learning rate serve rewards of 3 and of 300. */
public final class RewardStatistics {
    private static final int RECENT_COUNT = 10_000;

    private long count;
    private double mean;
    private double squaredDeviations;
    private double recentMean;

    public void add(double reward) {
        count++;
        double deviation = reward - mean;
        mean += deviation / count;
        squaredDeviations += deviation * (reward - mean);
        recentMean += (reward - recentMean) / Math.min(count, RECENT_COUNT);
    }

    public double recentMean() {
        return recentMean;
    }

    /** The standard deviation of all rewards so far, or 1 while they are all equal. */
    public double spread() {
        return squaredDeviations > 0 ? Math.sqrt(squaredDeviations / count) : 1;
    }
}
