package fallow.measurement;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.occupancy.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Each channel's level in dB, in slots spread evenly over a recording, and the threshold that they suggest.
 *
 * <p>Averaged noise power is gamma distributed, so its cube root is close to normal (Wilson–Hilferty). The floor is the
 * median of the lowest cluster of levels. Its spread σ is taken from below the median, where no signal reaches. The
 * threshold lies 4σ above, and at least 3 dB, since no receiver's floor is flat. One floor serves all channels: a floor
 * for each would call a transmitter that never stops idle.
 */
public final class ChannelLevels {
    private static final int MAX_LEVELS = 1 << 20;
    private static final double LOWEST_SHARE = 0.1;
    private static final double ONE_SIGMA_SHARE = 0.1587;
    private static final double SIGMAS = 4;
    private static final double LEAST_MARGIN_DB = 3;
    private static final int MAX_ROUNDS = 50;
    private static final int FEWEST_SLOTS = 20;

    private final ChannelPlan plan;
    private final double[][] byChannel;
    private final double[] sorted;
    private final double[] quiet;
    private final double noiseFloorDb;
    private final double thresholdDb;

    ChannelLevels(Grid grid, ChannelPlan plan, List<float[]> slots) {
        ChannelMeter[] meters = ChannelMeter.of(grid, plan);
        int kept = Math.min(slots.size(), MAX_LEVELS / meters.length);
        var levels = new double[meters.length][kept];
        for (int slot = 0; slot < kept; slot++) {
            for (int channel = 0; channel < meters.length; channel++) {
                levels[channel][slot] = meters[channel].levelDb(slots.get((int) ((long) slot * slots.size() / kept)));
            }
        }
        this.plan = plan;
        this.byChannel = Arrays.stream(levels)
                .map(row -> Arrays.stream(row).filter(Double::isFinite).sorted().toArray())
                .toArray(double[][]::new);
        this.sorted = Arrays.stream(byChannel)
                .flatMapToDouble(Arrays::stream)
                .sorted()
                .toArray();
        if (sorted.length == 0) {
            throw new BadInputException("every level of these channels is missing, so they have no noise floor");
        }
        this.quiet = kept < FEWEST_SLOTS ? sorted : quietLevels(byChannel);
        int noise = countUpTo(quiet, low(quiet) + LEAST_MARGIN_DB);
        for (int round = 0; round < MAX_ROUNDS && countUpTo(quiet, thresholdAbove(noise)) != noise; round++) {
            noise = countUpTo(quiet, thresholdAbove(noise));
        }
        this.noiseFloorDb = quantile(quiet, noise, 0.5);
        this.thresholdDb = thresholdAbove(noise);
    }

    public ChannelPlan plan() {
        return plan;
    }

    public double noiseFloorDb() {
        return noiseFloorDb;
    }

    public double thresholdDb() {
        return thresholdDb;
    }

    /** The levels of all channels from the lowest up, each from the bins that were measured. */
    public double[] levelsDb() {
        return sorted.clone();
    }

    /** The level that a channel stays under in a share of the slots, or NaN if it is always missing. */
    public double quantileDb(int channel, double share) {
        double[] levels = byChannel[Require.between("channel", channel, 0, byChannel.length - 1)];
        Require.probability("share", share);
        return levels.length == 0 ? Double.NaN : quantile(levels, levels.length, share);
    }

    /** Whether any signal rises above the floor. If none does, the floor may be a signal that fills the band. */
    public boolean showsSignals() {
        return countUpTo(sorted, thresholdDb) < 0.999 * sorted.length;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "Noise floor %.1f dB, threshold %.1f dB.", noiseFloorDb, thresholdDb)
                + (showsSignals() ? "" : " Nothing stands out: the band is either empty or never free.");
    }

    /** The threshold if so many of the lowest levels are noise. */
    private double thresholdAbove(int noise) {
        double floorDb = quantile(quiet, noise, 0.5);
        double relativeSigma = 1 - Math.pow(10, (quantile(quiet, noise, ONE_SIGMA_SHARE) - floorDb) / 30);
        return floorDb + Math.max(LEAST_MARGIN_DB, 30 * Math.log10(1 + SIGMAS * relativeSigma));
    }

    /** Leaves out channels that never come down to the floor. In a crowded band they would pass for wide noise. */
    private static double[] quietLevels(double[][] byChannel) {
        List<double[]> measured =
                Arrays.stream(byChannel).filter(levels -> levels.length > 0).toList();
        double[] lows =
                measured.stream().mapToDouble(ChannelLevels::low).sorted().toArray();
        return measured.stream()
                .filter(levels -> low(levels) <= low(lows) + LEAST_MARGIN_DB)
                .flatMapToDouble(Arrays::stream)
                .sorted()
                .toArray();
    }

    private static double low(double[] ascending) {
        return quantile(ascending, ascending.length, LOWEST_SHARE);
    }

    private static int countUpTo(double[] ascending, double db) {
        int found = Arrays.binarySearch(ascending, Math.nextUp(db));
        return found < 0 ? -found - 1 : found;
    }

    private static double quantile(double[] ascending, int count, double share) {
        return ascending[(int) (share * (count - 1))];
    }
}
