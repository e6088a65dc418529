package fallow.access;

import fallow.experiment.Curve;
import fallow.experiment.LearningCurves;
import fallow.experiment.RunContext;
import fallow.nn.Network;
import fallow.rl.NetworkQ;
import fallow.rl.QLearner;
import fallow.rl.Replay;
import java.util.Map;
import java.util.random.RandomGenerator;

/** DQSA's central unit: it collects every user's episodes, and trains the network that they share. */
final class Trainer {
    private final Dqsa dqsa;
    private final Contention net;
    private final RunContext run;
    private final int episodes;
    private final Network network;
    private final Replay replay;
    private final QLearner learner;
    private final SharedNetwork users;
    private final Observations observations;
    private final AccessEpisode episode;
    private final RandomGenerator echoes;
    private final LearningCurves curves = new LearningCurves();
    private double meanReward;

    Trainer(Dqsa dqsa, Contention net, RunContext run) {
        this.dqsa = dqsa;
        this.net = net;
        this.run = run;
        episodes = Dqsa.episodes(net, run.budget());
        int features = Observations.features(net.channels());
        network = Network.random(features, dqsa.layers(net.channels()), run.random("weights"));
        var function = new NetworkQ(network, dqsa.updates().optimizer());
        replay = new Replay(
                (long) dqsa.rememberedEpisodes(net, run.budget()) * net.users() * net.episodeSlots(), features, 1);
        // A shared reward carries the other users' noise, which a short horizon keeps small.
        double gamma = dqsa.updates().gamma().orElse(net.objective() == AccessObjective.COMPETITIVE ? 0.9 : 0.5);
        var rule = new QLearner.Rule(dqsa.updates().batch(), net.episodeSlots(), true, (float) gamma, true);
        learner = new QLearner(function, replay, rule, run.random("replay"));
        users = new SharedNetwork(function, net.channels(), PolicyMethod.streams(net, run, "training"), Map.of());
        observations = new Observations(net.channels());
        episode = new AccessEpisode(net);
        echoes = run.random("echoes");
    }

    TrainedDqsa train() {
        Network kept = network;
        double keptScore = Double.NEGATIVE_INFINITY;
        var stretch = new Tally();
        for (int done = 1; done <= episodes; done++) {
            double share = (done - 1.0) / episodes;
            explore(share);
            stretch.add(episode);
            remember(done);
            if (done % dqsa.updates().episodesPerUpdate() == 0) {
                update(share);
            }
            if (LearningCurves.due(done, episodes)) {
                curves.add((double) done * net.episodeSlots(), stretch.metrics());
                stretch = new Tally();
                if (2 * done > episodes) {
                    double score = validate(share);
                    kept = score >= keptScore ? network.copy() : kept;
                    keptScore = Math.max(score, keptScore);
                }
            }
            run.progress().report(share);
        }
        return new TrainedDqsa(dqsa, net, kept);
    }

    Map<String, Curve> curves() {
        return curves.byMetric();
    }

    /**
     * Plays one episode. Among users without habits an acknowledgement predicts nothing, so there is nothing to learn
     * and they stay at ALOHA. Echoes lend them a habit: to hold a channel, or for fairness to return in turn.
     */
    private void explore(double share) {
        Dqsa.Exploration plan = dqsa.exploration();
        double along = share / plan.exploreShare();
        double left = Math.max(0, 1 - along);
        users.actBy(plan.startAlpha() * left, plan.finalBeta() + (plan.startBeta() - plan.finalBeta()) * left);
        double echo = plan.echo() * Math.min(1, (1.2 - along) / 0.4);
        int turnSlots = (net.users() + net.channels() - 1) / net.channels();
        int lag = plan.echoSlots().orElse(net.objective() == AccessObjective.PROPORTIONAL_FAIR ? turnSlots : 1);
        episode.play((past, actions) -> {
            users.choose(past, actions);
            for (int user = 0; echo > 0 && past.slots() >= lag && user < actions.length; user++) {
                if (echoes.nextDouble() < echo) {
                    actions[user] = past.action(past.slots() - lag, user);
                }
            }
        });
    }

    private void remember(int done) {
        double[][] rewards = Rewards.of(episode, collisionPenalty());
        double sum = 0;
        for (int user = 0; user < net.users(); user++) {
            for (int slot = 0; slot < rewards.length; slot++) {
                replay.add(
                        observations.before(episode, slot, user),
                        episode.action(slot, user),
                        (float) rewards[slot][user],
                        observations.before(episode, slot + 1, user));
                sum += rewards[slot][user];
            }
        }
        double mean = sum / rewards.length / net.users();
        meanReward += (mean - meanReward) / Math.min(done, dqsa.updates().memoryEpisodes());
    }

    /**
     * By its own rate alone a user loses nothing in a collision, and so learns to send in most slots. In a crowd,
     * untrained users get so few packets through that a shared reward gives them no lead either.
     */
    private double collisionPenalty() {
        return dqsa.collisionPenalty()
                .orElse(
                        switch (net.objective()) {
                            case COMPETITIVE -> 1.0;
                            case SUM_RATE -> 0.25;
                            case PROPORTIONAL_FAIR -> net.users() > 4 * net.channels() ? 0.5 : 0.0;
                        });
    }

    private void update(double share) {
        // Episodes have one length, so centring shifts every action's value alike.
        learner.standardise((float) meanReward, 1);
        learner.update((float) (dqsa.updates().learningRate() * (1 - share)));
        if (learner.updates() % dqsa.updates().targetEveryUpdates() == 0) {
            learner.refreshTarget();
        }
    }

    /** The objective that the network reaches without exploration. It swings, since all users change at once. */
    private double validate(double share) {
        users.actBy(0, dqsa.exploration().finalBeta());
        double score = 0;
        for (int i = 0; i < run.budget().shortened(dqsa.validationEpisodes()); i++) {
            episode.play(users);
            score += Rewards.objective(episode);
            run.progress().report(share);
        }
        return score;
    }
}
