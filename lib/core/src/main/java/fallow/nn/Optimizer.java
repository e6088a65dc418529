package fallow.nn;

/** A rule that moves a network's weights down its gradient. */
public enum Optimizer {
    /** Kingma and Ba's rule, with β₁ = 0.9, β₂ = 0.999 and ε = 1e-8. */
    ADAM,
    /** weights −= rate·gradient */
    SGD;

    /** An optimizer at work on one network. */
    @FunctionalInterface
    public interface Descent {
        void step(float rate);
    }

    public Descent on(Network network) {
        return switch (this) {
            case ADAM -> new Adam(network.weights, network.gradient);
            case SGD ->
                rate -> {
                    float[] weights = network.weights.change();
                    for (int at = 0; at < weights.length; at++) {
                        weights[at] -= rate * network.gradient[at];
                    }
                };
        };
    }
}
