package fallow.learn.policy;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.Internal;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.learn.AgentCost;
import fallow.learn.Inputs;
import fallow.learn.PerUserStrategy;
import fallow.learn.value.QModel;
import fallow.nn.Network;
import fallow.nn.VectorModule;
import java.nio.file.Path;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * A softmax policy and a value for each user, trained on its latest slots by {@link PpoUpdate}. A2C, PPO and MAPPO are
 * settings of it.
 *
 * @param hidden the tanh units in each of the two hidden layers of actor and critic; if not given,
 *     {@link QModel#usualWidth}
 * @param rolloutSlots how many slots it plays between changes of its policy; if not given, 256, or fewer in a
 *     run too short for 200 such rollouts
 * @param epochs how often it goes through each rollout
 * @param batch the slots in an update; if not given, the whole rollout
 * @param learningRate the rate at the start, from which it falls in a straight line to 0
 * @param gamma the discount of the next decision's value
 * @param lambda how far an advantage rests on the rewards that followed (1) and not on the critic (0)
 * @param clip by what share an action's probability may change before its decision stops pushing it
 * @param entropy the weight of the bonus for an undecided policy at the start, in units of the rewards' spread; if
 *     not given, 1, or less in a run too short to afford that much searching
 * @param sumOfRewards whether it learns from the broadcast sum of everyone's rewards in place of its own
 * @param seesOutcome whether its inputs also hold its last action and what came of it
 * @param history how many slots the inputs hold: see {@link Inputs#of}
 * @param clashPenalty what training takes from the reward when it meets another user; if not given, the system's, or 0
 *     on the sum of rewards
 */
public record ActorCritic(
        @Internal @Default("ppo") String name,
        Optional<Integer> hidden,
        Optional<Integer> rolloutSlots,
        @Default("4") int epochs,
        Optional<Integer> batch,
        @Default("0.003") double learningRate,
        @Default("0.9") double gamma,
        @Default("0.3") double lambda,
        @Default("0.2") double clip,
        Optional<Double> entropy,
        @Default("false") boolean sumOfRewards,
        @Default("false") boolean seesOutcome,
        Optional<Integer> history,
        Optional<Double> clashPenalty)
        implements PerUserStrategy, Conditional {
    public static final ActorCritic DEFAULTS = Json.bind(Json.literal("{}"), ActorCritic.class, Path.of(""));

    private static final int USUAL_ROLLOUT_SLOTS = 256;
    private static final int FEWEST_ROLLOUTS = 200;
    private static final double SLOTS_FOR_FULL_ENTROPY = 200_000;

    public ActorCritic {
        hidden.ifPresent(units -> Require.between("hidden", units, 1, QModel.MAX_HIDDEN));
        rolloutSlots.ifPresent(slots -> Require.between("rolloutSlots", slots, 1, 100_000));
        Require.between("epochs", epochs, 1, 1000);
        batch.ifPresent(slots -> Require.between("batch", slots, 1, 100_000));
        Inputs.check(history);
        clashPenalty.ifPresent(penalty -> Require.between("clashPenalty", penalty, 0, 1e9));
        Require.positive("learningRate", learningRate, 1);
        if (Require.probability("gamma", gamma) == 1) {
            throw Require.refusal("gamma", 1, "at least 0 and below 1");
        }
        Require.probability("lambda", lambda);
        Require.positive("clip", clip, 1000);
        entropy.ifPresent(weight -> Require.between("entropy", weight, 0, 1000));
    }

    @Override
    public ActorCritic set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public ActorCritic named(String newName) {
        return new ActorCritic(
                newName,
                hidden,
                rolloutSlots,
                epochs,
                batch,
                learningRate,
                gamma,
                lambda,
                clip,
                entropy,
                sumOfRewards,
                seesOutcome,
                history,
                clashPenalty);
    }

    @Override
    public Agent<LocalView> agent(AgentContext user) {
        return new ActorCriticAgent(this, user);
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        VectorModule.require();
    }

    @Override
    public AgentCost cost(AgentContext user) {
        int features = inputs(user.spaces()).size();
        int actions = user.spaces().allowedActions();
        int slots = rolloutSlots(user);
        double floatsKept = (double) mostStates(slots, user) * (features + actions + 20) + 8.0 * slots;
        return AgentCost.ofNetwork(
                        Network.size(features, Networks.layers(units(features, actions), actions)),
                        batch(slots),
                        (2.0 + epochs) * user.trainingSlots())
                .plus(Float.BYTES * floatsKept, "users, rolloutSlots, hidden or batch");
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        return Optional.ofNullable(
                switch (path) {
                    case "lambda" -> gamma > 0 ? null : "gamma is above 0";
                    case "clip" -> epochs > 1 || batch.isPresent() ? null : "epochs is above 1 or batch is set";
                    default -> null;
                });
    }

    int rolloutSlots(AgentContext user) {
        int suited = Math.max(1, Math.min(USUAL_ROLLOUT_SLOTS, user.trainingSlots() / FEWEST_ROLLOUTS));
        return rolloutSlots.orElse(suited);
    }

    double entropy(AgentContext user) {
        return entropy.orElse(Math.min(1, Math.sqrt(user.trainingSlots() / SLOTS_FOR_FULL_ENTROPY)));
    }

    /** The slots in an update, in a rollout of so many. */
    int batch(int slots) {
        return Math.min(slots, batch.orElse(slots));
    }

    Inputs inputs(Spaces spaces) {
        return Inputs.of(spaces, seesOutcome, history, false);
    }

    /** One for each slot of a rollout, and one for the end of each episode in it and of itself. */
    static int mostStates(int slots, AgentContext user) {
        return slots + slots / user.episodeSlots() + 2;
    }

    Networks networks(int features, int actions, RandomGenerator random) {
        int units = units(features, actions);
        return new Networks(
                Network.random(features, Networks.layers(units, actions), random),
                Network.random(features, Networks.layers(units, 1), random));
    }

    private int units(int features, int actions) {
        return hidden.orElse(QModel.usualWidth(features, actions));
    }
}
