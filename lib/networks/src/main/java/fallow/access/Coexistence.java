package fallow.access;

import java.math.BigInteger;
import java.util.Arrays;

/** The best that users can do beside neighbours whose rules they know and cannot change (Yu, Wang and Liew 2019). */
final class Coexistence {
    private static final double MAX_STEPS = 2e7;

    private Coexistence() {}

    /**
     * The share of channel-slots that carry anyone's packet. A channel carries one if a user sends there and no
     * neighbour does, or else if exactly one neighbour does. In each slot the users take the channels where the first
     * is likelier by the most. NaN where the neighbours' frames take too long to come round together.
     */
    static double bestThroughput(Contention net) {
        double period = net.neighbours().stream()
                .map(neighbour -> BigInteger.valueOf(neighbour.frameSlots()))
                .reduce(BigInteger.ONE, (a, b) -> a.multiply(b).divide(a.gcd(b)))
                .doubleValue();
        if (period * (net.channels() + net.neighbours().size()) > MAX_STEPS) {
            return Double.NaN;
        }
        double packets = 0;
        for (int slot = 0; slot < period; slot++) {
            packets += bestPackets(net, slot);
        }
        return packets / period / net.channels();
    }

    private static double bestPackets(Contention net, int slot) {
        double[] none = new double[net.channels()];
        double[] one = new double[net.channels()];
        Arrays.fill(none, 1);
        for (Neighbour neighbour : net.neighbours()) {
            int channel = neighbour.channel() - 1;
            double sends = neighbour.sendProbabilityIn(slot);
            one[channel] = one[channel] * (1 - sends) + none[channel] * sends;
            none[channel] *= 1 - sends;
        }
        double[] gains = new double[none.length];
        Arrays.setAll(gains, channel -> Math.max(0, none[channel] - one[channel]));
        Arrays.sort(gains);
        return Arrays.stream(one).sum()
                + Arrays.stream(gains, Math.max(0, gains.length - net.users()), gains.length)
                        .sum();
    }
}
