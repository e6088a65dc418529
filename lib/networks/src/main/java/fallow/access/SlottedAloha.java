package fallow.access;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.SlottedScenario;
import fallow.experiment.Method;
import fallow.input.Require;
import fallow.learn.PerUserStrategy;
import java.util.Optional;

/**
 * Slotted ALOHA: in each slot a user sends with probability p, on a random channel.
 *
 * @param sendProbability p; by default the best one, min(1, K/N) for K channels and N users
 */
public record SlottedAloha(Optional<Double> sendProbability) implements Access, PerUserStrategy {
    public SlottedAloha {
        sendProbability.ifPresent(p -> Require.probability("sendProbability", p));
    }

    public SlottedAloha sendProbability(double p) {
        return new SlottedAloha(Optional.of(p));
    }

    /** The closed form of its throughput, N·q·(1 − q)^(N − 1) with q = p/K. */
    public double throughput(Contention net) {
        double perChannel = probability(net.users(), net.channels()) / net.channels();
        return net.users() * perChannel * StrictMath.pow(1 - perChannel, net.users() - 1);
    }

    @Override
    public String name() {
        return "aloha";
    }

    @Override
    public Agent<LocalView> agent(AgentContext user) {
        int channels = user.spaces().actions() - 1;
        double p = probability(user.users(), channels);
        return seen -> seen.random().nextDouble() < p ? 1 + seen.random().nextInt(channels) : AccessPolicy.SILENT;
    }

    private double probability(int users, int channels) {
        return sendProbability.orElse(Math.min(1, (double) channels / users));
    }

    @Override
    public Optional<Method<SlottedScenario>> floor() {
        return Optional.empty();
    }
}
