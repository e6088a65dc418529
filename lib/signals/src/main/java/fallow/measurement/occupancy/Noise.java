package fallow.measurement.occupancy;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.util.KthSelector;

/**
 * How noise alone varies from slot to slot. Averaged noise power is gamma distributed, so its cube root is close to
 * normal (Wilson–Hilferty).
 *
 * @param spread the relative standard deviation of that cube root, 1 / (3√K) for K averaged spectra
 */
record Noise(double spread) {
    /** A channel must be quiet for somewhat more than this share of the time to show its floor. */
    private static final double LOWEST_SHARE = 0.02;

    private static final double LEAST_CLUSTER_DB = 2;
    private static final int MAX_ROUNDS = 20;
    private static final int LAGS = 4;

    /** A fifth of a normal variable's magnitudes lie under this many deviations, and half under the next. */
    private static final double FIFTH_SIGMAS = 0.2533;

    private static final double HALF_SIGMAS = 0.6745;

    /** From the levels over time of several parts of a band. */
    static Noise of(List<double[]> series) {
        // The small changes between nearby slots are noise, whatever the traffic, the gain and the floor's height.
        Noise noise = fromChanges(series, 0.2, FIFTH_SIGMAS);
        // A strong carrier is steadier than noise, and a fading one less steady, so each series' quiet slots decide.
        for (int round = 0; round < 2; round++) {
            noise = fromChanges(series.stream().map(noise::quietLevels).toList(), 0.5, HALF_SIGMAS);
        }
        return noise;
    }

    /** How far above the floor so many deviations reach. */
    double marginDb(double sigmas) {
        return 30 * Math.log10(1 + sigmas * spread);
    }

    /** A level this far above the quiet one is a transmission, beyond doubt. */
    double burstDb() {
        return Math.max(4.5, marginDb(5.5));
    }

    /** The top of the lowest cluster of levels, or NaN if all are missing. */
    double quietUpToDb(double[] levelsDb) {
        double[] known = known(levelsDb);
        double widthDb = Math.max(LEAST_CLUSTER_DB, marginDb(3));
        double topDb = Double.NaN;
        int middle = (int) Math.round(LOWEST_SHARE * known.length + 0.25);
        for (int round = 0, before = -1; round <= MAX_ROUNDS && middle != before && known.length > 0; round++) {
            before = middle;
            topDb = select(known, middle) + widthDb;
            middle = countUpTo(known, topDb) / 2;
        }
        return topDb;
    }

    static int countUpTo(double[] levelsDb, double topDb) {
        int count = 0;
        for (double db : levelsDb) {
            count += db <= topDb ? 1 : 0;
        }
        return count;
    }

    /** Of the values that are not NaN, or NaN if none is. */
    static double quantile(double[] values, double share) {
        double[] known = known(values);
        if (known.length == 0) {
            return Double.NaN;
        }
        double place = share * (known.length - 1);
        double below = select(known, (int) place);
        return place % 1 == 0 ? below : below + place % 1 * (select(known, (int) place + 1) - below);
    }

    /** The value that sorting would put at an index, in a fraction of the time. It reorders the values. */
    private static double select(double[] values, int index) {
        return new KthSelector().select(values, null, index);
    }

    private double[] quietLevels(double[] levelsDb) {
        double topDb = quietUpToDb(levelsDb);
        return Arrays.stream(levelsDb).filter(db -> db <= topDb).toArray();
    }

    private static Noise fromChanges(List<double[]> series, double share, double sigmas) {
        double[] changesDb = series.stream()
                .mapToDouble(levels -> quantile(changes(levels), share))
                .toArray();
        double changeDb = quantile(changesDb, 0.7);
        // For two cube roots a and b, (a − b) / (a + b) is tanh(dB · ln 10 / 60), and has a deviation of spread / √2.
        return new Noise(Double.isNaN(changeDb) ? 0 : Math.tanh(changeDb * Math.log(10) / 60) * Math.sqrt(2) / sigmas);
    }

    /** Over several lags, since traffic may alternate. */
    private static double[] changes(double[] levelsDb) {
        var changesDb = new double[LAGS * levelsDb.length];
        for (int pair = 0; pair < changesDb.length; pair++) {
            int earlier = pair / LAGS - pair % LAGS - 1;
            changesDb[pair] = earlier < 0 ? Double.NaN : Math.abs(levelsDb[pair / LAGS] - levelsDb[earlier]);
        }
        return changesDb;
    }

    /** A copy without the NaNs. */
    private static double[] known(double[] values) {
        var known = new double[values.length];
        int count = 0;
        for (double value : values) {
            known[count] = value;
            count += Double.isNaN(value) ? 0 : 1;
        }
        return count == known.length ? known : Arrays.copyOf(known, count);
    }
}
