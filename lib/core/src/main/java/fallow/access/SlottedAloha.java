package fallow.access;

import fallow.experiment.RunContext;
import fallow.input.Require;
import java.util.Optional;

/**
 * Slotted ALOHA: in each slot a user sends with probability p, on a random channel.
 *
 * @param sendProbability p; by default the best one, min(1, K/N) for K channels and N users
 */
public record SlottedAloha(Optional<Double> sendProbability) implements Access {
    public SlottedAloha {
        sendProbability.ifPresent(p -> Require.probability("sendProbability", p));
    }

    public SlottedAloha sendProbability(double p) {
        return new SlottedAloha(Optional.of(p));
    }

    /** The closed form of its throughput, N·q·(1 − q)^(N − 1) with q = p/K. */
    public double throughput(Contention net) {
        double perChannel = probability(net) / net.channels();
        return net.users() * perChannel * StrictMath.pow(1 - perChannel, net.users() - 1);
    }

    @Override
    public String name() {
        return "aloha";
    }

    @Override
    public Senders prepare(Contention net, RunContext run) {
        double p = probability(net);
        AccessPolicy policy =
                (view, random) -> random.nextDouble() < p ? 1 + random.nextInt(view.channels()) : AccessPolicy.SILENT;
        return Access.policy(name(), policy).prepare(net, run);
    }

    private double probability(Contention net) {
        return sendProbability.orElse(Math.min(1, (double) net.channels() / net.users()));
    }
}
