package fallow.power;

import java.util.Arrays;

/**
 * WMMSE's rounds, from full power. With amplitudes v, own gains h², and all that device n receives as Tₙ:
 *
 * <pre>
 * uₙ = hₙ·vₙ / Tₙ     wₙ = 1 + SINRₙ     vₙ = min(1, wₙ·uₙ·hₙ / Σₘ wₘ·uₘ²·gain from n to m)
 * </pre>
 *
 * Links of one station have the same gains, so each sum is over the stations and not over the links.
 */
final class WmmseSolver {
    private static final int MOST_ROUNDS = 100;

    /** It stops once a round adds less than this to the sum of rates, in bit/s/Hz. */
    private static final double LEAST_GAIN = 0.01;

    /** By link, as shares of the top power. */
    final double[] powers;

    private final double[] received;
    private final double[] wanted;
    private final double[] ofStation;

    WmmseSolver(int cells, int links) {
        powers = new double[links];
        received = new double[links];
        wanted = new double[links];
        ofStation = new double[cells];
    }

    void solve(Gains gains) {
        Arrays.fill(powers, 1);
        double sum = sumOfRates(gains);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            improve(gains);
            double before = sum;
            sum = sumOfRates(gains);
            if (sum - before < LEAST_GAIN) {
                return;
            }
        }
    }

    /** Without the cap on the SINR. It leaves what each device receives for the next round. */
    private double sumOfRates(Gains gains) {
        gains.writeReceived(powers, ofStation, received);
        double sum = 0;
        for (int link = 0; link < powers.length; link++) {
            sum += Binary.log2((float) (received[link] / disturbance(gains, link)));
        }
        return sum;
    }

    private void improve(Gains gains) {
        Arrays.fill(ofStation, 0);
        for (int link = 0; link < powers.length; link++) {
            double own = gains.own(link);
            double disturbance = disturbance(gains, link);
            wanted[link] = own * Math.sqrt(powers[link]) / disturbance;
            double price = own * powers[link] / (disturbance * received[link]);
            for (int cell = 0; cell < ofStation.length; cell++) {
                ofStation[cell] += price * gains.byDevice()[link * ofStation.length + cell];
            }
        }
        for (int link = 0; link < powers.length; link++) {
            double amplitude = wanted[link] == 0 ? 0 : Math.min(1, wanted[link] / ofStation[gains.serving()[link]]);
            // Powers that shrink round by round would become subnormal numbers, which are slow.
            powers[link] = amplitude < 1e-50 ? 0 : amplitude * amplitude;
        }
    }

    private double disturbance(Gains gains, int link) {
        return Math.max(1, received[link] - gains.own(link) * powers[link]);
    }
}
