package fallow.sensing.detection;

import fallow.experiment.Host;
import fallow.experiment.Progress;
import fallow.input.Require;
import fallow.measurement.IqRecording;
import fallow.sensing.SampleCovariance;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** A recording's samples from {@code first} up to {@code end}, in whole blocks. Each channel is an antenna. */
public record RecordedBlocks(IqRecording recording, long first, long end, int samples, int smoothing) {
    private static final int MAX_BLOCK_VALUES = 1 << 24;
    private static final int MAX_BLOCKS = 1 << 25;
    private static final int READ_SAMPLES = 1 << 16;

    public RecordedBlocks {
        long most = Math.min(end - first, MAX_BLOCK_VALUES / recording.channels());
        long least = (end - first) / MAX_BLOCKS + 1;
        Require.between("for " + (end - first) + " recorded samples, samples", samples, (double) least, (double) most);
    }

    /** A value per block, and NaN for a block with a sample that is no finite number. */
    public double[] map(String title, ToDoubleFunction<SampleCovariance> statistic) {
        double[] values = new double[(int) ((end - first) / samples)];
        int perRead = Math.max(1, READ_SAMPLES / samples);
        float[][] read = new float[recording.channels()][];
        double[][] real = new double[read.length][samples];
        double[][] imaginary = new double[read.length][samples];
        try (Progress progress = Host.current().progress(title)) {
            for (int block = 0; block < values.length; block++) {
                if (block % perRead == 0) {
                    progress.report((double) block / values.length);
                    int count = Math.min(perRead, values.length - block) * samples;
                    for (int channel = 0; channel < read.length; channel++) {
                        read[channel] = recording.read(channel, first + (long) block * samples, count);
                    }
                }
                for (int channel = 0; channel < read.length; channel++) {
                    split(read[channel], 2 * (block % perRead) * samples, real[channel], imaginary[channel]);
                }
                var covariance = SampleCovariance.of(real, imaginary, smoothing);
                values[block] =
                        Double.isFinite(covariance.meanPower()) ? statistic.applyAsDouble(covariance) : Double.NaN;
            }
        }
        return values;
    }

    /** The values of the blocks that could be decided. */
    public static DoubleStream known(double[] values) {
        return Arrays.stream(values).filter(value -> !Double.isNaN(value));
    }

    private static void split(float[] pairs, int from, double[] real, double[] imaginary) {
        for (int t = 0; t < real.length; t++) {
            real[t] = pairs[from + 2 * t];
            imaginary[t] = pairs[from + 2 * t + 1];
        }
    }
}
