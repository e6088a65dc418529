package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.plot.PlotlyJson;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseFloorTest {
    private static final double TOLERANCE = 0.03;
    private static final int FIRST_SEED = Integer.getInteger("fallow.firstReceiver", 0);
    private static final int RECEIVERS = Integer.getInteger("fallow.receivers", 60);

    private static Receiver receiver(int hops, int hopBins) {
        return new Receiver(new SplittableRandom(1), hops, hopBins, 400);
    }

    private static void assertRight(Receiver receiver, int... plans) {
        Spectrogram recording = receiver.record();
        for (int channels : plans) {
            ChannelPlan plan = recording.plan(channels);
            assertThat(receiver.error(plan, recording.occupancy(plan)))
                    .as("%d channels", channels)
                    .isLessThan(TOLERANCE);
        }
    }

    private static void assertRefused(Receiver receiver, String cause) {
        Spectrogram recording = receiver.record();
        ChannelPlan plan = recording.plan(8);
        assertThatThrownBy(() -> recording.occupancy(plan)).hasMessageContainingAll(cause, "--threshold", "--noise");
        assertThatThrownBy(() -> recording.levels(plan).thresholdDb()).hasMessageContaining(cause);
        assertThat(recording.levels(plan).toString()).contains(cause);
    }

    /** The count at a measured rate, and the two standard deviations by which a draw of this size may exceed it. */
    private static int mostAt(double rate) {
        return (int) (rate * RECEIVERS + 2 * Math.sqrt(RECEIVERS * rate * (1 - rate)));
    }

    private static int pick(RandomGenerator random, int... values) {
        return values[random.nextInt(values.length)];
    }

    /** Each flaw is present in half of them. The signals are strong enough for a detector that knew the floor. */
    static Receiver anyReceiver(long seed, Consumer<int[]> plans) {
        var random = new SplittableRandom(seed);
        int hops = pick(random, 1, 1, 2, 3, 6);
        int hopBins = hops == 1 ? pick(random, 32, 64, 256) : pick(random, 16, 32, 64);
        var receiver = new Receiver(random, hops, hopBins, pick(random, 200, 400, 800));
        receiver.averaged = pick(random, 1, 4, 16, 100, 4000);
        receiver.tiltDb = random.nextBoolean() ? random.nextDouble(-12, 12) : 0;
        receiver.rollOffDb = random.nextBoolean() ? random.nextDouble(2, 12) : 0;
        receiver.rollOffPower = pick(random, 2, 4, 8);
        receiver.spikeDb = random.nextBoolean() ? random.nextDouble(5, 25) : 0;
        double gainDb = random.nextDouble(3, 20) * pick(random, -1, 1);
        int from = (int) (receiver.slots * random.nextDouble(0.1, 0.6));
        int until = random.nextBoolean() ? receiver.slots : from + receiver.slots / 4;
        switch (random.nextInt(6)) {
            case 0, 1 -> receiver.gainDb = slot -> slot >= from && slot < until ? gainDb : 0;
            case 2 -> receiver.gainDb = slot -> gainDb / 2 * slot / receiver.slots;
            default -> {}
        }
        int channels = Math.min(receiver.bins() / 4, pick(random, 4, 8, 8, 16, 32));
        while (receiver.bins() % channels != 0) {
            channels /= 2;
        }
        int width = receiver.bins() / channels;
        int memory = pick(random, 1, 3, 20);
        receiver.fadingDb = pick(random, 0, 0, 10);
        boolean crowded = random.nextInt(5) == 0;
        for (int channel = 0; channel < channels; channel++) {
            double duty = pick(random, 0, 0, 5, 30, 50, 80, 95, 100) / 100.0;
            int bins = random.nextInt(3) == 0 ? Math.max(1, width / pick(random, 2, 4, 16)) : width;
            int first = channel * width + random.nextInt(width - bins + 1);
            double snrDb = random.nextDouble(receiver.averaged >= 100 && bins == width ? 7 : 12, 30);
            if (receiver.averaged * bins < 16) {
                snrDb += receiver.averaged * bins < 3 ? 22 : 8;
            }
            boolean steadyAtCentre =
                    duty == 1 && bins <= 8 && Math.abs((first + bins / 2) % hopBins - hopBins / 2) <= 3;
            if ((duty > 0 && !steadyAtCentre) || crowded) {
                // A narrow signal that never stops counts by the power that it adds to its channel.
                snrDb += duty == 1 ? 10 * Math.log10((double) width / bins) : 0;
                // One under the spike must be louder than it.
                snrDb += bins <= 3 && Math.abs(first % hopBins - hopBins / 2) <= 1 ? receiver.spikeDb : 0;
                receiver.send(first, first + bins, snrDb, crowded ? 0.95 : duty, memory, random.nextBoolean());
            }
        }
        plans.accept(new int[] {channels, channels / 2});
        return receiver;
    }

    /** {@code -Dfallow.receivers=2000} tries more. Some cannot be settled, as when stations fill the middle of the hop. */
    @Test
    void nearlyAnyReceiversDutyCyclesAreRight() {
        List<String> wrong = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        for (int seed = FIRST_SEED; seed < FIRST_SEED + RECEIVERS; seed++) {
            List<ChannelPlan> plans = new ArrayList<>();
            List<Integer> counts = new ArrayList<>();
            Receiver receiver = anyReceiver(seed, each -> IntStream.of(each).forEach(counts::add));
            Spectrogram recording = receiver.record();
            counts.forEach(count -> plans.add(recording.plan(count)));
            for (ChannelPlan plan : plans) {
                ChannelLevels levels = recording.levels(plan);
                String name = "seed " + seed + ", " + receiver + ", "
                        + plan.channels().size() + " channels: ";
                if (levels.doubt().isPresent()) {
                    refused.add(name + levels.doubt().get());
                    break;
                }
                double error = receiver.error(plan, levels.occupancy());
                if (error > TOLERANCE) {
                    wrong.add(name + error);
                    break;
                }
            }
        }
        assertThat(wrong).hasSizeLessThanOrEqualTo(mostAt(0.005));
        assertThat(refused).hasSizeLessThanOrEqualTo(mostAt(0.025));
    }

    @Test
    void aBandThatIsNinetyFivePercentBusyShowsItsFloorUnderEveryFlawAndPlan() {
        Receiver receiver = receiver(3, 64);
        receiver.tiltDb = 10;
        receiver.rollOffDb = 9;
        receiver.spikeDb = 15;
        receiver.gainDb = slot -> slot < 150 ? 0 : 12;
        IntStream.range(0, 12).forEach(channel -> receiver.send(16 * channel, 16 * channel + 16, 25, 0.95));
        assertRight(receiver, 1, 5, 12, 37, 192);

        Spectrogram recording = receiver.record();
        ChannelLevels levels = recording.levels(recording.plan(192));
        assertThat(levels.noiseFloorDb(0)).isCloseTo(receiver.responseDb(0), within(0.5));
        assertThat(levels.noiseFloorDb(170)).isCloseTo(receiver.responseDb(170), within(0.5));
        assertThat(levels.occupancy().notes()).anyMatch(note -> note.startsWith("The gain changes by 12 dB"));
        assertThatThrownBy(levels::thresholdDb).hasMessageContaining("no one threshold");
    }

    @Test
    void aStationThatNeverStopsIsBusyWhereverItIs() {
        for (int channel = 0; channel < 8; channel++) {
            Receiver receiver = receiver(1, 128).send(16 * channel, 16 * channel + 16, 15, 1);
            receiver.send(channel < 4 ? 80 : 32, channel < 4 ? 96 : 48, 15, 0.1);
            receiver.rollOffDb = 6;
            assertRight(receiver, 8);
        }
        assertRight(receiver(4, 32).send(32, 96, 12, 1).send(0, 16, 15, 0.1), 8);
        assertRight(receiver(1, 128).send(48, 80, 20, 1).send(16, 32, 15, 0.2), 8);
    }

    @Test
    void aBurstOverAStationLeavesItBusy() {
        assertRight(receiver(1, 128).send(16, 32, 12, 1).send(0, 64, 25, 0.3), 8);
    }

    /** A station of any width and place that is 5 to 40 dB up and never stops, with bursts on top and perhaps beside it. */
    static Receiver anyStation(long seed) {
        var random = new SplittableRandom(seed);
        int hops = pick(random, 1, 1, 2, 4);
        var receiver = new Receiver(random, hops, hops == 1 ? 64 : 32, 150);
        receiver.averaged = pick(random, 100, 16);
        receiver.tiltDb = random.nextBoolean() ? random.nextDouble(-6, 6) : 0;
        receiver.rollOffDb = random.nextBoolean() ? random.nextDouble(2, 8) : 0;
        receiver.spikeDb = random.nextBoolean() ? random.nextDouble(5, 25) : 0;
        int width = receiver.bins() / 8;
        int channels = random.nextInt(1, 8);
        int first = random.nextInt(9 - channels);
        double snrDb = random.nextDouble(5, 40);
        receiver.send(first * width, (first + channels) * width, snrDb, 1);
        int top = first + random.nextInt(channels);
        for (int channel = 0; channel < 8; channel++) {
            if (channel == top || random.nextInt(4) == 0) {
                boolean onTop = channel >= first && channel < first + channels;
                receiver.send(channel * width, (channel + 1) * width, 15 + (onTop ? snrDb : 0), 0.3);
            }
        }
        return receiver;
    }

    @Test
    void aStationUnderTrafficIsBusyOrRefused() {
        List<String> wrong = new ArrayList<>();
        int refused = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + RECEIVERS; seed++) {
            Receiver receiver = anyStation(seed);
            Spectrogram recording = receiver.record();
            ChannelLevels levels = recording.levels(recording.plan(8));
            if (levels.doubt().isPresent()) {
                refused++;
            } else if (receiver.error(levels.plan(), levels.occupancy()) > TOLERANCE) {
                wrong.add("seed " + seed + ", " + receiver);
            }
        }
        assertThat(wrong).hasSizeLessThanOrEqualTo(mostAt(0.003));
        assertThat(refused).isLessThanOrEqualTo(mostAt(0.54));
    }

    @Test
    void missingLevelsRaiseNoDutyCycle() {
        Receiver receiver = new Receiver(new SplittableRandom(1), 1, 32, 6000).send(4, 8, 20, 0.3, 1, false);
        receiver.missingShare = 0.2;
        assertRight(receiver, 8, 32);
        Spectrogram recording = receiver.record();
        Occupancy given = recording.occupancy(recording.plan(8), -50);
        assertThat(given.dutyCycle(1)).isCloseTo(0.3, within(TOLERANCE));
        assertThat(given.share(1, Occupancy.State.MISSING)).isCloseTo(1 - Math.pow(0.8, 4), within(TOLERANCE));
        assertThat(given.notes()).anyMatch(note -> note.contains("measured whole"));

        receiver.missingShare = 0.54;
        assertRefused(receiver, "most of its levels are missing");
        Spectrogram holed = receiver.record();
        assertThatThrownBy(() -> holed.occupancy(holed.plan(1), -50)).hasMessageContaining("ever measured whole");
    }

    /** Each bin's floor is another, so a level over its floor, added to the channel's mean floor, would be too high. */
    @Test
    void noPlottedLevelIsAboveTheHighestRecorded() {
        Receiver receiver = receiver(1, 64).send(0, 8, 20, 0.9).send(24, 32, 10, 0.3);
        receiver.spikeDb = 30;
        receiver.send(33, 40, 28, 0.9);
        Spectrogram recording = receiver.record();
        JsonNode medians = PlotlyJson.of(RecordingPlots.levels(recording.levels(recording.plan(8))))
                .at("/data/0/y");
        assertThat(medians).hasSize(8).allMatch(median -> median.asDouble() <= recording.maxDb());
    }

    @Test
    void aNarrowBurstMakesAWideChannelBusyButASteadySpurDoesNot() {
        assertRight(receiver(1, 512).send(100, 101, 12, 0.4), 1, 2);
        Spectrogram recording = receiver(1, 512)
                .send(100, 101, 15, 1, 1, true)
                .send(300, 400, 15, 0.5)
                .record();
        assertThat(recording.occupancy(recording.plan(2)).dutyCycle(0)).isZero();
    }

    @Test
    void hopsMayHaveGainsOfTheirOwn() {
        Receiver receiver =
                receiver(4, 32).send(40, 48, 15, 0.3).send(72, 80, 15, 0.6).send(88, 92, 15, 1);
        receiver.hopGainDb = hop -> hop % 3;
        assertRight(receiver, 16);
        // So large a gain could be a station that fills the hop, with traffic on top.
        receiver.hopGainDb = hop -> hop == 2 ? 8 : hop;
        assertRefused(receiver, "the steady level at");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.5, 0.9})
    void transmissionsThatFillTheBandAreNoChangeOfGain(double duty) {
        for (double memory : new double[] {1, 10, 40}) {
            assertRight(new Receiver(new SplittableRandom(2), 1, 32, 2000).send(0, 32, 15, duty, memory, false), 1, 8);
            assertRight(new Receiver(new SplittableRandom(3), 1, 1, 2000).send(0, 1, 15, duty, memory, false), 1);
            assertRight(
                    new Receiver(new SplittableRandom(4), 1, 32, 2000)
                            .send(0, 32, 10, duty, memory, false)
                            .send(8, 12, 25, 0.3),
                    8);
        }
    }

    @Test
    void slowTrafficIsNoChangeOfGain() {
        Receiver receiver = new Receiver(new SplittableRandom(1), 1, 64, 2000);
        IntStream.range(0, 8)
                .forEach(channel -> receiver.send(8 * channel, 8 * channel + 8, 15, 0.2 + 0.1 * channel, 150, false));
        assertRight(receiver, 8);
        receiver.gainDb = slot -> slot / 300 % 2 * -9;
        assertRight(receiver, 8);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 64})
    void falseAlarmsAreRareHoweverLittleTheNoiseWasAveraged(int averaged) {
        Receiver receiver = new Receiver(new SplittableRandom(1), 1, 64, 3000).send(0, 16, 30, 0.5);
        receiver.averaged = averaged;
        Spectrogram recording = receiver.record();
        for (int channels : new int[] {4, 16, 64}) {
            Occupancy found = recording.occupancy(recording.plan(channels));
            assertThat(IntStream.range(channels / 4, channels)
                            .mapToDouble(found::dutyCycle)
                            .average()
                            .orElseThrow())
                    .isLessThan(0.001);
        }
    }

    @Test
    void whatCouldBeEmptyOrAlwaysBusyIsRefused() {
        assertRefused(receiver(1, 64), "empty or always busy");
        assertRefused(receiver(1, 64).send(0, 64, 20, 1), "empty or always busy");
        assertRefused(receiver(1, 64).send(8, 56, 20, 1).send(0, 8, 30, 0.3), "empty or always busy");
        assertRefused(receiver(1, 64).send(24, 40, 20, 1), "empty or always busy");
        assertRefused(receiver(1, 64).send(8, 16, 3, 1).send(48, 56, 20, 0.3), "the steady level at 12 Hz");
        assertRefused(new Receiver(new SplittableRandom(1), 1, 64, 3).send(8, 16, 20, 1), "too few slots");
        Receiver stepped = receiver(1, 64);
        stepped.gainDb = slot -> slot < 250 ? 0 : 10;
        assertRefused(stepped, "near slot 250");
    }

    @Test
    void theWeakestOfStationsThatFillTheBandIsNoFloor() {
        for (int hops : new int[] {1, 4}) {
            Receiver full = receiver(hops, 128 / hops);
            IntStream.range(0, 8).forEach(at -> full.send(16 * at, 16 * at + 16, 10 + 7 * (at % 3), 1));
            assertRefused(full, "empty or always busy");
            assertRefused(full.send(32, 48, 40, 0.3), "empty or always busy");
            assertRefused(receiver(hops, 128 / hops).send(0, 128, 20, 1).send(3, 4, 35, 1), "empty or always busy");
        }
    }

    private static Receiver withTraffic(int hops, double spikeDb) {
        Receiver receiver = receiver(hops, 256).send(80, 96, 15, 0.3);
        receiver.spikeDb = spikeDb;
        return receiver;
    }

    @Test
    void aStationOnTheTunedFrequencyIsToldFromTheSpikeOrRefused() {
        assertRight(withTraffic(1, 25), 8, 256);
        assertRight(withTraffic(1, 0).send(126, 131, 25, 1), 8);
        assertRight(withTraffic(1, 10).send(125, 132, 25, 1), 8);
        assertRight(withTraffic(4, 0).send(384, 385, 25, 1), 32);
        assertRight(withTraffic(4, 20).send(382, 387, 20, 1), 32);
        assertRefused(withTraffic(1, 0).send(128, 129, 30, 1).send(126, 131, 15, 1), "the steady level at");
        Receiver fading = withTraffic(1, 0).send(128, 129, 25, 1, 1, true);
        fading.fadingDb = 10;
        assertRefused(fading, "the steady level at");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.15, -0.4})
    void inSamplesOnlyAConstantIsTheSpike(double offTuneBins, @TempDir Path folder) throws IOException {
        var random = new SplittableRandom(1);
        var bytes = ByteBuffer.allocate(8 * 4096 * 40).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; bytes.hasRemaining(); i++) {
            double phase = 2 * Math.PI * offTuneBins * i / 256;
            double burst = i / 4096 % 4 == 0 ? 1 : 0;
            bytes.putFloat((float) (random.nextGaussian() + 3 * Math.cos(phase) + burst * Math.cos(1.2 * i)));
            bytes.putFloat((float) (random.nextGaussian() + 3 * Math.sin(phase) + burst * Math.sin(1.2 * i)));
        }
        Spectrogram recording = Spectrogram.read(Files.write(folder.resolve("tuned.cf32"), bytes.array()));
        ChannelPlan plan = recording.plan(8);
        if (offTuneBins == 0) {
            assertThat(recording.occupancy(plan).dutyCycle(4)).isZero();
        } else {
            assertThatThrownBy(() -> recording.occupancy(plan)).hasMessageContaining("the steady level at");
        }
    }

    /** Each once had a missed or misplaced step of gain, or a signal that was confused with the floor or the spike. */
    @ParameterizedTest
    @ValueSource(ints = {1, 52, 164, 237, 470, 501, 891, 20051, 20091, 20149, 20256, 20475, 20482, 20497, 20781, 30117})
    void hardReceiversAreRightOrRefused(int seed) {
        List<int[]> plans = new ArrayList<>();
        Receiver receiver = anyReceiver(seed, plans::add);
        Spectrogram recording = receiver.record();
        for (int channels : plans.get(0)) {
            ChannelLevels levels = recording.levels(recording.plan(channels));
            assertThat(levels.doubt().isPresent() || receiver.error(levels.plan(), levels.occupancy()) < TOLERANCE)
                    .isTrue();
        }
    }

    @Test
    void aRecordingOfNoiseSettlesIt() {
        Receiver band = receiver(2, 32).send(0, 56, 10, 1);
        Receiver empty = receiver(2, 32);
        band.rollOffDb = 12;
        empty.rollOffDb = 12;
        Spectrogram recording = band.record();
        ChannelPlan plan = recording.plan(8);
        assertThat(band.error(plan, recording.occupancy(plan, empty.record()))).isZero();
        assertThatThrownBy(() -> recording.occupancy(plan, receiver(1, 64).record()))
                .hasMessageContaining("other bins");
        assertThatThrownBy(() -> empty.record().occupancy(plan, recording))
                .hasMessageContaining("louder than the band");
    }

    @Test
    void thePlotsShowTheFloorThatWasUsed() {
        Receiver receiver = receiver(1, 32).send(4, 8, 20, 0.5);
        receiver.tiltDb = 8;
        receiver.gainDb = slot -> slot < 200 ? 0 : -10;
        Spectrogram recording = receiver.record();
        ChannelLevels levels = recording.levels(recording.plan(8));
        JsonNode floor = PlotlyJson.of(RecordingPlots.floor(levels)).at("/data/1/y");
        for (int bin = 0; bin < 32; bin++) {
            assertThat(floor.get(bin).asDouble()).isCloseTo(receiver.responseDb(bin), within(0.3));
        }
        assertThat(PlotlyJson.of(RecordingPlots.levels(levels))
                        .at("/data/1/y/0")
                        .asDouble())
                .isCloseTo(levels.noiseFloorDb(0), within(0.01));
        assertThat(PlotlyJson.of(RecordingPlots.gain(levels))
                        .at("/data/0/y/399")
                        .asDouble())
                .isCloseTo(-10, within(0.3));
        assertThat(PlotlyJson.of(RecordingPlots.threshold(levels)).toString()).contains("threshold, 3.0 dB");
    }
}
