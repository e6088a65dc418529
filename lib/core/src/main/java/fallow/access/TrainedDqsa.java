package fallow.access;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.experiment.Budget;
import fallow.experiment.Curve;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import fallow.rl.NetworkQ;
import java.util.Map;

/** A DQSA network that learns no more. Any number of users can run it, on as many channels as it was trained for. */
public final class TrainedDqsa implements Access {
    private final Network network;
    private final Contention trainedOn;
    private final double beta;

    TrainedDqsa(Network network, Contention trainedOn, double beta) {
        this.network = network;
        this.trainedOn = trainedOn;
        this.beta = beta;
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
        users.actBy(0, beta);
        return users;
    }

    @JsonValue
    @Override
    public String toString() {
        return "dqsa trained on " + trainedOn;
    }
}
