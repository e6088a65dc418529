package fallow.sharing.bandit;

import fallow.sharing.Policy;
import fallow.sharing.baseline.Baseline;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;

/** Thompson sampling: a channel's index is drawn from its Beta posterior, from a uniform prior. */
public record Thompson() implements Baseline {
    @Override
    public String name() {
        return "thompson";
    }

    @Override
    public boolean learns() {
        return true;
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return user -> new Sampling(environment.drawn(), user);
    }

    /** A Beta(a, b) draw is x / (x + y) for Gamma draws of shapes a and b, which need almost no logarithms. */
    private static final class Sampling extends Player {
        private final UniformRandomProvider draws;
        private final ContinuousSampler[] idle = new ContinuousSampler[indices.length];
        private final ContinuousSampler[] busy = new ContinuousSampler[indices.length];

        Sampling(DrawnBand drawn, int user) {
            super(drawn);
            draws = drawn.run.random("policy posterior", user)::nextLong;
            Arrays.fill(idle, gamma(0));
            Arrays.fill(busy, gamma(0));
        }

        @Override
        void rank(RandomGenerator random) {
            idle[arm] = gamma(idlePulls[arm]);
            busy[arm] = gamma(pulls[arm] - idlePulls[arm]);
            for (int channel = 0; channel < indices.length; channel++) {
                double x = idle[channel].sample();
                indices[channel] = x / (x + busy[channel].sample());
            }
        }

        private ContinuousSampler gamma(int count) {
            return AhrensDieterMarsagliaTsangGammaSampler.of(draws, 1.0 + count, 1);
        }
    }
}
