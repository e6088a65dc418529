package fallow.access;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Range;
import fallow.experiment.Tunable;
import fallow.input.Default;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.learn.AgentCost;
import fallow.learn.Blueprint;
import fallow.learn.History;
import fallow.learn.value.Actor;
import fallow.learn.value.NetworkQ;
import fallow.learn.value.QFunction;
import fallow.learn.value.QModel;
import fallow.learn.value.QSettings;
import fallow.learn.value.QTask;
import fallow.nn.Dense;
import fallow.nn.Layer;
import fallow.nn.Lstm;
import fallow.nn.Optimizer;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Deep Q-learning for spectrum access. An LSTM with a dueling head is trained centrally by double Q-learning on whole
 * episodes, and then each user runs it on its own actions and acknowledgements. An empty setting takes a default that
 * depends on the scenario's {@link AccessObjective} or its number of channels.
 *
 * @param hidden the LSTM's units
 * @param head the ReLU units between the LSTM and the value and advantages
 * @param collisionPenalty what training takes from a user's reward for a lost packet of its own, in packets
 * @param validationEpisodes the episodes that score each checkpoint of the second half of training, of which the best
 *     is kept; 0 keeps the last
 */
public record Dqsa(
        Optional<Integer> hidden,
        Optional<Integer> head,
        @Default("{}") Updates updates,
        @Default("{}") Exploration exploration,
        Optional<Double> collisionPenalty,
        @Default("32") int validationEpisodes)
        implements Access, Blueprint.Source, Tunable {

    /**
     * How the weights are changed.
     *
     * @param batch the sequences in an update, each one user's episode
     * @param learningRate the rate at the start, which falls in a straight line to 0
     */
    public record Updates(
            Optional<Double> gamma,
            @Default("1") int episodesPerUpdate,
            Optional<Integer> batch,
            @Default("200") int memoryEpisodes,
            @Default("0.01") double learningRate,
            @Default("adam") Optimizer optimizer,
            @Default("5") int targetEveryUpdates) {
        public Updates {
            gamma.ifPresent(discount -> Require.probability("gamma", discount));
            Require.between("episodesPerUpdate", episodesPerUpdate, 1, 10_000);
            batch.ifPresent(size -> Require.between("batch", size, 1, 4096));
            Require.between("memoryEpisodes", memoryEpisodes, 1, 1_000_000);
            Require.positive("learningRate", learningRate, 1e6);
            Require.between("targetEveryUpdates", targetEveryUpdates, 1, 1_000_000);
        }
    }

    /**
     * How users act in training: by (1 − α)·softmax(βQ) + α/(K + 1), or by echoing an earlier action of their own.
     *
     * @param exploreShare the share of training over which α falls to 0 and β rises to {@code finalBeta}
     * @param echo the probability of an echo at the start; it fades out between 0.8 and 1.2 times that share
     * @param echoSlots how far back the echoed action lies
     */
    public record Exploration(
            @Default("0.05") double startAlpha,
            @Default("6") double startBeta,
            @Default("8") double finalBeta,
            @Default("0.5") double exploreShare,
            @Default("0.7") double echo,
            Optional<Integer> echoSlots) {
        public Exploration {
            Require.probability("startAlpha", startAlpha);
            Require.between("startBeta", startBeta, 1e-6, 1e6);
            Require.between("finalBeta", finalBeta, 1e-6, 1e6);
            Require.positive("exploreShare", exploreShare, 1);
            Require.probability("echo", echo);
            echoSlots.ifPresent(slots -> Require.between("echoSlots", slots, 1, 10_000));
        }
    }

    public Dqsa {
        hidden.ifPresent(units -> Require.between("hidden", units, 1, 2048));
        head.ifPresent(units -> Require.between("head", units, 1, 2048));
        collisionPenalty.ifPresent(penalty -> Require.between("collisionPenalty", penalty, 0, 1000));
        Require.between("validationEpisodes", validationEpisodes, 0, 100_000);
    }

    public Dqsa hidden(int units) {
        return set("hidden", units);
    }

    @Override
    public List<Range> ranges() {
        return List.of(
                Range.between("learningRate", 0.001, 0.03),
                Range.of("gamma", 0.5, 0.75, 0.9),
                Range.between("exploreShare", 0.2, 0.8));
    }

    /** A copy with any one setting changed, as in {@code set("gamma", 0.95)}. */
    @Override
    public Dqsa set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public TrainedDqsa train(SlottedScenario net, long seed) {
        return new TrainedDqsa(Access.super.train(net, seed));
    }

    @Override
    public String name() {
        return "dqsa";
    }

    @Override
    public boolean sharesParameters(Spaces spaces) {
        return true;
    }

    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        AgentContext first = users.get(0);
        Spaces spaces = first.spaces();
        var function = (NetworkQ)
                model().create(spaces.stateSize(), spaces.actions(), first.run().random("weights"));
        return first.trainingSlots() > 0 ? new DqsaTrainer(this, function, users).agents() : running(function, users);
    }

    @Override
    public Optional<Blueprint> blueprint(Spaces spaces, int users, float[] parameters) {
        var function = (NetworkQ) model().create(spaces.stateSize(), spaces.actions(), new SplittableRandom(0));
        function.setParameters(parameters);
        var state = new History.Layout(false, 1, 0);
        return Optional.of(new Blueprint(
                List.of(state), 0, Optional.empty(), function.network(), 1 / exploration.finalBeta, false));
    }

    @Override
    public AgentCost cost(AgentContext user) {
        AgentCost common = model().cost(task(user, user.users()), learning(user, user.users(), 0));
        double episodeBytes =
                (double) user.episodeSlots() * (Float.BYTES * user.spaces().stateSize() + 64);
        return common.times(1.0 / user.users())
                .plus(episodeBytes, "users, episodeSlots, memoryEpisodes, batch or hidden");
    }

    /** Its settings in the terms of the shared learner, for so many users' episodes. */
    QSettings learning(AgentContext user, int users, double usualGamma) {
        long slots = user.episodeSlots();
        long episodes = Math.max(1, Math.min(updates.memoryEpisodes, user.trainingSlots() / slots));
        // A sequence teaches about one channel at most.
        int usualBatch = Math.max(32, Math.min(200, 10 * (user.spaces().actions() - 1)));
        return QSettings.DEFAULTS
                .set("batch", updates.batch.orElse(usualBatch))
                .set("updateEverySlots", capped(updates.episodesPerUpdate * slots))
                .set("targetEverySlots", capped(updates.episodesPerUpdate * slots * updates.targetEveryUpdates))
                .set("memory", capped(episodes * users * slots))
                .set("learningRate", updates.learningRate)
                .set("gamma", updates.gamma.orElse(usualGamma))
                .set("doubleQ", true)
                .set("scaleRewards", false);
    }

    static QTask task(AgentContext user, int users) {
        return QTask.of(
                user,
                users,
                user.spaces().stateSize(),
                user.episodeSlots(),
                QTask.Experience.EPISODES,
                user.trainingSlots());
    }

    private static int capped(long slots) {
        return (int) Math.min(slots, Integer.MAX_VALUE);
    }

    private QModel model() {
        return new Model(hidden, head, true, updates.optimizer);
    }

    private record Model(Optional<Integer> hidden, Optional<Integer> head, boolean dueling, Optimizer optimizer)
            implements QModel.Layered {
        /** It must remember which channel it holds, so more channels need more units. Saved networks rely on this rule. */
        @Override
        public List<Layer> hiddenLayers(int features, int actions) {
            int channels = actions - 1;
            int usual = channels <= 3 ? 16 : channels <= 12 ? 32 : 64;
            return List.of(new Lstm(hidden.orElse(usual)), Dense.relu(head.orElse(usual)));
        }
    }

    /** Users who run a network without exploring. They keep the softmax, since only their draws tell them apart. */
    List<? extends Agent<?>> running(QFunction function, List<AgentContext> users) {
        var actor = new Actor(function, users.size());
        return IntStream.range(0, users.size())
                .mapToObj(row -> new DqsaAgent(this, function, actor, row, users.get(row)))
                .toList();
    }
}
