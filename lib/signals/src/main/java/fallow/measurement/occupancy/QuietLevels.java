package fallow.measurement.occupancy;

import fallow.radio.Decibels;
import java.util.function.IntFunction;

/** Each bin's mean level in its quietest slots, with the gain taken out. It is noise, or a signal that never stops. */
final class QuietLevels {
    private static final double LEAST_BURST_SHARE = 0.002;
    private static final double LONE_BURST_DB = 4;
    private static final double VALLEY_DB = 2;
    private static final double SURE_DB = 1;
    private static final double STEADY_SHARE = 0.8;

    /** NaN for a bin that is always missing. */
    final double[] levelDb;

    /** Two standard errors. */
    final double[] errorDb;

    /** Whether transmissions come and go in the bin. */
    final boolean[] active;

    /** Whether its level wanders or pauses, as a receiver's own does not, though too little to count as traffic. */
    final boolean[] fading;

    private final Noise noise;

    private record Mean(double levelDb, double errorDb) {}

    /**
     * Where few spectra were averaged, a weak signal hides a bin's quiet slots, and {@code width} bins find them
     * together.
     */
    QuietLevels(Levels.Sample sample, int width, IntFunction<Noise> noiseOfBins) {
        int bins = sample.slots().get(0).length;
        this.noise = noiseOfBins.apply(1);
        this.levelDb = new double[bins];
        this.errorDb = new double[bins];
        this.active = new boolean[bins];
        this.fading = new boolean[bins];
        Noise pooled = noiseOfBins.apply(width);
        for (int bin = 0; bin < bins; bin++) {
            double[] own = sample.series(bin, 1);
            double ownTopDb = noise.quietUpToDb(own);
            Mean quiet = mean(own, own, ownTopDb);
            active[bin] = isActive(own, ownTopDb, quiet.levelDb + noise.burstDb());
            boolean wanders = Noise.countUpTo(own, ownTopDb) < STEADY_SHARE * Noise.countUpTo(own, Levels.LIMIT);
            // Noise reaches much further down than up.
            boolean pauses = Noise.countUpTo(own, quiet.levelDb - noise.burstDb() - 3 * noise.marginDb(3)) > 2;
            fading[bin] = !active[bin] && (wanders || pauses);
            if (width > 1) {
                double[] around = sample.series(Math.max(0, Math.min(bins - width, bin - width / 2)), width);
                Mean together = mean(own, around, pooled.quietUpToDb(around));
                quiet = together.levelDb + together.errorDb < quiet.levelDb ? together : quiet;
            }
            levelDb[bin] = quiet.levelDb;
            errorDb[bin] = quiet.errorDb;
        }
        fillDips();
    }

    /** Of a bin's levels in the slots where a guide is at most a level. */
    private Mean mean(double[] levelsDb, double[] guideDb, double topDb) {
        double sum = 0;
        int count = 0;
        for (int slot = 0; slot < levelsDb.length; slot++) {
            if (guideDb[slot] <= topDb && !Double.isNaN(levelsDb[slot])) {
                sum += Levels.power((float) levelsDb[slot]);
                count++;
            }
        }
        return new Mean(Decibels.fromLinear(sum / count), noise.marginDb(2 / Math.sqrt(count)));
    }

    /** An unsure level that lies far below both of its neighbours does so by chance. */
    private void fillDips() {
        double[] own = levelDb.clone();
        for (int bin = 0; bin < own.length && own.length > 1; bin++) {
            double besideDb = Math.min(own[bin == 0 ? 1 : bin - 1], own[bin == own.length - 1 ? bin - 1 : bin + 1]);
            levelDb[bin] = errorDb[bin] > SURE_DB && own[bin] < besideDb - errorDb[bin] ? besideDb : own[bin];
        }
    }

    /** A signal that fades has high levels too, but no valley above its lowest ones. */
    private static boolean isActive(double[] levelsDb, double topDb, double burstDb) {
        int quiet = 0;
        int valley = 0;
        int bursts = 0;
        for (double db : levelsDb) {
            quiet += db <= topDb ? 1 : 0;
            valley += db > topDb && db <= topDb + VALLEY_DB ? 1 : 0;
            // One slot alone must be the louder to count.
            bursts += db > burstDb + LONE_BURST_DB ? 2 : db > burstDb ? 1 : 0;
        }
        return bursts >= Math.max(2, LEAST_BURST_SHARE * levelsDb.length) && 4 * valley <= quiet;
    }
}
