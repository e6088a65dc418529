package fallow.access;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.experiment.Budget;
import fallow.experiment.Curve;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Floats;
import fallow.input.Json;
import fallow.input.Require;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import fallow.rl.NetworkQ;
import java.nio.file.Path;
import java.util.Map;

/** A DQSA network that learns no more. Any number of users can run it, on as many channels as it was trained for. */
public final class TrainedDqsa implements Access {
    private static final String FORMAT = "fallow-dqsa";
    private static final int VERSION = 1;

    private final Dqsa learner;
    private final Contention trainedOn;
    private final Network network;

    /** @param weights as {@link Floats}, in the order of {@link Network#parameters} */
    private record InFile(String format, int version, Dqsa learner, Contention trainedOn, String weights) {}

    TrainedDqsa(Dqsa learner, Contention trainedOn, Network network) {
        this.learner = learner;
        this.trainedOn = trainedOn;
        this.network = network;
    }

    public static TrainedDqsa load(Path file) {
        return Json.read(file, tree -> {
            if (!tree.path("format").asText().equals(FORMAT)) {
                throw new BadInputException("this is no file of a trained dqsa");
            }
            Json.requireVersion(tree, VERSION);
            InFile stored = Json.bind(tree, InFile.class, FileAccess.folderOf(file));
            int channels = stored.trainedOn.channels();
            var network = new Network(Observations.features(channels), stored.learner.layers(channels));
            network.setParameters(Floats.decode("weights", stored.weights, network.parameters().length));
            return new TrainedDqsa(stored.learner, stored.trainedOn, network);
        });
    }

    /** Writes the JSON file that {@link #load} reads. */
    public void save(Path file) {
        Json.write(
                file, Json.tree(new InFile(FORMAT, VERSION, learner, trainedOn, Floats.encode(network.parameters()))));
    }

    @Override
    public String name() {
        return "trained dqsa";
    }

    @Override
    public void check(Contention net, Budget budget) {
        if (net.channels() != trainedOn.channels()) {
            throw Require.refusal("channels", net.channels(), trainedOn.channels() + ", as in this network's training");
        }
    }

    @Override
    public Senders prepare(Contention net, RunContext run) {
        check(net, run.budget());
        return senders(net, run, Map.of());
    }

    Senders senders(Contention net, RunContext run, Map<String, Curve> curves) {
        var function = new NetworkQ(network.copy(), Optimizer.SGD);
        var users = new SharedNetwork(function, net.channels(), PolicyMethod.streams(net, run, "policy"), curves);
        users.actBy(0, learner.exploration().finalBeta());
        return users;
    }

    @JsonValue
    @Override
    public String toString() {
        return "dqsa trained on " + trainedOn;
    }
}
