package fallow.sensing.detection;

import static fallow.sensing.detection.RecordedBlocks.known;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.radio.Decibels;
import fallow.sensing.Detection;
import fallow.sensing.Detector;
import fallow.sensing.NoiseReference;
import fallow.sensing.SampleCovariance;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** A recording's noise power, and a detector's threshold for blocks in units of it. */
public record Calibration(double noisePower, double threshold) {
    private static final int STEADY_PARTS = 16;
    private static final int LEAST_PART_SAMPLES = 512;
    private static final int STEADY_DB = 6;

    public static Calibration measured(NoiseReference.Stretch noise, Detector detector, Detection scenario) {
        if (noise.recording().channels() != scenario.antennas()) {
            throw Require.refusal(
                    "the noise's number of channels",
                    noise.recording().channels(),
                    "the recording's, " + scenario.antennas());
        }
        var blocks = new RecordedBlocks(
                noise.recording(), noise.first(), noise.end(), scenario.samples(), detector.smoothing());
        double[] powers = blocks.map("noise", SampleCovariance::meanPower);
        double power = known(powers).average().orElse(0);
        if (power == 0) {
            throw new BadInputException("the stretch of noise holds only zeros or NaN")
                    .within(noise.recording().file());
        }
        requireSteady(noise, powers, scenario.samples());
        Detector.Statistic statistic = detector.statistic(scenario);
        double threshold = DoubleStream.of(scenario.highestNoise(), 1 / scenario.highestNoise())
                .distinct()
                .mapToObj(level -> blocks.map("noise", block -> statistic.of(block.over(power / level))))
                .mapToDouble(values -> Trials.thresholdFrom(known(values).toArray(), scenario.falseAlarm()))
                .max()
                .orElseThrow();
        return new Calibration(power, threshold);
    }

    /** A burst that the user overlooked would raise the threshold above the very signals that they are after. */
    private static void requireSteady(NoiseReference.Stretch noise, double[] powers, int samples) {
        int part = Math.max(powers.length / STEADY_PARTS, (LEAST_PART_SAMPLES + samples - 1) / samples);
        double quietest = Double.POSITIVE_INFINITY;
        double loudest = 0;
        long loudestAt = 0;
        for (int block = 0; block < powers.length; block += part) {
            int from = Math.max(0, Math.min(block, powers.length - part));
            double power = known(Arrays.copyOfRange(powers, from, Math.min(from + part, powers.length)))
                    .average()
                    .orElse(Double.NaN);
            quietest = power < quietest ? power : quietest;
            if (power > loudest) {
                loudest = power;
                loudestAt = noise.first() + (long) from * samples;
            }
        }
        if (loudest > Decibels.toLinear(STEADY_DB) * quietest) {
            throw new BadInputException(
                            "the stretch of noise is over " + STEADY_DB + " dB louder from sample " + loudestAt
                                    + " to " + (loudestAt + (long) part * samples)
                                    + " than where it is quietest; choose one that holds steady noise alone")
                    .within(noise.recording().file());
        }
    }
}
