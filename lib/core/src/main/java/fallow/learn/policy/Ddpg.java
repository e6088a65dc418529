package fallow.learn.policy;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.Range;
import fallow.experiment.Tunable;
import fallow.input.BadInputException;
import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.Internal;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.learn.AgentCost;
import fallow.learn.BackOff;
import fallow.learn.Blueprint;
import fallow.learn.History;
import fallow.learn.Pacing;
import fallow.learn.PerUserStrategy;
import fallow.learn.SharedNetwork;
import fallow.learn.value.QSettings;
import fallow.nn.Network;
import fallow.nn.VectorModule;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Deep deterministic policy gradient for each user: an actor gives the real amount, such as a power, and a critic
 * values each action at that amount. {@link DdpgUpdate} has the losses. Settings without a word here are those of
 * {@link QSettings}.
 *
 * @param hidden the units in each of the two hidden layers of actor and critic
 * @param gamma if not given, 0.5 or as {@link AgentContext#suitedGamma} has it
 * @param noise the standard deviation of the noise on the amount once exploration has fallen, as a share of its range
 * @param seesOutcome whether its inputs also hold its last action and what came of it
 * @param history how many slots the inputs hold: see {@link History#of}
 * @param backOff whether it has the aid {@link BackOff}; if empty, where users have queues
 * @param pacing whether it has {@link Pacing} where there are credits; if not given, it has
 * @param sharedNetwork whether all users train and run one actor and critic; if not given, where they are all alike
 */
public record Ddpg(
        @Internal @Default("ddpg") String name,
        @Default("32") int hidden,
        @Default("32") int batch,
        @Default("8") int updateEverySlots,
        @Default("0.003") double learningRate,
        Optional<Double> gamma,
        @Default("10000") int memory,
        @Default("1024") int targetEverySlots,
        @Default("0.3") double exploreShare,
        @Default("0.05") double finalEpsilon,
        @Default("0.05") double noise,
        Optional<Boolean> seesOutcome,
        Optional<Integer> history,
        Optional<Boolean> backOff,
        Optional<Boolean> pacing,
        Optional<Boolean> sharedNetwork)
        implements PerUserStrategy, Conditional, Blueprint.Source, Tunable {
    public static final Ddpg DEFAULTS = Json.bind(Json.literal("{}"), Ddpg.class, Path.of(""));

    public Ddpg {
        Require.between("hidden", hidden, 1, 1024);
        Require.between("batch", batch, 1, 4096);
        Require.between("updateEverySlots", updateEverySlots, 1, 1_000_000);
        Require.positive("learningRate", learningRate, 1);
        if (gamma.isPresent() && Require.probability("gamma", gamma.get()) == 1) {
            throw Require.refusal("gamma", 1, "at least 0 and below 1");
        }
        Require.between("memory", memory, 1, 20_000_000);
        Require.between("targetEverySlots", targetEverySlots, 1, 1_000_000);
        Require.probability("exploreShare", exploreShare);
        Require.probability("finalEpsilon", finalEpsilon);
        Require.probability("noise", noise);
        History.check(history);
    }

    @Override
    public Ddpg set(String setting, Object value) {
        return Settings.with(this, setting, value);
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
                .flatMap(group -> DdpgAgent.sharing(this, group))
                .toList();
    }

    @Override
    public Optional<Blueprint> blueprint(Spaces spaces, int users, float[] parameters) {
        History inputs = inputs(spaces);
        Networks networks = networks(inputs.size(), spaces.allowedActions(), new SplittableRandom(0));
        networks.setParameters(parameters);
        return Optional.of(new Blueprint(
                List.of(inputs.layout()),
                0,
                Optional.of(networks.actor()),
                networks.critic(),
                0,
                BackOff.holds(backOff, spaces)));
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        VectorModule.require();
        range(scenario.spaces());
    }

    @Override
    public AgentCost cost(AgentContext user) {
        int features = inputs(user.spaces()).size() + 1;
        double rows = (1 + 2.0 * batch / updateEverySlots) * user.trainingSlots();
        return AgentCost.ofNetwork(
                        Network.size(
                                features, Networks.layers(hidden, user.spaces().allowedActions())),
                        batch,
                        rows)
                .times(2)
                .plus(
                        (2.0 * features + 8) * Float.BYTES * Math.min(memory, user.trainingSlots()),
                        "users, memory, hidden or batch");
    }

    @Override
    public List<Range> ranges() {
        return List.of(
                Range.between("learningRate", 3e-4, 0.03),
                Range.of("gamma", 0, 0.5, 0.9),
                Range.between("exploreShare", 0.05, 0.8),
                Range.between("noise", 0.01, 0.3));
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        return path.equals("targetEverySlots") && gamma.orElse(1.0) == 0
                ? Optional.of("gamma is above 0")
                : Optional.empty();
    }

    static Spaces.Range range(Spaces spaces) {
        return spaces.amount()
                .orElseThrow(() -> new BadInputException("ddpg learns a real amount, and here actions have none; give a"
                        + " band powerRangeMw in place of powersMw, or use dqn or ppo"));
    }

    History inputs(Spaces spaces) {
        return History.of(Pacing.asSet(spaces, pacing), seesOutcome, history, false);
    }

    /** How the critic learns. */
    QSettings learning(AgentContext user) {
        return QSettings.DEFAULTS
                .set("batch", batch)
                .set("updateEverySlots", updateEverySlots)
                .set("learningRate", learningRate)
                .set("gamma", gamma.orElse(user.suitedGamma(0.5)))
                .set("memory", memory)
                .set("targetEverySlots", targetEverySlots)
                .set("exploreShare", exploreShare);
    }

    /** The critic's last input is the amount. */
    Networks networks(int features, int actions, RandomGenerator random) {
        return new Networks(
                Network.random(features, Networks.layers(hidden, 1), random),
                Network.random(features + 1, Networks.layers(hidden, actions), random));
    }
}
