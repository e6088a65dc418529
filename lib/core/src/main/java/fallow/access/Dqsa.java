package fallow.access;

import fallow.experiment.Alone;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.nn.Dense;
import fallow.nn.Layer;
import fallow.nn.Lstm;
import fallow.nn.Optimizer;
import fallow.rl.NetworkQ;
import fallow.rl.QAgent;
import fallow.rl.Replay;
import java.util.List;
import java.util.Optional;

/**
 * Deep Q-learning for spectrum access. An LSTM with a dueling head is trained centrally by double Q-learning on whole
 * episodes, and then each user runs it on its own actions and acknowledgements. An empty setting takes a default that
 * depends on the scenario's {@link AccessObjective}.
 *
 * @param hidden the LSTM's units
 * @param head the ReLU units between the LSTM and the value and advantages
 * @param collisionPenalty what training takes from a user's reward for a lost packet of its own, in packets
 * @param validationEpisodes the episodes that score each checkpoint of the second half of training, of which the best
 *     is kept; 0 keeps the last
 */
public record Dqsa(
        int hidden,
        int head,
        Updates updates,
        Exploration exploration,
        Optional<Double> collisionPenalty,
        int validationEpisodes)
        implements Access {
    private static final int USUAL_EPISODES = 2000;

    /**
     * How the weights are changed.
     *
     * @param batch the sequences in an update, each one user's episode
     * @param learningRate the rate at the start, which falls in a straight line to 0
     */
    public record Updates(
            Optional<Double> gamma,
            int episodesPerUpdate,
            int batch,
            int memoryEpisodes,
            double learningRate,
            Optimizer optimizer,
            int targetEveryUpdates) {
        public Updates {
            gamma.ifPresent(discount -> Require.probability("gamma", discount));
            Require.between("episodesPerUpdate", episodesPerUpdate, 1, 10_000);
            Require.between("batch", batch, 1, 4096);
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
            double startAlpha,
            double startBeta,
            double finalBeta,
            double exploreShare,
            double echo,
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
        Require.between("hidden", hidden, 1, 2048);
        Require.between("head", head, 1, 2048);
        collisionPenalty.ifPresent(penalty -> Require.between("collisionPenalty", penalty, 0, 1000));
        Require.between("validationEpisodes", validationEpisodes, 0, 100_000);
    }

    static Dqsa standard() {
        return new Dqsa(
                16,
                16,
                new Updates(Optional.empty(), 1, 32, 200, 0.01, Optimizer.ADAM, 5),
                new Exploration(0.05, 3, 8, 0.5, 0.7, Optional.empty()),
                Optional.empty(),
                32);
    }

    public Dqsa hidden(int units) {
        return set("hidden", units);
    }

    /** A copy with any one setting changed, as in {@code set("gamma", 0.95)}. */
    public Dqsa set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    /** Trains as an experiment of standard length does with this seed, and keeps the network. */
    public TrainedDqsa train(Contention net, long seed) {
        return Alone.run(this, net, seed, run -> new Trainer(this, net, run).train());
    }

    @Override
    public String name() {
        return "dqsa";
    }

    @Override
    public Senders prepare(Contention net, RunContext run) {
        var trainer = new Trainer(this, net, run);
        return trainer.train().senders(net, run, trainer.curves());
    }

    @Override
    public Footprint footprint(Contention net, Budget budget) {
        int features = Observations.features(net.channels());
        double replayBytes =
                (double) rememberedEpisodes(net, budget) * net.users() * Replay.bytes(net.episodeSlots(), features, 1);
        // The network and its target each keep gates, states and their gradients for every row of a batch.
        double rowFloats = 32.0 * Math.max(hidden, QAgent.PADDING) + 4 * head + 8 * features;
        double rows = (double) updates.batch * net.episodeSlots() + net.users();
        // Beside the 10 floats a weight of any learner, the best checkpoint and its successor have 3 each.
        double weights = hidden * (4.0 * (features + hidden) + head);
        return new Footprint(
                replayBytes + Float.BYTES * (rowFloats * rows + 16 * weights),
                "users, episodeSlots, memoryEpisodes, batch or hidden");
    }

    @Override
    public double estimatedSeconds(Contention net, Budget budget) {
        double rowsPerSlot = 1.5 * net.users() + 4.0 * updates.batch / updates.episodesPerUpdate;
        return 5e-11 * hidden * (hidden + 150) * rowsPerSlot * episodes(net, budget) * net.episodeSlots();
    }

    List<Layer> layers(int channels) {
        return NetworkQ.withHead(List.of(new Lstm(hidden), Dense.relu(head)), channels + 1, true);
    }

    /** The training slots, rounded up to whole episodes. */
    static int episodes(Contention net, Budget budget) {
        int slots = budget.trainingSlots(USUAL_EPISODES * net.episodeSlots());
        return (slots + net.episodeSlots() - 1) / net.episodeSlots();
    }

    int rememberedEpisodes(Contention net, Budget budget) {
        return Math.max(1, Math.min(updates.memoryEpisodes, episodes(net, budget)));
    }
}
