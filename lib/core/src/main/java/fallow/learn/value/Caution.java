package fallow.learn.value;

/**
 * Keeps a team's user from chasing noise. The best of many noisy values is often too high, so where every action loses
 * a little on average, some still seem to beat silence. If the actions that it chose have lost more than they gained,
 * losses count more by the square of that ratio. Where they pay, nothing changes.
 */
final class Caution {
    /** After so many choices the ratio counts by half, so that early bad luck does not silence a user. */
    private static final double DOUBTED_CHOICES = 500;

    private static final double MOST_EXCESS = 1;

    private double gains;
    private double losses;
    private long choices;

    /** Notes the effect of an action that was chosen as the best. */
    void add(double effect) {
        gains += Math.max(0, effect);
        losses += Math.max(0, -effect);
        choices += effect == 0 ? 0 : 1;
    }

    void weighLosses(float[] effects) {
        if (losses > gains) {
            double excess = Math.min(MOST_EXCESS, losses * losses / (gains * gains) - 1);
            float weight = (float) (1 + excess * choices / (choices + DOUBTED_CHOICES));
            for (int action = 0; action < effects.length; action++) {
                effects[action] = Math.min(effects[action], weight * effects[action]);
            }
        }
    }
}
