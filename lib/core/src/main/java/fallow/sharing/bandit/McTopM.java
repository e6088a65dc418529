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
    @Override
    public String name() {
        return "mctopm";
    }

    @Override
    public boolean learns() {
        return true;
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return user -> new MusicalChairs(environment.drawn());
    }

    private static final class MusicalChairs extends Player {
        private final int chairs;
        private final double[] earlier = new double[indices.length];
        private final KlUcb[] bounds = new KlUcb[indices.length];
        private final double[] sorted = new double[indices.length];
        private boolean seated;
        private boolean collided;

        MusicalChairs(DrawnBand drawn) {
            super(drawn);
            chairs = Math.min(drawn.size.users(), indices.length);
            Arrays.setAll(bounds, channel -> new KlUcb());
        }

        @Override
        void rank(RandomGenerator random) {
            double log = StrictMath.log(allPulls);
            for (int channel = 0; channel < indices.length; channel++) {
                indices[channel] = pulls[channel] == 0
                        ? Double.POSITIVE_INFINITY
                        : bounds[channel].index((double) idlePulls[channel] / pulls[channel], log / pulls[channel]);
            }
        }

        @Override
        int choose(RandomGenerator random) {
            int better = 0;
            boolean untried = false;
            for (double index : indices) {
                better += index > indices[arm] ? 1 : 0;
                untried |= index == Double.POSITIVE_INFINITY;
            }
            int chosen = arm;
            if (untried) {
                chosen = super.choose(random);
                seated = false;
            } else if (collided && !seated) {
                chosen = anyChair(Double.POSITIVE_INFINITY, random);
            } else if (better >= chairs) {
                // A channel that has just overtaken its own is the one least likely to be somebody's chair.
                chosen = anyChair(earlier[arm], random);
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

        /** At random, among its N best channels whose index was at most this a slot ago. */
        private int anyChair(double mostEarlier, RandomGenerator random) {
            System.arraycopy(indices, 0, sorted, 0, sorted.length);
            Arrays.sort(sorted);
            double leastNow = sorted[sorted.length - chairs];
            int chosen = -1;
            for (int channel = 0, found = 0; channel < indices.length; channel++) {
                if (indices[channel] >= leastNow && earlier[channel] <= mostEarlier && random.nextInt(++found) == 0) {
                    chosen = channel;
                }
            }
            return chosen >= 0 ? chosen : anyChair(Double.POSITIVE_INFINITY, random);
        }
    }
}
