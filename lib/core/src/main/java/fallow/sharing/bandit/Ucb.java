package fallow.sharing.bandit;

import fallow.sharing.Policy;
import fallow.sharing.baseline.Baseline;
import fallow.sharing.simulation.BandEnvironment;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** UCB1 (Auer, Cesa-Bianchi and Fischer 2002): a channel's index after n of t pulls is its mean + √(2·ln t / n). */
public record Ucb() implements Baseline {
    @Override
    public String name() {
        return "ucb";
    }

    @Override
    public boolean learns() {
        return true;
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return user -> new Player(environment.drawn()) {
            @Override
            void rank(RandomGenerator random) {
                double twiceLog = 2 * StrictMath.log(allPulls);
                for (int channel = 0; channel < indices.length; channel++) {
                    indices[channel] = pulls[channel] == 0
                            ? Double.POSITIVE_INFINITY
                            : (idlePulls[channel] + Math.sqrt(twiceLog * pulls[channel])) / pulls[channel];
                }
            }
        };
    }
}
