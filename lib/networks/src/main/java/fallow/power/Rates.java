package fallow.power;

/** One slot as it was played: each link's rate, log₂(1 + min(SINR, 30 dB)), and its effect on the sum of rates. */
final class Rates {
    private static final double SINR_CAP = 1000;

    /** So many factors of at most 1 + the cap fit in a double, and one logarithm then serves for all. */
    private static final int FACTORS_PER_LOG = 64;

    final Gains gains;

    /** By link. Powers are shares of the top one, and a disturbance is interference plus noise, over the noise. */
    final double[] powers;

    final double[] disturbances;
    final double[] rates;

    /** The first {@link #senderCount} are the links that sent. Only their rates can change. */
    final int[] senders;

    int senderCount;

    private final double[] signals;
    private final double[] ofStation;
    private final double[] products = new double[PowerControl.ACTIONS];
    private final double[] sums = new double[PowerControl.ACTIONS];

    Rates(int cells, int links) {
        gains = Gains.blank(cells, links);
        powers = new double[links];
        disturbances = new double[links];
        rates = new double[links];
        senders = new int[links];
        signals = new double[links];
        ofStation = new double[cells];
    }

    /** Plays a slot at the {@link #powers}. */
    void play(Gains channel) {
        gains.copyFrom(channel);
        gains.writeReceived(powers, ofStation, disturbances);
        senderCount = 0;
        for (int link = 0; link < rates.length; link++) {
            signals[link] = gains.own(link) * powers[link];
            disturbances[link] = Math.max(1, disturbances[link] - signals[link]);
            rates[link] = Binary.log2((float) factor(signals[link], disturbances[link]));
            senders[senderCount] = link;
            senderCount += powers[link] > 0 ? 1 : 0;
        }
    }

    /**
     * Writes a weighted sum of all rates with one link at each of some powers, less that with the link at the first.
     * Everyone else keeps the power that it had.
     */
    void writeEffects(int link, double[] tried, double[] weights, float[] into) {
        for (int level = 0; level < tried.length; level++) {
            products[level] = factor(gains.own(link) * tried[level], disturbances[link]);
            sums[level] = 0;
        }
        double weight = weights[link];
        for (int i = 0, factors = 1; i < senderCount; i++, factors++) {
            int other = senders[i];
            if (other == link) {
                continue;
            } else if (weights[other] != weight || factors > FACTORS_PER_LOG) {
                addLogs(tried.length, weight);
                weight = weights[other];
                factors = 0;
            }
            double gain = gains.between(link, other);
            double without = Math.max(1, disturbances[other] - gain * powers[link]);
            for (int level = 0; level < tried.length; level++) {
                products[level] *= factor(signals[other], without + gain * tried[level]);
            }
        }
        addLogs(tried.length, weight);
        for (int level = 0; level < tried.length; level++) {
            into[level] = (float) (sums[level] - sums[0]);
        }
    }

    private void addLogs(int levels, double weight) {
        for (int level = 0; level < levels; level++) {
            sums[level] += weight * Binary.log2(products[level]);
            products[level] = 1;
        }
    }

    /** 2 to the power of the rate. */
    private static double factor(double signal, double disturbance) {
        double sinr = signal / disturbance;
        return 1 + (sinr < SINR_CAP ? sinr : SINR_CAP);
    }
}
