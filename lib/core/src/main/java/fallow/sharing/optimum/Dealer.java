package fallow.sharing.optimum;

import fallow.sharing.Observation;
import java.util.Arrays;

/**
 * Deals a pile of channels to {@link Groups} of users so that they earn most in one slot, by dynamic programming over
 * subsets of users. Channels go on the pile one by one, and a depth may be dealt again with another channel.
 */
final class Dealer {
    final Groups groups;
    final int everyone;

    /** [channels dealt][subset]: the most that the subset's users earn on those channels. */
    private final double[][] best;

    /** [depth][subset]: who among the subset then takes the channel at that depth. */
    private final int[][] taker;

    private final double[] onChannel;

    Dealer(Groups groups, int depths) {
        this.groups = groups;
        everyone = groups.onIdle.length - 1;
        best = new double[depths + 1][everyone + 1];
        taker = new int[depths][everyone + 1];
        onChannel = new double[everyone + 1];
    }

    /**
     * Puts a channel on the pile, and tells whether any subset gains by it.
     *
     * @param idle the probability that the channel is idle
     * @param price what a slot in which its owner is hit is taken to cost, beside the reward's own penalty
     */
    boolean deal(int depth, double idle, double price) {
        for (int group = 1; group <= everyone; group++) {
            onChannel[group] = groups.reward(group, idle) - price * groups.hits(group, idle);
        }
        double[] before = best[depth];
        boolean gains = false;
        // Of the last channel, only the entry for everyone is needed.
        for (int subset = depth + 1 == taker.length ? everyone : 1; subset <= everyone; subset++) {
            int chosen = 0;
            double most = before[subset];
            for (int group = subset; group != 0; group = (group - 1) & subset) {
                double earned = before[subset ^ group] + onChannel[group];
                if (earned > most) {
                    most = earned;
                    chosen = group;
                }
            }
            best[depth + 1][subset] = most;
            taker[depth][subset] = chosen;
            gains |= chosen != 0;
        }
        return gains;
    }

    /** What all users earn on the first {@code dealt} channels of the pile. */
    double earned(int dealt) {
        return best[dealt][everyone];
    }

    /** Who takes the channel at this depth, of the users that the channels above it have left. */
    int taker(int depth, int left) {
        return taker[depth][left];
    }

    /** Writes each user's action, given the channel at each of the first {@code dealt} depths. */
    void writeActions(int[] channels, int dealt, Observation seen, int[] actions) {
        Arrays.fill(actions, Observation.SILENT);
        for (int depth = dealt - 1, left = everyone; depth >= 0; depth--) {
            int group = taker[depth][left];
            for (int rest = group; rest != 0; rest &= rest - 1) {
                int user = Integer.numberOfTrailingZeros(rest);
                actions[user] = seen.send(channels[depth], groups.level(group, user));
            }
            left ^= group;
        }
    }
}
