package fallow.learn.policy;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.RewardBroadcast;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.Range;
import fallow.experiment.Tunable;
import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.Internal;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.learn.AgentCost;
import fallow.learn.BackOff;
import fallow.learn.Blueprint;
import fallow.learn.ClashPenalty;
import fallow.learn.ForwardingAgent;
import fallow.learn.History;
import fallow.learn.Pacing;
import fallow.learn.PerUserStrategy;
import fallow.learn.SharedNetwork;
import fallow.learn.value.QModel;
import fallow.nn.Network;
import fallow.nn.VectorModule;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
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
 * @param gamma the discount of the next decision's value; if not given, 0.9 or as {@link AgentContext#suitedGamma} has
 *     it
 * @param lambda how far an advantage rests on the rewards that followed (1) and not on the critic (0); if not given,
 *     0.3, or 0.9 where whole episodes count
 * @param clip by what share an action's probability may change before its decision stops pushing it
 * @param entropy the weight of the bonus for an undecided policy at the start, in units of the rewards' spread; if
 *     not given, 1, or 0.1 where whole episodes count, and less in a run too short to afford that much searching
 * @param sumOfRewards whether it learns from the broadcast sum of everyone's rewards in place of its own
 * @param seesOutcome whether its inputs also hold its last action and what came of it
 * @param history how many slots the inputs hold: see {@link History#of}
 * @param clashPenalty what training takes from the reward when it meets another user; if not given, see
 *     {@link ClashPenalty#asSet}, or 0 on the sum of rewards
 * @param backOff whether it has the aid {@link BackOff}; if empty, where users have queues
 * @param pacing whether it has {@link Pacing} where there are credits; if not given, it has
 * @param sharedNetwork whether all users train and run one actor and critic; if not given, where they are all alike
 */
public record ActorCritic(
        @Internal @Default("ppo") String name,
        Optional<Integer> hidden,
        Optional<Integer> rolloutSlots,
        @Default("4") int epochs,
        Optional<Integer> batch,
        @Default("0.003") double learningRate,
        Optional<Double> gamma,
        Optional<Double> lambda,
        @Default("0.2") double clip,
        Optional<Double> entropy,
        @Default("false") boolean sumOfRewards,
        Optional<Boolean> seesOutcome,
        Optional<Integer> history,
        Optional<Double> clashPenalty,
        Optional<Boolean> backOff,
        Optional<Boolean> pacing,
        Optional<Boolean> sharedNetwork)
        implements PerUserStrategy, Conditional, Blueprint.Source, Tunable {
    public static final ActorCritic DEFAULTS = Json.bind(Json.literal("{}"), ActorCritic.class, Path.of(""));

    private static final int USUAL_ROLLOUT_SLOTS = 256;
    private static final int FEWEST_ROLLOUTS = 200;
    private static final double SLOTS_FOR_FULL_ENTROPY = 200_000;

    public ActorCritic {
        hidden.ifPresent(units -> Require.between("hidden", units, 1, QModel.MAX_HIDDEN));
        rolloutSlots.ifPresent(slots -> Require.between("rolloutSlots", slots, 1, 100_000));
        Require.between("epochs", epochs, 1, 1000);
        batch.ifPresent(slots -> Require.between("batch", slots, 1, 100_000));
        History.check(history);
        clashPenalty.ifPresent(penalty -> ClashPenalty.check(penalty));
        Require.positive("learningRate", learningRate, 1);
        if (gamma.isPresent() && Require.probability("gamma", gamma.get()) == 1) {
            throw Require.refusal("gamma", 1, "at least 0 and below 1");
        }
        lambda.ifPresent(share -> Require.probability("lambda", share));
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
                clashPenalty,
                backOff,
                pacing,
                sharedNetwork);
    }

    @Override
    public Agent<LocalView> agent(AgentContext user) {
        return agents(List.of(user)).get(0);
    }

    @Override
    public boolean sharesParameters(Spaces spaces) {
        return SharedNetwork.holds(sharedNetwork, spaces);
    }

    @Override
    public List<Agent<LocalView>> agents(List<AgentContext> users) {
        return Pacing.asSet(users, pacing, this::unpaced);
    }

    private List<Agent<LocalView>> unpaced(List<AgentContext> users) {
        return SharedNetwork.groups(sharedNetwork, users)
                .flatMap(group -> new ActorCriticGroup(this, group)
                        .members.stream()
                                .map(member -> BackOff.asSet(
                                        aided(member, group.get(member.row)), group.get(member.row), backOff)))
                .toList();
    }

    private Agent<LocalView> aided(Agent<LocalView> agent, AgentContext user) {
        if (!sumOfRewards || user.trainingSlots() == 0) {
            return ClashPenalty.asSet(agent, user, clashPenalty);
        }
        RewardBroadcast broadcast = user.capability(RewardBroadcast.class);
        return new ForwardingAgent<>(ClashPenalty.on(agent, user, clashPenalty.orElse(0.0))) {
            /** What an outer wrapper has added to the user's own reward is added to the sum. */
            @Override
            public void outcome(int action, double reward, LocalView next) {
                super.outcome(
                        action,
                        action == Environment.NO_ACTION ? 0 : broadcast.sumOfRewards() + (reward - user.plainReward()),
                        next);
            }
        };
    }

    @Override
    public Optional<Blueprint> blueprint(Spaces spaces, int users, float[] parameters) {
        History inputs = inputs(spaces);
        Networks networks = networks(inputs.size(), spaces.allowedActions(), new SplittableRandom(0));
        networks.setParameters(parameters);
        return Optional.of(new Blueprint(
                List.of(inputs.layout()), 0, Optional.empty(), networks.actor(), 0, BackOff.holds(backOff, spaces)));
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
        double floatsKept = (double) mostStates(slots) * (features + actions + 20) + 8.0 * slots;
        return AgentCost.ofNetwork(
                        Network.size(features, Networks.layers(units(features, actions), actions)),
                        batch(slots),
                        (2.0 + epochs) * user.trainingSlots())
                .plus(Float.BYTES * floatsKept, "users, rolloutSlots, hidden or batch");
    }

    @Override
    public List<Range> ranges() {
        return List.of(
                Range.between("learningRate", 5e-4, 0.03),
                Range.of("gamma", 0, 0.5, 0.9),
                Range.between("entropy", 0.01, 2),
                Range.between("lambda", 0, 0.95));
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        return Optional.ofNullable(
                switch (path) {
                    case "lambda" -> gamma.orElse(1.0) > 0 ? null : "gamma is above 0";
                    case "clip" -> epochs > 1 || batch.isPresent() ? null : "epochs is above 1 or batch is set";
                    default -> null;
                });
    }

    int rolloutSlots(AgentContext user) {
        int suited = Math.max(1, Math.min(USUAL_ROLLOUT_SLOTS, user.trainingSlots() / FEWEST_ROLLOUTS));
        return rolloutSlots.orElse(suited);
    }

    Rollout.Discount discount(AgentContext user) {
        return new Rollout.Discount(
                gamma.orElse(user.suitedGamma(0.9)),
                lambda.orElse(user.spaces().has(Spaces.Trait.WHOLE_EPISODES) ? 0.9 : 0.3));
    }

    double entropy(AgentContext user) {
        // The first hint of a far goal is faint, and a large bonus would drown it.
        double most = user.spaces().has(Spaces.Trait.WHOLE_EPISODES) ? 0.1 : 1;
        return entropy.orElse(Math.min(most, Math.sqrt(user.trainingSlots() / SLOTS_FOR_FULL_ENTROPY)));
    }

    /** The slots in an update, in a rollout of so many. */
    int batch(int slots) {
        return Math.min(slots, batch.orElse(slots));
    }

    History inputs(Spaces spaces) {
        return History.of(Pacing.asSet(spaces, pacing), seesOutcome, history, false);
    }

    /** Of one user in a rollout: each slot may end an episode, and so have a state after it as well. */
    static int mostStates(int slots) {
        return 2 * slots + 2;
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
