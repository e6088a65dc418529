package fallow.sharing.bandit;

import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.baseline.Baseline;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/**
 * MCTopM on kl-UCB indices (Besson and Kaufmann 2018). Each of N users keeps to one of its N best channels. After a
 * slot there without a collision it is seated, and leaves it to the other to move. As in the authors' SMPyBandits,
 * one that collides before it is seated draws from all its N best, even if its channel has just dropped out of them.
 */
public record McTopM() implements Baseline {
    private static final double PRECISION = 1e-3;

    @Override
    public String name() {
        return "mctopm";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return user -> new MusicalChairs(environment.drawn());
    }

    /**
     * The largest q whose Kullback–Leibler divergence from the mean is within the bound, by Newton's method. From the
     * last slot's answer as the guess, one step is mostly enough.
     */
    static double klUcb(double mean, double bound, double guess) {
        if (mean == 0 || mean == 1 || bound == 0) {
            return 1 - (1 - mean) * StrictMath.exp(-bound);
        }
        double q = guess > mean && guess < 1 ? guess : (mean + 1) / 2;
        while (true) {
            double divergence = mean * StrictMath.log(mean / q) + (1 - mean) * StrictMath.log((1 - mean) / (1 - q));
            double next = Math.min((q + 1) / 2, q - (divergence - bound) * q * (1 - q) / (q - mean));
            if (!(Math.abs(next - q) > PRECISION * Math.min(q - mean, 1 - q) && next < 1)) {
                return next;
            }
            q = next;
        }
    }

    private static final class MusicalChairs extends Player {
        private final int chairs;
        private final double[] earlier = new double[indices.length];
        private final double[] sorted = new double[indices.length];
        private boolean seated;
        private boolean collided;

        MusicalChairs(DrawnBand drawn) {
            super(drawn);
            chairs = Math.min(drawn.size.users(), indices.length);
        }

        @Override
        void rank(RandomGenerator random) {
            double log = StrictMath.log(allPulls);
            for (int channel = 0; channel < indices.length; channel++) {
                indices[channel] = pulls[channel] == 0
                        ? Double.POSITIVE_INFINITY
                        : klUcb((double) idlePulls[channel] / pulls[channel], log / pulls[channel], indices[channel]);
            }
        }

        @Override
        int choose(RandomGenerator random) {
            System.arraycopy(indices, 0, sorted, 0, sorted.length);
            Arrays.sort(sorted);
            double least = sorted[sorted.length - chairs];
            int chosen = arm;
            if (sorted[sorted.length - 1] == Double.POSITIVE_INFINITY) {
                chosen = super.choose(random);
                seated = false;
            } else if (collided && !seated) {
                chosen = anyChannel(least, Double.POSITIVE_INFINITY, random);
            } else if (indices[arm] < least) {
                // A channel that has just overtaken its own is the one least likely to be somebody's chair.
                chosen = anyChannel(least, earlier[arm], random);
                seated = false;
            } else {
                seated = true;
            }
            System.arraycopy(indices, 0, earlier, 0, earlier.length);
            return chosen;
        }

        @Override
        public void learn(int action, double reward, Observation next) {
            super.learn(action, reward, next);
            collided = next.metAnother();
        }

        /** At random, among those whose index is now at least one value and was at most another a slot ago. */
        private int anyChannel(double leastNow, double mostEarlier, RandomGenerator random) {
            int chosen = -1;
            for (int channel = 0, found = 0; channel < indices.length; channel++) {
                if (indices[channel] >= leastNow && earlier[channel] <= mostEarlier && random.nextInt(++found) == 0) {
                    chosen = channel;
                }
            }
            return chosen >= 0 ? chosen : anyChannel(leastNow, Double.POSITIVE_INFINITY, random);
        }
    }
}
