package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Host;
import fallow.experiment.Progress;
import fallow.measurement.Occupancy.State;
import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Hop;
import fallow.measurement.occupancy.Survey;
import fallow.radio.Decibels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.jtransforms.fft.DoubleFFT_1D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpectrogramTest {
    @TempDir
    Path folder;

    private static void assertAgrees(Occupancy found, Occupancy truth) {
        assertThat(found).isEqualTo(Occupancy.of(truth.slots(), truth.channels(), (slot, channel) -> {
            return found.missing(slot, channel) ? State.MISSING : truth.state(slot, channel);
        }));
        assertThat(found.missingCells()).isBetween(1, truth.slots() / 100);
    }

    @Test
    void theExampleIsWhatItsCommandWritesAndGivesBackItsTruth() {
        Path example = Path.of(System.getProperty("fallow.home"), "data", "examples", "synthetic-868mhz.csv");
        SyntheticBand.EXAMPLE.write(folder.resolve("again.csv"));
        assertThat(example).hasSameTextualContentAs(folder.resolve("again.csv"));
        Spectrogram recording = Spectrogram.read(example);
        assertThat(recording.levels(recording.plan(8)).noiseFloorDb()).isCloseTo(-32, within(0.2));
        assertAgrees(recording.occupancy(recording.plan(8)), SyntheticBand.EXAMPLE.truth());
    }

    @Test
    void aFileTooLargeToKeepIsReadAgainBehindABarEvenIfItHasGrown() throws IOException {
        var band = new SyntheticBand(Survey.KEPT_LEVELS / 8192 + 100, 1024, 2);
        Path file = folder.resolve("large.csv");
        band.write(file);
        List<Double> shown = new ArrayList<>();
        Host before = Host.current();
        Host.install(new Host() {
            @Override
            public Progress progress(String title) {
                return shown::add;
            }
        });
        Spectrogram recording;
        try {
            recording = Spectrogram.read(file);
        } finally {
            Host.install(before);
        }
        assertThat(shown).isSorted().hasSizeGreaterThan(100);
        assertThat(shown.get(shown.size() - 1)).isCloseTo(1, within(0.01));

        try (var lines = Files.lines(file)) {
            Files.write(file, lines.limit(5).toList(), StandardOpenOption.APPEND);
        }
        assertAgrees(recording.occupancy(recording.plan(8)), band.truth());
        Files.delete(file);
        new SyntheticBand(3, 1024, 3).write(file);
        assertThatThrownBy(() -> recording.occupancy(recording.plan(8))).hasMessageContaining("has changed");

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> Spectrogram.read(file)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aChannelIsItsMeanPowerAndALevelAtTheThresholdIsIdle() throws IOException {
        Spectrogram recording = Spectrogram.read(Files.writeString(
                folder.resolve("a.csv"), "d, t, 1000, 7000, 1000, 1, -10, -20, -30, -20.1, -20.1, -20.1\n"));
        assertThat(recording.levels(recording.plan(2)).quantileDb(0, 0.5))
                .isCloseTo(10 * Math.log10(0.111 / 3), within(0.002));
        assertThat(recording.occupancy(recording.plan(2), -20.1))
                .isEqualTo(Occupancy.ofIdle(new boolean[][] {{false, true}}));
        assertThat(recording.occupancy(recording.plan(2), -14, -20.11))
                .isEqualTo(Occupancy.ofIdle(new boolean[][] {{true, false}}));
    }

    @Test
    void spectrumThatWasNeverRecordedIsRefused() throws IOException {
        Spectrogram recording = Spectrogram.read(Files.writeString(
                folder.resolve("a.csv"), "d, t, 1000, 3000, 1000, 1, -9, -9\nd, t, 9000, 11000, 1000, 1, -9, -9\n"));
        assertThatThrownBy(() -> recording.occupancy(recording.plan(1), 0))
                .hasMessage("the channel at 5.5 kHz: nothing was recorded from 3 kHz to 9 kHz");
        assertThatThrownBy(() -> recording.occupancy(ChannelPlan.centred(1e3, 868e6), 0))
                .hasMessageContaining("holds no bin");
        assertThatThrownBy(() -> recording.occupancy(ChannelPlan.centred(2e3, 2e3, 10e3)))
                .hasMessageContaining("too few slots");
        assertThat(recording.waterfall().levelDb(0, 5)).isNaN();
    }

    @Test
    void theWaterfallKeepsPeaksAcrossFrequencyAndMeansAcrossTime() {
        var waterfall = new Waterfall(new Grid(List.of(new Hop(0, 512, 512, 0.5))), 0);
        for (int slot = 0; slot < 1000; slot++) {
            var levels = new float[512];
            levels[2] = Float.NaN;
            levels[3] = slot == 997 ? 10 : 0;
            waterfall.add(levels);
        }
        assertThat(List.of(waterfall.rows(), waterfall.slotsPerRow(), waterfall.columns()))
                .containsExactly(250, 4, 256);
        assertThat(waterfall.levelDb(249, 1)).isCloseTo(10 * Math.log10(13 / 4.0), within(0.002));
        assertThat(waterfall.levelDb(248, 1)).isZero();
    }

    @Test
    void aBurstInSamplesLandsAtItsTimeFrequencyAndPower() throws IOException {
        var random = new Random(1);
        var bytes = ByteBuffer.allocate(8 * 30 * 1000).order(ByteOrder.LITTLE_ENDIAN);
        for (int n = 0; n < 30 * 1000; n++) {
            double amplitude = n / 1000 % 3 == 1 ? 0.5 : 0;
            bytes.putFloat((float) (amplitude * Math.cos(-0.25 * Math.PI * n) + 0.001 * random.nextGaussian()));
            bytes.putFloat((float) (amplitude * Math.sin(-0.25 * Math.PI * n) + 0.001 * random.nextGaussian()));
        }
        bytes.putFloat(0, Float.NaN);
        IqRecording samples = IqRecording.open(Files.write(folder.resolve("a.cf32"), bytes.array()));
        Spectrogram recording = Spectrogram.of(samples.sampleRateHz(1e6).centreHz(433e6), 0, 64, 1000);
        ChannelPlan plan = ChannelPlan.centred(7 * 15_625, 432.875e6, 433.125e6);

        assertThat(recording.slotSeconds()).hasValue(0.001);
        assertThat(recording.levels(plan).quantileDb(0, 1)).isCloseTo(Decibels.fromLinear(0.25 / 7), within(0.01));
        assertThat(recording.levels(plan).noiseFloorDb()).isCloseTo(Decibels.fromLinear(2e-6 / 64), within(0.3));
        assertThat(recording.occupancy(plan))
                .isEqualTo(Occupancy.of(
                        30,
                        2,
                        (slot, channel) ->
                                slot == 0 ? State.MISSING : channel == 0 && slot % 3 == 1 ? State.BUSY : State.IDLE));
    }

    @Test
    void aQuietEightBitReceiversZerosAreIdle() throws IOException {
        var random = new Random(1);
        var bytes = new byte[2 * 4096 * 40];
        for (int at = 0; at < bytes.length; at++) {
            int slot = at / (2 * 4096);
            double tone = slot % 4 == 0 ? 20 * Math.cos(2 * Math.PI * (0.19 * (at >> 1) - 0.25 * (at & 1))) : 0;
            bytes[at] = (byte) Math.round(tone + 0.125 * random.nextGaussian());
        }
        Spectrogram recording = Spectrogram.read(Files.write(folder.resolve("quiet.cs8"), bytes));
        Occupancy occupancy = recording.occupancy(recording.plan(8));
        assertThat(occupancy.missingCells()).isZero();
        assertThat(occupancy.dutyCycle(5)).isEqualTo(0.25);
        assertThat(IntStream.range(0, 8).mapToDouble(occupancy::dutyCycle).max().orElseThrow())
                .isEqualTo(0.25);
    }

    /** Noise through a filter that passes a share of the band, with a spike at 0 Hz, a step of gain, and bursts of a tone. */
    @ParameterizedTest
    @ValueSource(doubles = {0.6, 0.85})
    void samplesBehindAFilterGiveTheirBurstsAlone(double passed) throws IOException {
        int slots = 120;
        var random = new Random(1);
        var fft = new DoubleFFT_1D(4096);
        var bytes = ByteBuffer.allocate(8 * 4096 * slots).order(ByteOrder.LITTLE_ENDIAN);
        for (int slot = 0; slot < slots; slot++) {
            var values = new double[2 * 4096];
            for (int at = 0; at < values.length; at++) {
                values[at] = random.nextGaussian() * (Math.abs(at / 8192.0 - 0.5) > (1 - passed) / 2 ? 1 : 0.003);
            }
            values[0] = 100;
            values[2 * 800] += slot % 3 == 0 ? 100 : 0;
            fft.complexInverse(values, true);
            for (double value : values) {
                bytes.putFloat((float) (value * (slot < 70 ? 1 : 4)));
            }
        }
        Spectrogram recording = Spectrogram.read(Files.write(folder.resolve("filtered.cf32"), bytes.array()));
        // Only the wider one is surely an anti-alias filter. The other could be a station with bursts on top.
        ChannelPlan plan = recording.plan(8);
        assertThat(recording.levels(plan).doubt().isPresent()).isEqualTo(passed < 0.8);
        assertThat(passed < 0.8 ? recording.occupancy(plan, recording) : recording.occupancy(plan))
                .isEqualTo(Occupancy.of(
                        slots, 8, (slot, channel) -> channel == 5 && slot % 3 == 0 ? State.BUSY : State.IDLE));
    }

    /** Only the tuner's noise and signals follow the gain, and a signal fills its channel to the very edges. */
    @ParameterizedTest
    @ValueSource(doubles = {0.3, 3})
    void theConvertersNoiseAndSpikeStayAndAFullChannelLeavesItsNeighboursIdle(double gain) throws IOException {
        int slots = 120;
        var random = new Random(1);
        var fft = new DoubleFFT_1D(4096);
        var bytes = ByteBuffer.allocate(8 * 4096 * slots).order(ByteOrder.LITTLE_ENDIAN);
        for (int slot = 0; slot < slots; slot++) {
            var values = new double[2 * 4096];
            for (int at = 0; at < values.length; at++) {
                double tuner = Math.abs(at / 8192.0 - 0.5) < 0.12 ? 0 : at / 1024 == 1 && slot % 3 == 0 ? 15 : 1;
                values[at] = random.nextGaussian() * Math.hypot(0.1, tuner * (slot < 70 ? 1 : gain));
            }
            values[0] = 300;
            fft.complexInverse(values, true);
            Arrays.stream(values).forEach(value -> bytes.putFloat((float) value));
        }
        Spectrogram recording = Spectrogram.read(Files.write(folder.resolve("real.cf32"), bytes.array()));
        Occupancy occupancy = recording.occupancy(recording.plan(8), recording);
        assertThat(IntStream.range(0, 8).mapToDouble(occupancy::dutyCycle).toArray())
                .containsExactly(new double[] {0, 0, 0, 0, 0, 1 / 3.0, 0, 0}, within(0.02));
    }

    @Test
    void realSamplesPutTheirWholePowerAboveZero() throws IOException {
        var bytes = ByteBuffer.allocate(4 * 4096).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, 4096).forEach(n -> bytes.putFloat((float) Math.cos(0.5 * Math.PI * n)));
        Spectrogram recording = Spectrogram.read(Files.write(folder.resolve("a.rf32"), bytes.array()));
        assertThat(recording.levels(ChannelPlan.centred(3 / 256.0, 0.25)).quantileDb(0, 1))
                .isCloseTo(Decibels.fromLinear(0.5 / 3), within(0.01));
    }
}
