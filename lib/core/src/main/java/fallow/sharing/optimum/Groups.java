package fallow.sharing.optimum;

import fallow.sharing.BandSize;
import fallow.sharing.simulation.DrawnBand;
import java.util.Arrays;

/**
 * For every subset of users put on one channel: their best powers, and their expected sum of rewards over who is
 * active. A table has one entry for each way of giving every user silence or a power level: (L + 1)ᴺ in all.
 */
final class Groups {
    private static final double MAX_ENTRIES = 1 << 20;

    /** By subset, as a bit mask: the best expected sum if the channel is idle. */
    final double[] onIdle;
    /** By subset: the expected number of active users. */
    final double[] senders;
    /** By subset: the probability that at least one is active. */
    private final double[] anySender;
    /** The reward on a busy channel, or NaN if it is not one value of at most 0, which the optimum relies on. */
    private double onBusy;

    private final DrawnBand drawn;
    private final int choices;
    private final int[] bestEntry;

    Groups(DrawnBand drawn) {
        this.drawn = drawn;
        int users = drawn.size.users();
        choices = drawn.size.powerLevels() + 1;
        onBusy = drawn.payoffs.of(true, 1, 0);
        onBusy = onBusy <= 0 ? onBusy : Double.NaN;
        onIdle = new double[1 << users];
        senders = new double[1 << users];
        anySender = new double[1 << users];
        bestEntry = new int[1 << users];

        double[] sums = new double[(int) entries(drawn.size)];
        int[] subsets = new int[sums.length];
        int[] choice = new int[users];
        for (int entry = 1; entry < sums.length; entry++) {
            for (int user = 0; ++choice[user] == choices; user++) {
                choice[user] = 0;
            }
            for (int user = 0; user < users; user++) {
                subsets[entry] |= Math.min(1, choice[user]) << user;
            }
            sums[entry] = sumOfRewards(choice, subsets[entry]);
        }
        averageOverActivity(sums);
        Arrays.fill(onIdle, Double.NEGATIVE_INFINITY);
        for (int entry = 0; entry < sums.length; entry++) {
            if (sums[entry] > onIdle[subsets[entry]]) {
                onIdle[subsets[entry]] = sums[entry];
                bestEntry[subsets[entry]] = entry;
            }
        }
        for (int subset = 1; subset < senders.length; subset++) {
            int others = subset & (subset - 1);
            double rate = drawn.activeRates[Integer.numberOfTrailingZeros(subset)];
            senders[subset] = senders[others] + rate;
            anySender[subset] = anySender[others] + rate * (1 - anySender[others]);
        }
    }

    /** For an exact answer, which not every reward allows. */
    static Groups exact(DrawnBand drawn) {
        var groups = new Groups(drawn);
        Unsolved.unless(groups.steadyOnBusy(), "it needs one reward, of at most 0, for every busy channel");
        return groups;
    }

    static boolean fit(BandSize size) {
        return entries(size) <= MAX_ENTRIES;
    }

    boolean steadyOnBusy() {
        return !Double.isNaN(onBusy);
    }

    /** The subset's expected sum of rewards on a channel that is idle with this probability. */
    double reward(int subset, double idle) {
        return idle * onIdle[subset] + (1 - idle) * onBusy * senders[subset];
    }

    /** The probability that the subset hits the owner there. */
    double hits(int subset, double idle) {
        return (1 - idle) * anySender[subset];
    }

    private static double entries(BandSize size) {
        return Math.pow(size.powerLevels() + 1, size.users());
    }

    /** A member's power level in the subset's best choice. */
    int level(int subset, int user) {
        return bestEntry[subset] / (int) Math.pow(choices, user) % choices - 1;
    }

    private double sumOfRewards(int[] choice, int subset) {
        double sum = 0;
        for (int rest = subset; rest != 0; rest &= rest - 1) {
            int user = Integer.numberOfTrailingZeros(rest);
            double disturbance = 1;
            for (int others = subset ^ (1 << user); others != 0; others &= others - 1) {
                int other = Integer.numberOfTrailingZeros(others);
                disturbance += drawn.powersMw[choice[other] - 1] * drawn.gains[other][user];
            }
            int level = choice[user] - 1;
            double sinr = drawn.powersMw[level] * drawn.gains[user][user] / disturbance;
            sum += drawn.payoffs.of(false, sinr, level);
            onBusy = drawn.payoffs.of(true, sinr, level) == onBusy ? onBusy : Double.NaN;
        }
        return sum;
    }

    /** Users are active independently, so the mean can be taken one user at a time. */
    private void averageOverActivity(double[] sums) {
        for (int user = 0, step = 1; user < drawn.size.users(); user++, step *= choices) {
            double rate = drawn.activeRates[user];
            for (int block = 0; block < sums.length; block += step * choices) {
                for (int offset = step; offset < step * choices; offset += step) {
                    for (int silent = block; silent < block + step; silent++) {
                        sums[silent + offset] = rate * sums[silent + offset] + (1 - rate) * sums[silent];
                    }
                }
            }
        }
    }
}
