package fallow.sharing.optimum;

import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.PrimaryModel;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Free channels that move on with probability p, in a known order (Wang, Liu, Gomes and Krishnamachari 2018). A user
 * who knows where they were is right with probability max(p, 1 − p), and its outcome tells it where they are now. So
 * it does as well on its own channel as one that senses the band.
 */
final class Switching implements Solution {
    private final DrawnBand drawn;
    private final PrimaryModel.Hopping hopping;
    private final LoneUser user;
    private final double atHop;

    Switching(DrawnBand drawn, PrimaryModel.Hopping hopping) {
        this.drawn = drawn;
        this.hopping = hopping;
        user = new LoneUser(drawn);
        int free = hopping.idleChannels();
        Unsolved.unless(
                free > 0 && free < drawn.size.channels() && drawn.size.channels() % free == 0,
                "it needs idleChannels to divide the band into two or more equal parts");
        atHop = user.expected(Math.max(hopping.moveProbability(), 1 - hopping.moveProbability()));
        Unsolved.unless(atHop > 0, "it needs a packet to be worth the risk when the free channels may move");
    }

    @Override
    public double meanReward() {
        return (atHop + (hopping.dwellSlots() - 1) * user.expected(1)) / hopping.dwellSlots();
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return unused -> new Follower();
    }

    /** Keeps the probability that each part of the band is the free one, and sends in the likeliest. */
    private final class Follower implements Policy {
        private final List<Integer> order = PrimaryModel.Hopping.order(drawn.size.channels(), drawn.primaryLayout());
        private final double[] free = new double[order.size() / hopping.idleChannels()];

        Follower() {
            Arrays.fill(free, 1.0 / free.length);
        }

        @Override
        public int act(Observation seen) {
            weigh(seen);
            if ((seen.slot() + 1) % hopping.dwellSlots() == 0) {
                hop();
            }
            int best = 0;
            for (int part = 1; part < free.length; part++) {
                best = free[part] > free[best] ? part : best;
            }
            return seen.send(channelIn(best), user.bestLevel(free[best]));
        }

        private void weigh(Observation seen) {
            double total = 0;
            for (int part = 0; part < free.length; part++) {
                boolean possible = seen.idleCount() > 0 ? seen.idle(channelIn(part)) : !seen.busy(channelIn(part));
                free[part] = possible ? free[part] : 0;
                total += free[part];
            }
            for (int part = 0; part < free.length; part++) {
                free[part] /= total;
            }
        }

        private void hop() {
            double before = free[free.length - 1];
            for (int part = 0; part < free.length; part++) {
                double here = free[part];
                free[part] += hopping.moveProbability() * (before - here);
                before = here;
            }
        }

        private int channelIn(int part) {
            return order.get(part * hopping.idleChannels());
        }
    }
}
