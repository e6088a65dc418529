package fallow.measurement.occupancy;

import fallow.input.BadInputException;
import fallow.measurement.file.Words;
import fallow.radio.Decibels;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Measures one channel: the mean power of the bins whose centres lie in it, each as a multiple of its floor.
 */
public final class ChannelMeter {
    private static final double STEEP_DB = 10;

    private final int[] bins;
    private final double[] weights;

    /** For every bin of the recording, the level above which it alone is a burst. Empty if none is. */
    private final float[] peaksDb;

    private final double marginDb;
    private final int leakBins;

    private ChannelMeter(int[] bins, IntToDoubleFunction floorDb, float[] peaksDb, double marginDb, int leakBins) {
        this.leakBins = bins.length >= 4 * leakBins ? leakBins : 0;
        this.bins = bins;
        this.marginDb = marginDb;
        this.weights = IntStream.of(bins)
                .mapToDouble(floorDb)
                .map(db -> Double.isNaN(db) ? 0 : 1 / Levels.power((float) db))
                .toArray();
        this.peaksDb = peaksDb;
    }

    /** Of levels as they are recorded. */
    public static ChannelMeter of(Grid grid, double lowHz, double highHz) {
        grid.requireCovered(lowHz, highHz);
        int[] bins = grid.within(lowHz, highHz).stream()
                .flatMapToInt(run -> IntStream.range(run.first(), run.end()))
                .toArray();
        if (bins.length == 0) {
            throw new BadInputException("it holds no bin. The recording has bins of " + Words.frequency(grid.stepHz())
                    + " from " + Words.frequency(grid.lowHz()) + " to " + Words.frequency(grid.highHz()));
        }
        return new ChannelMeter(bins, bin -> 0, new float[0], 0, 0);
    }

    /** The same channel, busy above a level. */
    public ChannelMeter above(double thresholdDb) {
        return new ChannelMeter(bins, bin -> thresholdDb, new float[0], 0, 0);
    }

    /** The same channel, busy above the floor's margin, or when a burst too narrow to lift the mean stands out in one bin. */
    public ChannelMeter above(NoiseFloor floor, int leakBins) {
        double marginDb = floor.marginDb(bins.length);
        double steadyDb = new ChannelMeter(bins, floor::floorDb, peaksDb, 0, leakBins).levelDb(floor.quietDb());
        // A signal that never stops would flicker about a threshold just beneath it.
        marginDb = steadyDb > marginDb ? Math.min(marginDb, steadyDb / 2) : marginDb;
        return new ChannelMeter(bins, floor::floorDb, floor.peaksDb(), marginDb, leakBins);
    }

    public double marginDb() {
        return marginDb;
    }

    /** The mean power of the floor. */
    public double floorDb() {
        return Decibels.fromLinear(Arrays.stream(weights)
                .filter(weight -> weight > 0)
                .map(weight -> 1 / weight)
                .average()
                .orElse(Double.NaN));
    }

    /** Of the bins that were measured, or NaN if none was. */
    public double levelDb(float[] levelsDb) {
        return Decibels.fromLinear(sum(levelsDb, Double.POSITIVE_INFINITY) / (bins.length - missing(levelsDb)));
    }

    public boolean busy(float[] levelsDb, double gainDb) {
        // The last factor keeps the rounding of the sum from lifting a level that equals the threshold above it.
        double limit = Levels.power((float) (gainDb + marginDb)) * bins.length * (1 + 1e-9);
        if (sum(levelsDb, limit) > limit) {
            return true;
        }
        for (int i = 0; i < bins.length && peaksDb.length > 0; i++) {
            int bin = bins[i];
            if (isBurst(levelsDb, bin, gainDb)
                    && !isSkirt(levelsDb, bin, bin - 1, gainDb)
                    && !isSkirt(levelsDb, bin, bin + 1, gainDb)) {
                return true;
            }
        }
        return false;
    }

    /** The bins that were not measured, or have no floor. */
    public int missing(float[] levelsDb) {
        int missing = 0;
        for (int i = 0; i < bins.length; i++) {
            missing += weights[i] == 0 ? 1 : Levels.missing(levelsDb[bins[i]]);
        }
        return missing;
    }

    /** Whether the channel is empty or always busy, according to what the floor's doubtful bins are. */
    public boolean inDoubt(NoiseFloor floor) {
        double withThem = 0;
        double without = 0;
        for (int bin : bins) {
            double aboveDb = floor.quietDb(bin) - floor.floorDb(bin);
            double ratio = Double.isNaN(aboveDb) ? 1 : Levels.power((float) aboveDb);
            withThem += ratio;
            without += floor.doubtful(bin) ? 1 : ratio;
        }
        double limit = Levels.power((float) floor.marginDb(bins.length)) * bins.length;
        return withThem > without && withThem > 0.8 * limit && without < limit;
    }

    /** Of the powers over their floors. It stops once it is past a limit. */
    private double sum(float[] levelsDb, double limit) {
        int first = leaked(levelsDb, 0, 1);
        int end = bins.length - leaked(levelsDb, bins.length - 1, -1);
        double scale = (double) bins.length / (end - first);
        double sum = 0;
        for (int i = first; i < end && sum * scale <= limit; i++) {
            sum += weights[i] * Levels.power(Levels.orNone(levelsDb[bins[i]]));
        }
        return sum * scale;
    }

    /** How many bins from an edge of the channel lie on the steep slope of a signal beyond it. */
    private int leaked(float[] levelsDb, int edge, int inwards) {
        int outer = bins[edge] - inwards;
        boolean steep = leakBins > 0
                && outer >= 0
                && outer < levelsDb.length
                && levelsDb[outer] > levelsDb[bins[edge]]
                && levelsDb[outer] > levelsDb[bins[edge + inwards * leakBins]] + STEEP_DB;
        return steep ? leakBins : 0;
    }

    private boolean isBurst(float[] levelsDb, int bin, double gainDb) {
        return levelsDb[bin] - (float) gainDb > peaksDb[bin];
    }

    /** Of a louder burst beside it, which may be in the next channel. A steady signal's skirt is in the quiet level. */
    private boolean isSkirt(float[] levelsDb, int bin, int beside, double gainDb) {
        return beside >= 0
                && beside < levelsDb.length
                && levelsDb[beside] > levelsDb[bin]
                && isBurst(levelsDb, beside, gainDb);
    }
}
