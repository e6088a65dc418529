package fallow.learn.value;

import fallow.input.Default;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.learn.ClashPenalty;
import fallow.learn.Pacing;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How Q-learning learns and explores.
 *
 * @param batch transitions or sequences in an update; if empty, 32 transitions or 8 to 16 sequences
 * @param learningRate the rate at the start; if empty, 0.0005, or 0.002 where whole episodes count
 * @param decayRate whether the rate falls in a straight line to 0 at the end of training
 * @param gamma the discount of the next slot's value; if empty, 0.9 or as {@link AgentContext#suitedGamma} has it
 * @param memory how many of the latest transitions are kept
 * @param targetEverySlots how often the frozen target is refreshed
 * @param exploreShare the share of training over which exploration falls from its start to its end; if empty,
 *     0.2, and more where there are many inputs and actions
 * @param finalEpsilon the probability of a random action after that; it starts at 1
 * @param temperature above 0, actions are drawn by softmax in place of ε-greedy, cooling from this value to 0
 * @param doubleQ whether the learning network picks the next action that the target values
 * @param scaleRewards whether rewards are centred and scaled by the agent's own running statistics
 * @param scaleInputs whether a network's inputs are centred and enlarged where they need it: see {@link ScaledInputs}
 * @param cautious whether a team's user counts losses more while its choices do not pay: see {@link Caution}
 * @param clashPenalty what training takes from a selfish user's reward when it meets another; if empty, see
 *     {@link ClashPenalty#asSet}
 * @param backOff whether it has the aid {@link BackOff}; if empty, where users have queues
 * @param pacing whether it has {@link Pacing} where there are credits; if empty, it has
 */
public record QSettings(
        Optional<Integer> batch,
        @Default("8") int updateEverySlots,
        Optional<Double> learningRate,
        @Default("true") boolean decayRate,
        Optional<Double> gamma,
        @Default("10000") int memory,
        @Default("1024") int targetEverySlots,
        Optional<Double> exploreShare,
        @Default("0.02") double finalEpsilon,
        @Default("0") double temperature,
        @Default("false") boolean doubleQ,
        @Default("true") boolean scaleRewards,
        @Default("false") boolean scaleInputs,
        @Default("false") boolean cautious,
        Optional<Double> clashPenalty,
        Optional<Boolean> backOff,
        Optional<Boolean> pacing) {
    public static final QSettings DEFAULTS = Json.bind(Json.literal("{}"), QSettings.class, Path.of(""));

    public QSettings {
        batch.ifPresent(size -> Require.between("batch", size, 1, 4096));
        Require.between("updateEverySlots", updateEverySlots, 1, Integer.MAX_VALUE);
        learningRate.ifPresent(rate -> Require.positive("learningRate", rate, 1e6));
        gamma.ifPresent(discount -> Require.probability("gamma", discount));
        Require.between("memory", memory, 1, Integer.MAX_VALUE);
        Require.between("targetEverySlots", targetEverySlots, 1, Integer.MAX_VALUE);
        exploreShare.ifPresent(share -> Require.probability("exploreShare", share));
        Require.probability("finalEpsilon", finalEpsilon);
        Require.between("temperature", temperature, 0, 1000);
        clashPenalty.ifPresent(penalty -> ClashPenalty.check(penalty));
    }

    /** A copy with one setting changed by its name. */
    public QSettings set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }
}
