package fallow.sensing;

import static fallow.sensing.Detectors.bced;
import static fallow.sensing.Detectors.energy;
import static fallow.sensing.Detectors.estimatorCorrelator;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.measurement.IqRecording;
import fallow.measurement.Occupancy.State;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanTest {
    private static final int BLOCK = 100;
    private static final Detection SETTINGS = Detection.of(BLOCK, 0).trials(3000);

    @TempDir
    Path folder;

    /** 6,000 blocks of noise at -40 dBFS before colouring, with a tone in the last 1,000. */
    private float[] samples(double colour, double dc) {
        var random = new SplittableRandom(3);
        float[] pairs = new float[2 * 6000 * BLOCK];
        double[] noise = new double[2];
        for (int i = 0; i < pairs.length; i++) {
            int t = i / 2;
            noise[i % 2] = colour * noise[i % 2] + Math.sqrt(0.5) * random.nextGaussian();
            double tone = t < 5000 * BLOCK ? 0 : 3 * Math.cos(2.0 * t - i % 2 * Math.PI / 2);
            pairs[i] = (float) (0.01 * (noise[i % 2] + dc + tone));
        }
        return pairs;
    }

    private IqRecording saved(float[] pairs) throws IOException {
        var bytes = ByteBuffer.allocate(4 * pairs.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(pairs);
        return IqRecording.open(Files.write(folder.resolve("capture.cf32"), bytes.array()));
    }

    private static void assertFindsOnlyTheTone(IqRecording recording, NoiseReference noise) {
        for (Detector detector : List.of(energy(), estimatorCorrelator(), bced().smoothing(4))) {
            var occupancy = Scan.of(recording, detector, SETTINGS, noise).occupancy();
            assertThat(occupancy.slice(2500, 5000).share(0, State.BUSY))
                    .as(detector.name())
                    .isCloseTo(0.1, within(0.03));
            assertThat(occupancy.slice(5000, 6000).share(0, State.BUSY))
                    .as(detector.name())
                    .isGreaterThan(0.99);
        }
    }

    @Test
    void theModelsThresholdHoldsOnWhiteNoise() throws IOException {
        assertFindsOnlyTheTone(saved(samples(0, 0)), NoiseReference.white(-40));
    }

    @Test
    void aMeasuredThresholdHoldsOnColouredNoiseWithADcSpike() throws IOException {
        IqRecording recording = saved(samples(0.4, 0.2));
        assertFindsOnlyTheTone(recording, NoiseReference.stretch(recording, 0, 2500 * BLOCK));
    }

    @Test
    void aStretchWithABurstInItIsRefused() throws IOException {
        IqRecording recording = saved(samples(0, 0));
        var noise = NoiseReference.stretch(recording, 3500 * BLOCK, 5100 * BLOCK);
        assertThatThrownBy(() -> Scan.of(recording, energy(), SETTINGS, noise))
                .hasMessageContaining("louder from sample 500000 to 510000");
    }

    @Test
    void aBlockWithNanIsMissingAndSilenceIsIdle() throws IOException {
        float[] pairs = Arrays.copyOf(samples(0, 0), 2 * (50 * BLOCK + 7));
        pairs[2 * 4 * BLOCK - 1] = Float.NaN;
        pairs[2 * 7 * BLOCK] = Float.POSITIVE_INFINITY;
        Arrays.fill(pairs, 0, 2 * BLOCK, 0);
        IqRecording recording = saved(pairs);
        for (Detector detector : List.of(energy(), bced().smoothing(4))) {
            Scan scan = Scan.of(recording, detector, SETTINGS, NoiseReference.stretch(recording, 0, 50 * BLOCK));
            var states = scan.table().stringColumn("state");
            assertThat(states.size()).isEqualTo(50);
            assertThat(states.isEqualTo("missing").toArray()).containsExactly(3, 7);
            assertThat(states.get(0)).isEqualTo("idle");
        }
        assertThatThrownBy(() -> Scan.of(recording, energy(), SETTINGS, NoiseReference.stretch(recording, 0, BLOCK)))
                .hasMessageContaining("only zeros");
        assertThatThrownBy(() -> Scan.of(recording, energy(), SETTINGS, NoiseReference.stretch(recording, 0, 300)))
                .hasMessageContaining("fills 3 blocks; a falseAlarm of 0.1 needs 9");
        assertThatThrownBy(() -> Scan.of(recording, bced(), SETTINGS, NoiseReference.white(-40)))
                .hasMessageContaining("smoothing of 2 or more");
    }

    @Test
    void theStackedCovarianceIsItsDefinition() {
        var random = new SplittableRandom(1);
        double[][] re = {random.doubles(23).toArray(), random.doubles(23).toArray()};
        double[][] im = {random.doubles(23).toArray(), random.doubles(23).toArray()};
        var covariance = SampleCovariance.of(re, im, 3);
        double squares = 0;
        for (int i = 0; i < 6; i++) {
            for (int j = 0; j < 6; j++) {
                double real = 0;
                double imaginary = 0;
                for (int t = 0; t < 21; t++) {
                    int a = t + i % 3;
                    int b = t + j % 3;
                    real += (re[i / 3][a] * re[j / 3][b] + im[i / 3][a] * im[j / 3][b]) / 21;
                    imaginary += (im[i / 3][a] * re[j / 3][b] - re[i / 3][a] * im[j / 3][b]) / 21;
                }
                assertThat(covariance.real(i, j)).isCloseTo(real, within(1e-12));
                assertThat(covariance.imaginary(i, j)).isCloseTo(imaginary, within(1e-12));
                squares += real * real + imaginary * imaginary;
            }
        }
        assertThat(Arrays.stream(covariance.eigenvalues()).map(x -> x * x).sum())
                .isCloseTo(squares, within(1e-10));
    }
}
