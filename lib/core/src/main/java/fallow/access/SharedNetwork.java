package fallow.access;

import fallow.experiment.Curve;
import fallow.rl.Actors;
import fallow.rl.QFunction;
import java.util.Arrays;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Users who each run the same network on their own past, and act by (1 − α)·softmax(βQ) + α/(K + 1). */
final class SharedNetwork implements Senders {
    private final Actors actors;
    private final RandomGenerator[] streams;
    private final Observations observations;
    private final long[][] seen;
    private final Map<String, Curve> curves;
    private double alpha;
    private double beta = 1;

    SharedNetwork(QFunction function, int channels, RandomGenerator[] streams, Map<String, Curve> curves) {
        this.streams = streams;
        this.curves = curves;
        actors = new Actors(function, streams.length);
        observations = new Observations(channels);
        seen = new long[streams.length][];
    }

    void actBy(double newAlpha, double newBeta) {
        alpha = newAlpha;
        beta = newBeta;
    }

    @Override
    public void choose(AccessEpisode episode, int[] actions) {
        Arrays.setAll(seen, user -> observations.before(episode, episode.slots(), user));
        actors.softmax(seen, episode.slots() > 0, 1 / beta, streams, actions);
        for (int user = 0; alpha > 0 && user < actions.length; user++) {
            if (streams[user].nextDouble() < alpha) {
                actions[user] = streams[user].nextInt(episode.net().channels() + 1);
            }
        }
    }

    @Override
    public Map<String, Curve> curves() {
        return curves;
    }
}
