package fallow.rl;

import fallow.input.Require;

/**
 * How a {@link QAgent} learns and explores.
 *
 * @param batch transitions or sequences in an update
 * @param learningRate the rate at the start
 * @param decayRate whether the rate falls in a straight line to 0 at the end of training
 * @param gamma the discount of the next slot's value
 * @param memory how many of the latest transitions are kept
 * @param targetEverySlots how often the frozen target is refreshed
 * @param exploreShare the share of training over which exploration falls from its start to its end
 * @param finalEpsilon the probability of a random action after that; it starts at 1
 * @param temperature above 0, actions are drawn by softmax in place of ε-greedy, cooling from this value to 0
 * @param doubleQ whether the learning network picks the next action that the target values
 * @param scaleRewards whether rewards are centred and scaled by the agent's own running statistics
 */
public record QSettings(
        int batch,
        int updateEverySlots,
        double learningRate,
        boolean decayRate,
        double gamma,
        int memory,
        int targetEverySlots,
        double exploreShare,
        double finalEpsilon,
        double temperature,
        boolean doubleQ,
        boolean scaleRewards) {

    public QSettings {
        Require.between("batch", batch, 1, 4096);
        Require.between("updateEverySlots", updateEverySlots, 1, 1_000_000);
        Require.positive("learningRate", learningRate, 1e6);
        if (!(gamma >= 0 && gamma < 1)) {
            throw Require.refusal("gamma", Require.plain(gamma), "at least 0 and below 1");
        }
        Require.between("memory", memory, 1, 20_000_000);
        Require.between("targetEverySlots", targetEverySlots, 1, 1_000_000);
        Require.probability("exploreShare", exploreShare);
        Require.probability("finalEpsilon", finalEpsilon);
        Require.between("temperature", temperature, 0, 1000);
    }
}
