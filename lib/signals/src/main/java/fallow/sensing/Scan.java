package fallow.sensing;

import static fallow.sensing.detection.RecordedBlocks.known;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.measurement.IqRecording;
import fallow.measurement.Occupancy;
import fallow.measurement.Occupancy.State;
import fallow.radio.Decibels;
import fallow.sensing.detection.Calibration;
import fallow.sensing.detection.RecordedBlocks;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** A detector's decisions on a recording, block by block. */
public final class Scan {
    private final String detector;
    private final IqRecording recording;
    private final List<Path> sources;
    private final int samples;
    private final double[] statistics;
    private final double threshold;

    private Scan(
            String detector,
            IqRecording recording,
            NoiseReference noise,
            int samples,
            double[] statistics,
            double threshold) {
        this.sources = noise instanceof NoiseReference.Stretch stretch
                ? Stream.concat(recording.files().stream(), stretch.recording().files().stream())
                        .toList()
                : recording.files();
        this.detector = detector;
        this.recording = recording;
        this.samples = samples;
        this.statistics = statistics;
        this.threshold = threshold;
    }

    /**
     * Streams through a recording, whose channels are the antennas. Samples after the last whole block are left out.
     *
     * @param settings gives the samples per block, the false-alarm rate, the noise uncertainty, and the signal that the
     *     estimator-correlator expects
     */
    public static Scan of(IqRecording recording, Detector detector, Detection settings, NoiseReference noise) {
        Detection scenario = settings.antennas(recording.channels());
        var run = new RunContext(1, new Budget(Optional.empty(), Optional.empty(), false), Progress.NONE);
        detector.check(scenario, run.budget());
        var blocks = new RecordedBlocks(recording, 0, recording.samples(), scenario.samples(), detector.smoothing());
        Calibration calibration;
        if (noise instanceof NoiseReference.Stretch stretch) {
            calibration = Calibration.measured(stretch, detector, scenario);
        } else if (recording.complex()) {
            double powerDbfs = ((NoiseReference.White) noise).powerDbfs();
            calibration = new Calibration(Decibels.toLinear(powerDbfs), detector.threshold(scenario, run));
        } else {
            throw new BadInputException("its samples are real, and white(...) means complex noise; give a stretch(...)"
                            + " of noise instead")
                    .within(recording.file());
        }
        Detector.Statistic statistic = detector.statistic(scenario);
        double[] values = blocks.map(detector.name(), block -> statistic.of(block.over(calibration.noisePower())));
        return new Scan(detector.name(), recording, noise, scenario.samples(), values, calibration.threshold());
    }

    public String detector() {
        return detector;
    }

    /** One per block; NaN where the block holds a sample that is no finite number. */
    public double[] statistics() {
        return statistics.clone();
    }

    public double threshold() {
        return threshold;
    }

    /** When each block starts: in seconds where the recording has a sample rate, and otherwise in samples. */
    public DoubleColumn starts() {
        double step = samples / recording.sampleRateHz().orElse(1);
        return DoubleColumn.create(
                recording.sampleRateHz().isPresent() ? "seconds" : "sample",
                IntStream.range(0, statistics.length)
                        .mapToDouble(block -> block * step)
                        .toArray());
    }

    /** The share of blocks declared busy, of those that could be decided. */
    public double busyShare() {
        return known(statistics)
                .map(value -> value > threshold ? 1 : 0)
                .average()
                .orElse(Double.NaN);
    }

    /** One channel with a slot per block, to save as a trace or to fit a Markov chain to. */
    public Occupancy occupancy() {
        return Occupancy.of(statistics.length, 1, (slot, channel) -> state(slot))
                .from(sources);
    }

    /** One row per block: its {@link #starts start}, {@code statistic}, and {@code state}: idle, busy or missing. */
    public Table table() {
        return Table.create(
                detector,
                starts(),
                DoubleColumn.create("statistic", statistics()),
                StringColumn.create(
                        "state",
                        IntStream.range(0, statistics.length)
                                .mapToObj(block -> state(block).name().toLowerCase(Locale.ROOT))));
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s: %.1f%% of %d blocks are above the threshold of %.4g; %d more could not be decided",
                detector,
                100 * busyShare(),
                known(statistics).count(),
                threshold,
                statistics.length - known(statistics).count());
    }

    private State state(int block) {
        return Double.isNaN(statistics[block])
                ? State.MISSING
                : statistics[block] > threshold ? State.BUSY : State.IDLE;
    }
}
