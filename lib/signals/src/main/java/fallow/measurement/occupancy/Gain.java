package fallow.measurement.occupancy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A receiver's gain in each slot, from the levels over time of probes across the band. A change of gain moves every
 * probe's lowest level alike, and lasts. So does a long transmission that fills the band, but only under a new gain
 * does the traffic go on, louder by as much.
 */
final class Gain {
    private static final double LEAST_STEP_DB = 1.5;
    private static final double MOST_UNMOVED_SHARE = 0.1;
    private static final double MOST_DRIFT_DB = 2;
    private static final double ROLLED_OFF_DB = 8;
    private static final int DRIFT_BLOCKS = 16;

    /** What happens this often is traffic. */
    private static final int OFTEN = 3;

    private final Noise noise;
    private final int independent;
    private final int slots;

    /** A rise that is over sooner is a burst. */
    private final int window;

    /** With the gain taken out. */
    private final double[][] probes;

    private final double[] gainDb;

    /** The steps, with those in a row that go the same way as one. */
    private int turns;

    private int doubtfulFrom = -1;

    /** Of a probe's lowest, median and nearest level, from one window to the next. Traffic may disturb any one of them. */
    private record Move(double lowestDb, double medianDb, double nearestDb) {
        boolean isBy(double db, double toleranceDb) {
            return Math.abs(lowestDb - db) < toleranceDb
                    || Math.abs(medianDb - db) < toleranceDb
                    || Math.abs(nearestDb - db) < toleranceDb;
        }
    }

    /** @param independent how many of the probes share no bin */
    Gain(List<double[]> probesDb, Noise noise, int independent) {
        this.independent = independent;
        this.noise = noise;
        this.slots = probesDb.get(0).length;
        this.window = Math.max(8, Math.min(48, slots / 16));
        this.gainDb = new double[slots];
        this.probes = inPassband(probesDb);
        findSteps();
        if (turns > 0) {
            judgeSteps();
        }
        followDrift();
    }

    /** Above that of the first slot. */
    double[] gainDb() {
        return gainDb;
    }

    /** The slot from which the band is louder by what may be gain or a signal, or −1. */
    int doubtfulFrom() {
        return doubtfulFrom;
    }

    /** Behind a receiver's filter there is only the converter's own noise, which no gain moves. */
    private static double[][] inPassband(List<double[]> probesDb) {
        double[] lowsDb = probesDb.stream().mapToDouble(Gain::low).toArray();
        double usualDb = Noise.quantile(lowsDb, 0.5);
        return IntStream.range(0, lowsDb.length)
                .filter(i -> {
                    boolean outer = 4 * Math.min(i + 1, lowsDb.length - i) <= lowsDb.length;
                    return lowsDb[i] > usualDb - (outer ? ROLLED_OFF_DB : FloorShape.STOPBAND_DB);
                })
                .mapToObj(i -> probesDb.get(i).clone())
                .toArray(double[][]::new);
    }

    private void findSteps() {
        int stride = Math.max(1, window / 4);
        double lastDb = 0;
        for (int near = 1; near < slots; near += stride) {
            double roughDb = stepDb(near - stride, near + stride);
            if (roughDb == 0) {
                continue;
            }
            int slot = sharpestChange(Math.max(1, near - window), Math.min(slots, near + window + stride), roughDb);
            // The gain may have changed within a slot, so those beside the step are left out.
            double stepDb = stepDb(slot - 1, slot + 1);
            if (stepDb != 0) {
                turns += Math.signum(stepDb) == Math.signum(lastDb) ? 0 : 1;
                lastDb = stepDb;
                var moreDb = new double[slots];
                Arrays.fill(moreDb, slot, slots, stepDb);
                add(moreDb);
            }
        }
    }

    /** By how much all probes differ between the window before one slot and that from another, or 0. */
    private double stepDb(int before, int after) {
        int end = Math.max(1, before);
        int start = Math.min(slots - 1, after);
        List<Move> moves = new ArrayList<>();
        int still = 0;
        for (double[] probe : probes) {
            double moveDb = lowest(probe, start, start + window) - lowest(probe, end - window, end);
            still += Math.abs(moveDb) < LEAST_STEP_DB / 2 ? 1 : 0;
            if (3 * still > probes.length) {
                return 0;
            }
        }
        for (double[] probe : probes) {
            double[] earlier = Arrays.copyOfRange(probe, Math.max(0, end - window), end);
            double[] later = Arrays.copyOfRange(probe, start, Math.min(slots, start + window));
            var move = new Move(
                    lowest(probe, start, start + window) - lowest(probe, end - window, end),
                    Noise.quantile(later, 0.5) - Noise.quantile(earlier, 0.5),
                    probe[start] - probe[end - 1]);
            if (Double.isFinite(move.lowestDb)) {
                moves.add(move);
            }
        }
        double[] allDb = moves.stream()
                .flatMapToDouble(move -> DoubleStream.of(move.lowestDb, move.medianDb, move.nearestDb))
                .toArray();
        double roughDb = Noise.quantile(allDb, 0.5);
        double toleranceDb = Math.max(1 + noise.marginDb(2), Math.abs(roughDb) / 5);
        double stepDb = Noise.quantile(
                Arrays.stream(allDb)
                        .filter(db -> Math.abs(db - roughDb) < toleranceDb)
                        .toArray(),
                0.5);
        long alike =
                moves.stream().filter(move -> move.isBy(stepDb, toleranceDb)).count();
        long unmoved = moves.stream()
                .filter(move -> Math.abs(move.lowestDb) < toleranceDb
                        && !move.isBy(stepDb, Math.min(toleranceDb, Math.abs(stepDb) * 2 / 3)))
                .count();
        boolean large = Math.abs(stepDb) >= LEAST_STEP_DB + noise.marginDb(4 / Math.sqrt(independent));
        boolean lasts = stepDb > 0 ? start + window <= slots : end >= window;
        boolean all = unmoved <= MOST_UNMOVED_SHARE * moves.size() && 3 * alike > 2L * moves.size();
        return large && lasts && all ? stepDb : 0;
    }

    /** The slot at which the probes come closest to moving by the step, with their lowest levels on the side of the softer gain. */
    private int sharpestChange(int first, int end, double stepDb) {
        var likeness = new double[end - first];
        for (double[] probe : probes) {
            double softDb = lowest(probe, first - 1, end) + Math.abs(stepDb) / 2;
            for (int slot = first; slot < end; slot++) {
                double error = Math.abs((probe[slot] - probe[slot - 1]) / stepDb - 1);
                boolean softBefore = lowest(probe, slot - window / 2, slot) < softDb;
                boolean softAfter = lowest(probe, slot, slot + window / 2) < softDb;
                int agrees = softBefore == softAfter ? 0 : softBefore == (stepDb > 0) ? 1 : -1;
                likeness[slot - first] += (error < 1 ? 1 - error : 0) + agrees;
            }
        }
        return first + ArrayUtils.indexOf(likeness, Noise.quantile(likeness, 1));
    }

    /** Takes the steps back, unless the traffic shows that they are gain. */
    private void judgeSteps() {
        double leastDb = Noise.quantile(gainDb, 0);
        int[] loud = IntStream.range(0, slots)
                .filter(slot -> gainDb[slot] > leastDb + 1)
                .toArray();
        // A step may be placed a few slots off, and the loud slots that it leaves here would pass for traffic.
        int[] soft = IntStream.range(0, slots)
                .filter(slot -> IntStream.of(
                                Math.max(0, slot - window / 2), slot, Math.min(slots - 1, slot + window / 2))
                        .allMatch(near -> gainDb[near] <= leastDb + 1))
                .toArray();
        double riseDb = IntStream.of(loud)
                .mapToDouble(slot -> gainDb[slot] - leastDb)
                .average()
                .orElse(0);
        double[] quietDb = Arrays.stream(probes).mapToDouble(noise::quietUpToDb).toArray();
        int withBursts = 0;
        int withBurstsAndQuiet = 0;
        for (int slot : loud) {
            boolean burst =
                    IntStream.range(0, probes.length).anyMatch(i -> probes[i][slot] > quietDb[i] + noise.burstDb());
            boolean quiet = IntStream.range(0, probes.length).anyMatch(i -> probes[i][slot] <= quietDb[i]);
            withBursts += burst ? 1 : 0;
            withBurstsAndQuiet += burst && quiet ? 1 : 0;
        }
        double[] peakMovesDb = IntStream.range(0, probes.length)
                .filter(i -> Math.min(peak(probes[i], loud), peak(probes[i], soft)) > quietDb[i] + noise.burstDb() / 2)
                .mapToDouble(i -> peak(probes[i], loud) - peak(probes[i], soft))
                .toArray();
        boolean peaksStayed = Noise.quantile(peakMovesDb, 0.5) < -riseDb / 2;
        double few = Math.max(2, 0.01 * loud.length);
        if (loud.length == 0 || (withBurstsAndQuiet >= few && !peaksStayed)) {
            return;
        }
        int firstStep = IntStream.range(0, slots)
                .filter(slot -> gainDb[slot] != 0)
                .findFirst()
                .orElseThrow();
        add(Arrays.stream(gainDb).map(db -> -db).toArray());
        // If the whole band also has short bursts, the long ones are more of the same.
        long wholeBursts = IntStream.of(soft)
                .filter(slot ->
                        IntStream.range(0, probes.length).allMatch(i -> !(probes[i][slot] <= quietDb[i] + leastDb)))
                .count();
        boolean traffic = turns >= OFTEN
                || ((withBursts < few || peaksStayed) && wholeBursts >= Math.max(OFTEN, 0.01 * soft.length));
        doubtfulFrom = traffic ? -1 : firstStep;
    }

    /** Adds up the probes' median small move from each block of slots to the next, if that comes to more than chance. */
    private void followDrift() {
        int blocks = Math.min(DRIFT_BLOCKS, slots / DRIFT_BLOCKS);
        if (blocks < 2) {
            return;
        }
        var driftDb = new double[blocks];
        double[] before = lows(0, blocks);
        for (int block = 1; block < blocks; block++) {
            double[] last = before;
            double[] now = lows(block, blocks);
            double[] small = IntStream.range(0, probes.length)
                    .mapToDouble(i -> now[i] - last[i])
                    .filter(db -> Math.abs(db) < MOST_DRIFT_DB + noise.marginDb(1))
                    .toArray();
            driftDb[block] = driftDb[block - 1] + (3 * small.length > probes.length ? Noise.quantile(small, 0.5) : 0);
            before = now;
        }
        double chanceDb = 1 + noise.marginDb(1) * Math.sqrt((double) blocks / independent);
        if (Noise.quantile(driftDb, 1) - Noise.quantile(driftDb, 0) > chanceDb) {
            add(IntStream.range(0, slots)
                    .mapToDouble(slot -> {
                        double place = Math.max(0, Math.min(blocks - 1, (slot + 0.5) * blocks / slots - 0.5));
                        int block = Math.min(blocks - 2, (int) place);
                        return driftDb[block] + (place - block) * (driftDb[block + 1] - driftDb[block]);
                    })
                    .toArray());
        }
    }

    private double[] lows(int block, int blocks) {
        return Arrays.stream(probes)
                .mapToDouble(
                        probe -> low(Arrays.copyOfRange(probe, block * slots / blocks, (block + 1) * slots / blocks)))
                .toArray();
    }

    private void add(double[] moreDb) {
        Arrays.setAll(gainDb, slot -> gainDb[slot] + moreDb[slot]);
        for (double[] probe : probes) {
            Arrays.setAll(probe, slot -> probe[slot] - moreDb[slot]);
        }
    }

    private static double lowest(double[] levelsDb, int first, int end) {
        double lowestDb = Double.POSITIVE_INFINITY;
        for (int slot = Math.max(0, first); slot < Math.min(end, levelsDb.length); slot++) {
            lowestDb = levelsDb[slot] < lowestDb ? levelsDb[slot] : lowestDb;
        }
        return lowestDb;
    }

    private static double low(double[] levelsDb) {
        return Noise.quantile(levelsDb, 0.03);
    }

    private static double peak(double[] levelsDb, int[] slots) {
        return Noise.quantile(
                IntStream.of(slots).mapToDouble(slot -> levelsDb[slot]).toArray(), 0.99);
    }
}
