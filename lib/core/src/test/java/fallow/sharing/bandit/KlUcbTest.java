package fallow.sharing.bandit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KlUcbTest {
    /** A channel that is tried now and then, as the slots go by in small steps and large ones. */
    @Property(tries = 200, seed = "1")
    void everyIndexAgreesWithBisection(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        var channel = new KlUcb();
        int pulls = (int) Math.exp(random.nextDouble(15));
        int idle = random.nextInt(pulls + 1);
        double log = random.nextDouble(20);
        for (int turn = 0; turn < 30; turn++) {
            double mean = (double) idle / pulls;
            assertThat(channel.index(mean, log / pulls)).isCloseTo(bisected(mean, log / pulls), within(1e-5));
            log += Math.exp(-random.nextDouble(12));
            if (random.nextInt(4) == 0) {
                pulls++;
                idle += random.nextInt(2);
            }
        }
    }

    private static double bisected(double mean, double bound) {
        double low = mean;
        double high = 1;
        for (int halving = 0; halving < 40; halving++) {
            double q = (low + high) / 2;
            boolean within = term(mean, q) + term(1 - mean, 1 - q) <= bound;
            low = within ? q : low;
            high = within ? high : q;
        }
        return low;
    }

    private static double term(double p, double q) {
        return p == 0 ? 0 : p * Math.log(p / q);
    }
}
