package fallow.sharing.bandit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class McTopMTest {
    @Property(tries = 500, seed = "1")
    void klUcbAgreesWithBisectionFromAnyGuess(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        int pulls = (int) Math.exp(random.nextDouble(15));
        double mean = (double) random.nextInt(pulls + 1) / pulls;
        double bound = random.nextDouble(20) / pulls;
        double low = mean;
        double high = 1;
        for (int halving = 0; halving < 40; halving++) {
            double q = (low + high) / 2;
            boolean within = term(mean, q) + term(1 - mean, 1 - q) <= bound;
            low = within ? q : low;
            high = within ? high : q;
        }
        assertThat(McTopM.klUcb(mean, bound, random.nextDouble())).isCloseTo(low, within(1e-5));
    }

    private static double term(double p, double q) {
        return p == 0 ? 0 : p * Math.log(p / q);
    }
}
