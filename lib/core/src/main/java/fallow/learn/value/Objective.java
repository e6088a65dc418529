package fallow.learn.value;

/** What a learner is trained on. Each user always acts on its own observation alone. */
public enum Objective {
    /** Its own reward for the action that it took, as in the paper. */
    SELFISH,
    /**
     * Its effect on the sum of all rewards, for every action that it could have taken in every slot. Only a simulator
     * knows that, so this is training together before running apart.
     */
    TEAM,
    /**
     * As {@link #TEAM}, with a right of way that moves on by one user each slot, so that each is first in turn. A user
     * counts its effect on those ahead of it four times, and on those behind it a quarter. It sees the slot modulo N.
     */
    FAIR;

    private static final double RIGHT_OF_WAY = 4;

    /** Under {@link #FAIR}, how much everyone's reward counts for a user that chose after sensing {@code slot}. */
    static void weighByTurn(int user, int slot, double[] weights) {
        int place = Math.floorMod(user - slot, weights.length);
        for (int other = 0; other < weights.length; other++) {
            int ahead = place - Math.floorMod(other - slot, weights.length);
            weights[other] = ahead > 0 ? RIGHT_OF_WAY : ahead < 0 ? 1 / RIGHT_OF_WAY : 1;
        }
    }
}
