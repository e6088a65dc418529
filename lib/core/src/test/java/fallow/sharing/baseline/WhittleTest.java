package fallow.sharing.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.sharing.MarkovChannel;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhittleTest {
    private static final int AGES = 80;

    /** By its definition: for a little less than the index one sends, and for a little more one rests. */
    @ParameterizedTest
    @CsvSource({"0.8, 0.85", "0.9, 0.5", "0.2, 0.1", "0.4, 0.05"})
    void theIndexIsThePaymentAtWhichRestingIsAsGood(double stayIdle, double stayBusy) {
        var chain = new MarkovChannel(stayIdle, stayBusy);
        double[] beliefs = new double[2 * AGES];
        Arrays.setAll(beliefs, state -> state < 2 ? chain.idleAfter(state == 1) : chain.idleNext(beliefs[state - 2]));
        for (int state = 0; state < 10; state++) {
            double index = Whittle.index(chain, beliefs[state]);
            assertThat(gainOfSending(beliefs, index - 1e-3)[state]).isPositive();
            assertThat(gainOfSending(beliefs, index + 1e-3)[state]).isNegative();
        }
    }

    /** Value iteration on one channel, in half steps so that it cannot go round in circles. */
    private static double[] gainOfSending(double[] beliefs, double payment) {
        double[] values = new double[beliefs.length];
        double[] gains = new double[beliefs.length];
        for (int sweep = 0; sweep < 2000; sweep++) {
            double[] before = values.clone();
            for (int state = 0; state < values.length; state++) {
                double resting = payment + before[state + 2 < values.length ? state + 2 : state];
                gains[state] = beliefs[state] * (1 + before[0]) + (1 - beliefs[state]) * before[1] - resting;
                values[state] = (before[state] + resting + Math.max(0, gains[state])) / 2;
            }
        }
        return gains;
    }
}
