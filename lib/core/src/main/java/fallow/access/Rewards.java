package fallow.access;

import java.util.Arrays;

/** Scores an episode by its {@link AccessObjective}, as the central trainer does. The best channel's rate counts as 1. */
final class Rewards {
    private Rewards() {}

    /** Each user's reward, {@code [slot][user]}, less {@code collisionPenalty} for a lost packet of its own. */
    static double[][] of(AccessEpisode episode, double collisionPenalty) {
        Contention net = episode.net();
        double[][] rewards = new double[episode.slots()][net.users()];
        double[] earned = new double[net.users()];
        double meanEarned = 0;
        for (int slot = 0; slot < rewards.length; slot++) {
            double[] row = rewards[slot];
            double sum = 0;
            double weightedSum = 0;
            for (int user = 0; user < row.length; user++) {
                row[user] = episode.relativeRate(slot, user);
                sum += row[user];
                weightedSum += row[user] * (1 + meanEarned) / (1 + earned[user]);
                earned[user] += row[user];
            }
            meanEarned += sum / row.length;
            for (int user = 0; user < row.length; user++) {
                boolean lost = episode.action(slot, user) != AccessPolicy.SILENT && !episode.acknowledged(slot, user);
                double reward = switch (net.objective()) {
                    case COMPETITIVE -> row[user];
                    case SUM_RATE -> sum;
                    case PROPORTIONAL_FAIR -> weightedSum;
                };
                row[user] = reward - (lost ? collisionPenalty : 0);
            }
        }
        return rewards;
    }

    /** The sum over users of what each earned, or of log(1 + that) for proportional fairness. */
    static double objective(AccessEpisode episode) {
        double[] earned = new double[episode.net().users()];
        for (int slot = 0; slot < episode.slots(); slot++) {
            for (int user = 0; user < earned.length; user++) {
                earned[user] += episode.relativeRate(slot, user);
            }
        }
        boolean fair = episode.net().objective() == AccessObjective.PROPORTIONAL_FAIR;
        return Arrays.stream(earned)
                .map(own -> fair ? StrictMath.log1p(own) : own)
                .sum();
    }
}
