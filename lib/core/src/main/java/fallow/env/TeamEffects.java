package fallow.env;

/** What only a simulator can know of actions not taken. A method asks for it by {@link AgentContext#capability}. */
public interface TeamEffects {
    /** What results call this aid. */
    String AID = "effects of actions not taken";

    /**
     * For each allowed action that a user could have taken in the last slot, writes the weighted sum of everyone's
     * rewards with that action, minus the sum with the user silent.
     */
    void writeEffects(int user, double[] weights, float[] into);

    /** The size of a usual effect in this system: the unit of the temperature of a team that does not scale rewards. */
    default double usualEffect() {
        return 1;
    }
}
