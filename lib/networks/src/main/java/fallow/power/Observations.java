package fallow.power;

import java.util.Arrays;

/**
 * What each link knows as it picks its power: 41 numbers, however many links there are. All but its own coming gain is
 * at least a slot old. A ratio x enters as log₁₀(1 + x) / 4, and a rate divided by 10.
 */
final class Observations {
    static final int NEIGHBOURS = 5;
    static final int SIZE = 41;
    static final String IN_WORDS = "a ratio x enters as log10(1 + x) / 4, and a rate in bit/s/Hz divided by 10. Powers"
            + " received are over the noise, and gains are those of the top power. First the link's last power over the"
            + " top one, times 10,000; its own gain in the coming slot and in the last; its interference plus noise; the"
            + " power received from its 5 loudest interferers; the own gains of the 5 links that it harms most; and its"
            + " gain to each of those over their interference plus noise. Then the rates of itself, of those"
            + " interferers and of those links. Last, of the slot before, its interference plus noise, the 5 powers"
            + " received and the 5 interferers' rates";

    /** Where each part starts. The ratios come first, so that all links' are scaled in one loop. */
    private static final int DISTURBANCE = 3;

    private static final int RECEIVED = DISTURBANCE + 1;
    private static final int VICTIMS_GAINS = RECEIVED + NEIGHBOURS;
    private static final int HARMS = VICTIMS_GAINS + NEIGHBOURS;
    private static final int RATIOS = HARMS + NEIGHBOURS;

    private static final int INTERFERERS_RATES = 1;
    private static final int VICTIMS_RATES = INTERFERERS_RATES + NEIGHBOURS;
    private static final int RATES = VICTIMS_RATES + NEIGHBOURS;

    private static final int OLDER = 1 + 2 * NEIGHBOURS;
    private static final float QUARTER_DECADES_PER_DOUBLING = (float) (StrictMath.log10(2) / 4);

    private final int links;

    /** Each has a row for each link. */
    private final float[] ratios;

    private final float[] rates;
    private final float[] older;

    /** By link, its gain to each device in the last slot in which it sent. */
    private final float[] crossGains;

    private final float[] undisturbed;
    private final Loudest loudest = new Loudest();

    Observations(int links) {
        this.links = links;
        ratios = new float[links * RATIOS];
        rates = new float[links * RATES];
        older = new float[links * OLDER];
        crossGains = new float[links * links];
        undisturbed = new float[links];
    }

    /** Takes in the slot just played. */
    void update(Rates slot, Gains coming) {
        for (int link = 0; link < links; link++) {
            undisturbed[link] = (float) (1 / slot.disturbances[link]);
        }
        for (int link = 0; link < links; link++) {
            int first = link * RATIOS;
            System.arraycopy(ratios, first + DISTURBANCE, older, link * OLDER, 1 + NEIGHBOURS);
            System.arraycopy(rates, link * RATES + INTERFERERS_RATES, older, link * OLDER + 1 + NEIGHBOURS, NEIGHBOURS);
            ratios[first] = (float) (1e4 * slot.powers[link]);
            ratios[first + 1] = coming.own(link);
            ratios[first + 2] = slot.gains.own(link);
            ratios[first + DISTURBANCE] = (float) slot.disturbances[link];
            rates[link * RATES] = (float) slot.rates[link] / 10;
            noteInterferers(link, slot);
            noteVictims(link, slot);
        }
        for (int at = 0; at < ratios.length; at++) {
            ratios[at] = QUARTER_DECADES_PER_DOUBLING * Binary.log2(1 + ratios[at]);
        }
    }

    void write(int link, float[] into) {
        System.arraycopy(ratios, link * RATIOS, into, 0, RATIOS);
        System.arraycopy(rates, link * RATES, into, RATIOS, RATES);
        System.arraycopy(older, link * OLDER, into, RATIOS + RATES, OLDER);
    }

    private void noteInterferers(int link, Rates slot) {
        loudest.clear();
        for (int i = 0; i < slot.senderCount; i++) {
            int other = slot.senders[i];
            loudest.offer(other == link ? 0 : slot.gains.between(other, link) * (float) slot.powers[other], other);
        }
        for (int rank = 0; rank < NEIGHBOURS; rank++) {
            float received = loudest.value(rank);
            ratios[link * RATIOS + RECEIVED + rank] = received;
            rates[link * RATES + INTERFERERS_RATES + rank] =
                    received > 0 ? (float) slot.rates[loudest.link(rank)] / 10 : 0;
        }
    }

    private void noteVictims(int link, Rates slot) {
        for (int other = 0; slot.powers[link] > 0 && other < links; other++) {
            crossGains[link * links + other] = other == link ? 0 : slot.gains.between(link, other);
        }
        loudest.clear();
        for (int other = 0; other < links; other++) {
            loudest.offer(crossGains[link * links + other] * undisturbed[other], other);
        }
        for (int rank = 0; rank < NEIGHBOURS; rank++) {
            float harm = loudest.value(rank);
            ratios[link * RATIOS + HARMS + rank] = harm;
            ratios[link * RATIOS + VICTIMS_GAINS + rank] = harm > 0 ? slot.gains.own(loudest.link(rank)) : 0;
            rates[link * RATES + VICTIMS_RATES + rank] = harm > 0 ? (float) slot.rates[loudest.link(rank)] / 10 : 0;
        }
    }

    /**
     * The five largest of some values that are not negative, each kept with its link in one long. They are sorted
     * without a branch, since which is larger is as good as random.
     */
    private static final class Loudest {
        private final long[] sorted = new long[NEIGHBOURS];

        void clear() {
            Arrays.fill(sorted, 0);
        }

        void offer(float value, int link) {
            long rest = ((long) Float.floatToRawIntBits(value) << Integer.SIZE) | link;
            for (int rank = 0; rank < NEIGHBOURS; rank++) {
                long excess = (rest - sorted[rank]) & ~((rest - sorted[rank]) >> 63);
                sorted[rank] += excess;
                rest -= excess;
            }
        }

        float value(int rank) {
            return Float.intBitsToFloat((int) (sorted[rank] >> Integer.SIZE));
        }

        int link(int rank) {
            return (int) sorted[rank];
        }
    }
}
