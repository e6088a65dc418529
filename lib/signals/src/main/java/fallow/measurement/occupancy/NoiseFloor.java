package fallow.measurement.occupancy;

import fallow.input.BadInputException;
import fallow.measurement.occupancy.Levels.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A recording as level(slot, bin) = gain(slot) + floor(bin) + noise + signals, whatever the channel plan. {@link Noise}
 * gives the noise's spread, {@link Gain} the gain, {@link QuietLevels} what each bin comes down to, and {@link
 * FloorShape} how much of that is floor.
 */
public final class NoiseFloor {
    private static final int FEWEST_SLOTS = 5;
    private static final int PROBES = 64;
    private static final int SAMPLED_LEVELS = 1 << 20;
    private static final int SAMPLED_SLOTS = 512;

    /** Bins are pooled until their noise is that of about ten averaged spectra. */
    private static final double WANTED_SPREAD = 0.105;

    private static final int MOST_POOLED = 17;
    private static final double MOST_TIED_BINS = 3;
    private static final double LEAST_MARGIN_DB = 3;
    private static final double LEAST_PEAK_DB = 8;

    private final Grid grid;
    private final List<float[]> slots;
    private final Map<Integer, Noise> noiseByWidth = new ConcurrentHashMap<>();
    private final double[] gainDb;
    private final float[] quietDb;
    private final float[] peaksDb;
    private final double[] floorDb;
    private final boolean[] doubtful;
    private final boolean isNoise;

    /** Why not even the quiet levels are known. */
    private final Optional<String> unsteady;

    private final List<String> notes;

    /** @param empty the floor of a recording of noise alone, if the user has one */
    public NoiseFloor(Slots source, Survey survey, Optional<NoiseFloor> empty) {
        this.grid = source.grid();
        this.slots = survey.kept();
        int width = 1;
        while (noise(width).spread() > WANTED_SPREAD && width + 2 <= Math.min(MOST_POOLED, grid.size() / 8 + 1)) {
            width += 2;
        }
        var gain = new Gain(probes(slots, width), noise(width), Math.min(PROBES, grid.size() / width));
        this.gainDb = gain.gainDb();
        Sample sample = sample(Math.max(SAMPLED_SLOTS, SAMPLED_LEVELS / grid.size()), slot -> true);
        var quiet = new QuietLevels(sample, width, this::noise);
        this.quietDb = floats(bin -> quiet.levelDb[bin]);
        List<String> found = new ArrayList<>();
        double leastDb = Noise.quantile(gainDb, 0);
        double rangeDb = Noise.quantile(gainDb, 1) - leastDb;
        if (rangeDb > 0) {
            found.add("The gain changes by " + Math.round(rangeDb) + " dB, and the floor follows it.");
        }
        var shape = new FloorShape(grid, quiet, source);
        this.floorDb = empty.map(noise -> noise.asFloorOf(grid, quietDb)).orElse(shape.floorDb);
        this.doubtful = empty.isPresent() ? new boolean[grid.size()] : shape.doubtful;
        this.unsteady = empty.isPresent() ? Optional.empty() : unsteady(survey, gain);
        this.isNoise = empty.isPresent() || shape.isNoise;
        Arrays.setAll(floorDb, bin -> floorDb[bin] < shape.stopbandDb[bin] ? shape.stopbandDb[bin] : floorDb[bin]);
        if (rangeDb > 0) {
            raiseForSoftestGain(shape.receiversOwn, leastDb, rangeDb);
        }
        if (empty.isEmpty() && shape.spiked) {
            found.add("The steady peak at the tuned frequency is taken as the receiver's own, and not as a signal.");
        }
        double peakDb = Math.max(LEAST_PEAK_DB, noise(1).marginDb(5));
        this.peaksDb = floats(bin -> Math.max(floorDb[bin], quietDb[bin]) + peakDb);
        this.notes = List.copyOf(found);
    }

    /** Why the recording as a whole does not show its floor, if it does not. */
    public Optional<String> doubt() {
        return unsteady.or(() -> isNoise
                ? Optional.empty()
                : Optional.of("no traffic comes down to its lowest steady level, so that may be empty or always busy"));
    }

    /** Whether the quiet levels are known, and so would be the floor of a band in which nothing is always on air. */
    public boolean knowsQuietLevels() {
        return unsteady.isEmpty();
    }

    /** What was assumed. */
    public List<String> notes() {
        return notes;
    }

    /** At the first slot's gain. NaN for a bin that is always missing. */
    public double floorDb(int bin) {
        return floorDb[bin];
    }

    /** What a bin comes down to: the floor, or a signal that never stops. */
    public double quietDb(int bin) {
        return quietDb[bin];
    }

    /** In one of the survey's kept slots. */
    public double gainDb(int kept) {
        return gainDb[kept];
    }

    boolean doubtful(int bin) {
        return doubtful[bin];
    }

    /** How far above the floor a channel of so many bins is busy. Noise gets there in about one slot of 5,000. */
    double marginDb(int bins) {
        return Math.max(LEAST_MARGIN_DB, noise(Math.min(bins, 4 * MOST_POOLED)).marginDb(3.5));
    }

    float[] quietDb() {
        return quietDb;
    }

    /** The level above which each bin alone makes its channel busy. */
    float[] peaksDb() {
        return peaksDb;
    }

    private float[] floats(IntToDoubleFunction ofBin) {
        var values = new float[grid.size()];
        for (int bin = 0; bin < values.length; bin++) {
            values[bin] = (float) ofBin.applyAsDouble(bin);
        }
        return values;
    }

    /** The converter's noise and the spike need not fall with the gain, so in their bins the lowest gain sets the floor. */
    private void raiseForSoftestGain(boolean[] wanted, double leastDb, double rangeDb) {
        Sample softest = sample(SAMPLED_SLOTS, slot -> gainDb[slot] < leastDb + 1);
        double belowMeanDb = noise(1).marginDb(2);
        for (int bin : IntStream.range(0, grid.size()).filter(at -> wanted[at]).toArray()) {
            // From the very lowest level, since a busy channel may have had only one idle slot at that gain.
            double[] levelsDb = softest.series(bin, 1);
            double softDb = Math.min(Noise.quantile(levelsDb, 0) + belowMeanDb, Noise.quantile(levelsDb, 0.5));
            // What rose by more than the gain fell is a signal that never paused meanwhile.
            if (softDb > floorDb[bin] + 1 && softDb < floorDb[bin] + rangeDb + belowMeanDb + 1) {
                floorDb[bin] = Math.min(softDb, floorDb[bin] + rangeDb);
            }
        }
    }

    /** At most so many of some slots. */
    private Sample sample(int most, IntPredicate wanted) {
        int[] all = IntStream.range(0, slots.size()).filter(wanted).toArray();
        int[] chosen = IntStream.of(spread(all.length, most)).map(i -> all[i]).toArray();
        return new Sample(
                IntStream.of(chosen).mapToObj(slots::get).toList(),
                IntStream.of(chosen).mapToDouble(slot -> gainDb[slot]).toArray());
    }

    private Optional<String> unsteady(Survey survey, Gain gain) {
        if (survey.slots() < FEWEST_SLOTS) {
            return Optional.of(
                    "it has too few slots to show a noise floor: " + survey.slots() + ", and not " + FEWEST_SLOTS);
        } else if (2 * survey.missing() > (long) survey.slots() * grid.size()) {
            return Optional.of("most of its levels are missing, and those may be the quiet ones");
        } else if (gain.doubtfulFrom() >= 0) {
            return Optional.of("the whole band changes its level near slot " + gain.doubtfulFrom() * survey.blockSlots()
                    + ", which may be the gain or a signal");
        }
        return Optional.empty();
    }

    private double[] asFloorOf(Grid other, float[] otherQuietDb) {
        if (grid.size() != other.size()
                || grid.hops().size() != other.hops().size()
                || Math.abs(grid.stepHz() / other.stepHz() - 1) > 1e-3) {
            throw new BadInputException("the recording of noise has other bins; take it with the same settings");
        }
        double[] aboveDb = IntStream.range(0, grid.size())
                .mapToDouble(bin -> quietDb[bin] - otherQuietDb[bin])
                .toArray();
        if (Noise.quantile(aboveDb, 0.5) > LEAST_MARGIN_DB) {
            throw new BadInputException("the recording of noise is louder than the band; take it at the same gain");
        }
        return IntStream.range(0, grid.size()).mapToDouble(this::quietDb).toArray();
    }

    /** Of the mean of so many bins side by side. It is measured, since a window ties a bin to its neighbours. */
    private Noise noise(int width) {
        Noise measured = noiseByWidth.computeIfAbsent(
                width,
                bins -> Noise.of(probes(
                        IntStream.of(spread(slots.size(), SAMPLED_SLOTS))
                                .mapToObj(slots::get)
                                .toList(),
                        bins)));
        // Any more than this is narrow signals among the bins.
        return width == 1
                ? measured
                : new Noise(Math.min(measured.spread(), noise(1).spread() * Math.sqrt(MOST_TIED_BINS / width)));
    }

    /** The levels over time of parts of the band, each of so many bins. */
    private List<double[]> probes(List<float[]> slots, int width) {
        int count = Math.min(PROBES, grid.size() - width + 1);
        var recorded = new Sample(slots, new double[slots.size()]);
        return IntStream.range(0, count)
                .map(probe -> (int) ((probe + 0.5) * (grid.size() - width + 1) / count))
                .mapToObj(first -> recorded.series(first, width))
                .toList();
    }

    /** At most so many of the numbers below {@code count}, in order, by the golden ratio so as to keep step with no period. */
    private static int[] spread(int count, int most) {
        double stride = Math.max(1, (double) count / most);
        return IntStream.range(0, Math.min(most, count))
                .map(i -> stride == 1 ? i : (int) ((i + i * 0.6180339887 % 1) * stride))
                .toArray();
    }
}
