package fallow.hetnet;

import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.nn.Dense;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import fallow.rl.NetworkQ;
import fallow.rl.QAgent;
import fallow.rl.QSettings;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A deep Q-network for each user: {@code ddqn} and {@code dqn}.
 *
 * @param hidden the units of each ReLU layer
 */
public record DeepLearners(String name, List<Integer> hidden, boolean dueling, Optimizer optimizer, QSettings learning)
        implements Association {
    public DeepLearners {
        hidden = Require.entries("hidden", hidden, 16);
        hidden.forEach(units -> Require.between("hidden", units, 1, 4096));
    }

    public DeepLearners hidden(int... units) {
        return set("hidden", Arrays.stream(units).boxed().toList());
    }

    /** A copy with any one setting changed, as in {@code set("gamma", 0.9)}. */
    public DeepLearners set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public Controller prepare(Downlink downlink, RunContext run) {
        footprint(downlink.deployment().net(), run.budget(), Learners.meanActions(downlink.deployment()))
                .requireFitsOneRun(name);
        return Learners.train(this::create, learning, downlink, run);
    }

    @Override
    public Footprint footprint(Hetnet net, Budget budget) {
        return footprint(net, budget, net.channels());
    }

    @Override
    public double estimatedSeconds(Hetnet net, Budget budget) {
        double passesPerSlot = 1 + 5.0 * learning.batch() / learning.updateEverySlots();
        return 4e-11
                * weights(net, net.channels())
                * passesPerSlot
                * net.users()
                * budget.trainingSlots(Training.USUAL_SLOTS);
    }

    private NetworkQ create(int features, int actions, RandomGenerator random) {
        var layers = NetworkQ.withHead(hidden.stream().map(Dense::relu).toList(), actions, dueling);
        return new NetworkQ(Network.random(features, layers, random), optimizer);
    }

    private Footprint footprint(Hetnet net, Budget budget, double actions) {
        var task = new QAgent.Task(net.users(), (int) actions, 1, false, budget.trainingSlots(Training.USUAL_SLOTS));
        double bytes = task.bytes(
                learning,
                weights(net, actions),
                hidden.stream()
                        .mapToInt(units -> Math.max(units, QAgent.PADDING))
                        .sum());
        return new Footprint(net.users() * bytes, "users, hidden, batch or memory");
    }

    private double weights(Hetnet net, double actions) {
        double weights = 0;
        double inputs = net.users();
        for (int units : hidden) {
            weights += inputs * units;
            inputs = units;
        }
        return weights + inputs * actions;
    }
}
