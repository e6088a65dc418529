package fallow.env;

/** What a base station could tell all users after each slot. A method asks for it by {@link AgentContext#capability}. */
public interface RewardBroadcast {
    /** The sum of everyone's rewards in the last slot. */
    double sumOfRewards();
}
