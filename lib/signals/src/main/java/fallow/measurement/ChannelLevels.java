package fallow.measurement;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.occupancy.ChannelMeter;
import fallow.measurement.occupancy.NoiseFloor;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each channel's noise floor and threshold, and its levels in slots spread over the recording. All are in dB, and the
 * floor is that at the first slot's gain. They can be looked at even where the floor is in {@link #doubt}.
 */
public final class ChannelLevels {
    private static final int MAX_LEVELS = 1 << 20;
    private static final int NAMED_CHANNELS = 3;
    private static final double FLAT_DB = 1.5;

    private final Spectrogram recording;
    private final ChannelPlan plan;
    private final NoiseFloor floor;
    private final List<ChannelMeter> plain;
    private final List<ChannelMeter> meters;

    ChannelLevels(Spectrogram recording, ChannelPlan plan, NoiseFloor floor) {
        this.recording = recording;
        this.plan = plan;
        this.floor = floor;
        this.plain = recording.meters(plan);
        this.meters = plain.stream()
                .map(meter -> meter.above(floor, recording.source().leakBins()))
                .toList();
        if (each(this::noiseFloorDb).findAny().isEmpty()) {
            throw new BadInputException("every level of these channels is missing, so they have no noise floor");
        }
    }

    public ChannelPlan plan() {
        return plan;
    }

    /** NaN if the channel is always missing. */
    public double noiseFloorDb(int channel) {
        return meters.get(checked(channel)).floorDb();
    }

    /** That of the median channel. */
    public double noiseFloorDb() {
        return quantile(each(this::noiseFloorDb).sorted().toArray(), 0.5);
    }

    public double thresholdDb(int channel) {
        return noiseFloorDb(channel) + meters.get(channel).marginDb();
    }

    /** One threshold for all channels and slots. It refuses unless the floor is known, flat and steady. */
    public double thresholdDb() {
        requireSettled();
        DoubleSummaryStatistics thresholds = each(this::thresholdDb).summaryStatistics();
        if (thresholds.getMax() - thresholds.getMin() > FLAT_DB || gainsDb().anyMatch(db -> Math.abs(db) > FLAT_DB)) {
            throw new BadInputException("no one threshold suits this floor; recording.occupancy(plan) follows it");
        }
        return thresholds.getAverage();
    }

    /** Why the recording cannot tell an empty channel from one that is always busy, if it cannot. */
    public Optional<String> doubt() {
        List<String> names = IntStream.range(0, meters.size())
                .filter(channel -> meters.get(channel).inDoubt(floor))
                .mapToObj(channel -> plan.channels().get(channel).toString())
                .toList();
        String more = names.size() > NAMED_CHANNELS ? " and " + (names.size() - NAMED_CHANNELS) + " more" : "";
        String some = names.stream().limit(NAMED_CHANNELS).collect(Collectors.joining(", ", "", more));
        return floor.doubt()
                .or(() -> names.isEmpty()
                        ? Optional.empty()
                        : Optional.of("the steady level at " + some
                                + " may be the receiver's floor or a signal that never stops"));
    }

    /** What was assumed about the floor. */
    public List<String> notes() {
        return floor.notes();
    }

    /** See {@link Spectrogram#occupancy(ChannelPlan)}. */
    public Occupancy occupancy() {
        requireSettled();
        return recording.occupancy(
                plan, meters, slot -> floor.gainDb(recording.survey().keptFor(slot)), notes());
    }

    /** The levels of all channels as recorded, from the lowest up. */
    public double[] levelsDb() {
        return IntStream.range(0, meters.size())
                .mapToObj(this::recordedDb)
                .flatMapToDouble(Arrays::stream)
                .sorted()
                .toArray();
    }

    /** The recorded level that a channel stays under in a share of the slots, or NaN if it is always missing. */
    public double quantileDb(int channel, double share) {
        return quantile(recordedDb(channel), Require.probability("share", share));
    }

    @Override
    public String toString() {
        String figures = "Noise floor " + range(each(this::noiseFloorDb)) + ", threshold "
                + range(each(channel -> meters.get(channel).marginDb())) + " above it.";
        return Stream.of(Stream.of(figures), notes().stream(), doubt().map(why -> "In doubt: " + why + ".").stream())
                .flatMap(lines -> lines)
                .collect(Collectors.joining("\n"));
    }

    Spectrogram recording() {
        return recording;
    }

    NoiseFloor floor() {
        return floor;
    }

    /** In each kept slot. */
    DoubleStream gainsDb() {
        return IntStream.range(0, recording.survey().kept().size()).mapToDouble(floor::gainDb);
    }

    /** From the lowest up. */
    double[] recordedDb(int channel) {
        return sample(plain.get(checked(channel)), slot -> 0);
    }

    /** From the lowest up, at the first slot's gain. */
    double[] withoutGainDb(int channel) {
        return sample(plain.get(channel), floor::gainDb);
    }

    /** The same, over the floor of each bin. */
    double[] aboveFloorDb(int channel) {
        return sample(meters.get(channel), floor::gainDb);
    }

    static double quantile(double[] ascending, double share) {
        return ascending.length == 0 ? Double.NaN : ascending[(int) (share * (ascending.length - 1))];
    }

    private void requireSettled() {
        String itself = floor.knowsQuietLevels() ? "; if nothing is always on air, this recording will do" : "";
        doubt().ifPresent(why -> {
            throw new BadInputException(why + ". Give a threshold, with --threshold or occupancy(plan, db), or a"
                            + " recording of noise alone, with --noise or occupancy(plan, noise)" + itself
                            + ". The floor was estimated as "
                            + range(each(this::noiseFloorDb)))
                    .within(recording.file());
        });
    }

    private double[] sample(ChannelMeter meter, IntToDoubleFunction gainDb) {
        List<float[]> slots = recording.survey().kept();
        int count = Math.min(slots.size(), MAX_LEVELS / meters.size());
        return IntStream.range(0, count)
                .map(i -> (int) ((long) i * slots.size() / count))
                .mapToDouble(slot -> meter.levelDb(slots.get(slot)) - gainDb.applyAsDouble(slot))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
    }

    private int checked(int channel) {
        return Require.between("channel", channel, 0, meters.size() - 1);
    }

    private DoubleStream each(IntToDoubleFunction ofChannel) {
        return IntStream.range(0, meters.size()).mapToDouble(ofChannel).filter(Double::isFinite);
    }

    private static String range(DoubleStream valuesDb) {
        DoubleSummaryStatistics all = valuesDb.summaryStatistics();
        return Stream.of(all.getMin(), all.getMax())
                .map(db -> String.format(Locale.ROOT, "%.1f", db))
                .distinct()
                .collect(Collectors.joining(" to ", "", " dB"));
    }
}
