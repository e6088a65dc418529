package fallow.modulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.measurement.IqRecording;
import fallow.modulation.recording.BurstSurvey;
import fallow.modulation.recording.BurstTests;
import fallow.modulation.signal.Iq;
import fallow.modulation.signal.Waveforms;
import fallow.radio.Constellation;
import fallow.radio.NoiseLaw;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RecogniserTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private Iq signal(Constellation points, int symbols, double rate, DoubleUnaryOperator pulse, double noise) {
        Iq sent = Waveforms.symbols(points, symbols, random);
        return noisy((rate == 1 ? sent : Waveforms.shaped(sent, pulse, rate)).turned(random.nextDouble(7), 0), noise);
    }

    private Iq noisy(Iq sent, double noise) {
        double[] iq = NoiseLaw.gaussian(noise).draw(sent.length(), 1, random);
        Arrays.setAll(iq, at -> iq[at] + sent.iq[at]);
        return new Iq(iq);
    }

    private Iq symbols(Constellation points, int count, double noise) {
        return signal(points, count, 1, Waveforms::square, noise);
    }

    private static Burst typical(Iq samples) {
        return Recogniser.blind().classify(new Samples(samples)).typical();
    }

    private static String answer(Iq samples) {
        return typical(samples).modulation();
    }

    @ParameterizedTest
    @EnumSource
    void scalePhaseAndCarrierDoNotMatter(Modulation sent) {
        for (double noise : new double[] {0, 0.05}) {
            Iq samples = symbols(sent.constellation(), 300, noise);
            for (double scale : new double[] {1e-150, 32_767}) {
                Iq scaled = new Iq(
                        Arrays.stream(samples.iq).map(part -> part * scale).toArray());
                assertThat(typical(scaled).probabilities().get(sent.toString())).isGreaterThan(0.99);
            }
            Burst verdict = typical(samples.turned(0, 2 * Math.PI * 0.013));
            assertThat(verdict.modulation()).isEqualTo(sent.toString());
            assertThat(verdict.carrierOffset().orElseThrow()).isCloseTo(0.013, within(2e-4));
            if (noise > 0) {
                assertThat(verdict.snrDb().orElseThrow()).isCloseTo(13, within(1.0));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void oversampledSignalsAreSynchronisedBlindlyOrAsTold(Modulation sent) {
        for (double rate : new double[] {2, 5.23, 16}) {
            for (DoubleUnaryOperator pulse :
                    new DoubleUnaryOperator[] {Waveforms::square, Waveforms.rootRaisedCosine(0.25)}) {
                Iq samples = signal(sent.constellation(), 700, rate, pulse, 0.01 * rate)
                        .turned(0, 0.2 * Math.PI);
                Burst told = Recogniser.blind()
                        .samplesPerSymbol(rate)
                        .carrierOffset(0.1)
                        .classify(new Samples(samples))
                        .typical();
                assertThat(told.modulation()).as("%s at %s", told, rate).isEqualTo(sent.toString());
                if (rate > 2) {
                    Burst blind = typical(samples);
                    assertThat(blind.modulation()).as("%s at %s", blind, rate).isEqualTo(sent.toString());
                    assertThat(blind.samplesPerSymbol().orElseThrow()).isCloseTo(rate, within(0.002 * rate));
                }
            }
        }
    }

    @Test
    void noiseOfEveryKindIsUnknown() {
        for (int length : new int[] {16, 100, 1500}) {
            for (double correlation : new double[] {0, 0.7}) {
                for (double impulseShare : new double[] {0, 0.1}) {
                    double[] iq =
                            NoiseLaw.withPower(1, impulseShare, 20, correlation).draw(length, 1, random);
                    assertThat(answer(new Iq(iq))).isEqualTo("unknown");
                }
            }
        }
        for (double quadratureScale : new double[] {0, 0.5}) {
            double[] iq = NoiseLaw.gaussian(1).draw(1500, 1, random);
            Arrays.setAll(iq, at -> at % 2 == 0 ? iq[at] : quadratureScale * iq[at]);
            assertThat(answer(new Iq(iq))).isEqualTo("unknown");
        }
        assertThat(answer(new Iq(random.doubles(3000, -1, 1).toArray()))).isEqualTo("unknown");
        assertThat(answer(new Iq(new double[600]))).isEqualTo("unknown");
    }

    @Test
    void otherSignalsAreUnknown() {
        for (Constellation other : new Constellation[] {
            Constellation.psk(1), Constellation.psk(16), Constellation.grid(8, 8), Constellation.grid(4, 1)
        }) {
            for (double noise : new double[] {0, 0.005}) {
                Iq samples = symbols(other, 600, noise);
                assertThat(answer(samples)).as("%d points", other.size()).isEqualTo("unknown");
                assertThat(answer(samples.turned(0, Math.PI / 2))).isEqualTo("unknown");
            }
        }
    }

    @Test
    void impulsesDoNotMakeQamLookLikeQpsk() {
        Transmission link = Transmission.singleAntenna().symbols(1024).snrDb(6).noise(Noise.mixture());
        for (int index = 0; index < 8; index++) {
            Block block = link.block(5, index);
            assertThat(Recogniser.blind().classify(block.received()).answer())
                    .isEqualTo(block.sent().toString());
        }
    }

    @Test
    void aBurstInSilenceOrNoiseIsFoundAndSoIsRealBpsk() {
        Iq burst = symbols(Modulation.PSK8.constellation(), 800, 0.02);
        for (double floor : new double[] {0, 0.02}) {
            double[] iq = NoiseLaw.gaussian(floor).draw(3000, 1, random);
            System.arraycopy(burst.iq, 0, iq, 1800, burst.iq.length);
            assertThat(answer(new Iq(iq))).isEqualTo("8PSK");
        }
        var real = new double[1000];
        Arrays.setAll(real, at -> at % 2 == 1 ? 0 : (random.nextBoolean() ? 1 : -1) + 0.3 * random.nextGaussian());
        assertThat(answer(new Iq(real))).isEqualTo("BPSK");
    }

    @Test
    void aWideMixGetsRightNamesOrNone() {
        List<Airwaves> mix = LongStream.range(50_000, 50_000 + 5L * Airwaves.Kind.values().length)
                .mapToObj(Airwaves::new)
                .toList();
        Map<Airwaves, String> answers = mix.stream()
                .collect(Collectors.toMap(air -> air, air -> air.verdict().answer()));
        assertThat(mix.stream()
                        .filter(air -> !List.of(air.kind.truth, Burst.UNKNOWN).contains(answers.get(air))))
                .hasSizeLessThanOrEqualTo(1);
        List<Airwaves> clear =
                mix.stream().filter(air -> air.kind.known() && air.snrDb > 15).toList();
        assertThat(clear.stream().filter(air -> air.kind.truth.equals(answers.get(air))))
                .hasSizeGreaterThan((int) (0.85 * clear.size()));
    }

    @Test
    void eachBurstIsPlacedAndNamedOnItsOwnWhateverIsAroundIt() {
        List<Iq> sent = List.of(
                signal(Modulation.QPSK.constellation(), 150, 8, Waveforms.rootRaisedCosine(0.35), 0),
                Waveforms.frequencyModulated(Waveforms.bits(Waveforms::square, 20, 3000, random), 0.04),
                Waveforms.amplitudeModulated(Waveforms.bits(Waveforms::square, 400, 24_000, random), 1),
                signal(Modulation.BPSK.constellation(), 60, 5, Waveforms::square, 0));
        for (int padding : new int[] {0, 30_000}) {
            var iq = new double[2 * 60_000];
            int[] firsts = {3000, 7000, 20_000, 56_000};
            for (int burst = 0; burst < firsts.length; burst++) {
                double[] own = sent.get(burst).turned(0, burst - 1.3).iq;
                System.arraycopy(own, 0, iq, 2 * firsts[burst], own.length);
            }
            Iq heard = noisy(new Iq(iq), 0.01).minus(new Complex_F64(padding == 0 ? 0.3 : 0, 0));
            List<Burst> bursts = Recogniser.blind()
                    .classify(Samples.of(Arrays.copyOf(heard.iq, iq.length + 2 * padding)))
                    .bursts();
            assertThat(bursts).extracting(Burst::modulation).containsExactly("QPSK", "FSK", "ASK", "BPSK");
            for (int burst : new int[] {0, 1, 3}) {
                assertThat(bursts.get(burst).firstSample()).isCloseTo(firsts[burst], within(8L));
                assertThat(bursts.get(burst).samples())
                        .isCloseTo(sent.get(burst).length(), within(16L));
            }
        }
    }

    @Test
    void annotationsTellApartSignalsThatOverlapInTime(@TempDir Path folder) throws IOException {
        Iq low = signal(Modulation.QPSK.constellation(), 500, 16, Waveforms.rootRaisedCosine(0.35), 0.01)
                .turned(0, -0.4 * Math.PI);
        Iq high = Waveforms.frequencyModulated(Waveforms.bits(Waveforms::square, 25, 8000, random), 0.02)
                .turned(0, 0.5 * Math.PI);
        ByteBuffer bytes = ByteBuffer.allocate(4 * low.iq.length).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, low.iq.length).forEach(at -> bytes.putFloat((float) (low.iq[at] + high.iq[at])));
        Files.write(folder.resolve("two.sigmf-data"), bytes.array());
        Path meta = Files.writeString(folder.resolve("two.sigmf-meta"), """
                {"global": {"core:datatype": "cf32_le", "core:sample_rate": 1000},
                 "captures": [{"core:sample_start": 0, "core:frequency": 5000}],
                 "annotations": [
                  {"core:sample_start": 0, "core:sample_count": 8000, "core:freq_lower_edge": 4750, "core:freq_upper_edge": 4850},
                  {"core:sample_start": 0, "core:sample_count": 8000, "core:freq_lower_edge": 5200, "core:freq_upper_edge": 5300}]}""");
        assertThat(Recogniser.blind().classify(IqRecording.open(meta)).bursts())
                .extracting(Burst::modulation)
                .containsExactly("QPSK", "FSK");
    }

    @Test
    void aReceiversFilterAndAStrongSpurDoNotHideBpsk() {
        Iq sent = signal(Modulation.BPSK.constellation(), 600, 10, Waveforms.rootRaisedCosine(0.5), 0.01);
        double[] echoed = sent.iq.clone();
        Arrays.setAll(echoed, at -> sent.iq[at] + (at < 20 ? 0 : 0.45 * sent.iq[at - 20]));
        assertThat(answer(new Iq(echoed).turned(0, 1))).isEqualTo("BPSK");
        assertThat(answer(sent.turned(0, 2).minus(new Complex_F64(1.5, 0)).turned(0, -1)))
                .isEqualTo("BPSK");
    }

    @Test
    void aQuietConverterAndADiscriminatorsAudioAreUnknown() {
        for (double steps : new double[] {0.15, 0.3, 0.5, 1, 2, 4}) {
            for (double zero : new double[] {0, 0.5}) {
                double[] iq = random.doubles(8000)
                        .map(any -> (Math.rint(steps * random.nextGaussian() - zero) + zero) / 128)
                        .toArray();
                assertThat(answer(new Iq(iq))).as("%s steps", steps).isEqualTo("unknown");
            }
        }
        // Two levels at baseband are FSK after one receiver, and BPSK after another.
        var audio = new BurstTests(true, false, Optional.empty(), Optional.empty());
        for (double rate : new double[] {2.5, 5, 10, 40}) {
            for (DoubleUnaryOperator pulse : List.of(Waveforms.gaussian(0.5), Waveforms.rootRaisedCosine(0.5))) {
                double[] iq = signal(Modulation.BPSK.constellation(), 800, rate, pulse, 0.001).iq;
                Arrays.setAll(iq, at -> at % 2 == 0 ? iq[at] : 0);
                assertThat(new BurstSurvey(new Iq(iq), audio).bursts())
                        .noneMatch(burst -> burst.finding().name().isPresent());
            }
        }
    }

    /** With noise before and after it. */
    private Iq inNoise(Iq burst, double noise) {
        var iq = new double[burst.iq.length + 8000];
        System.arraycopy(burst.iq, 0, iq, 4000, burst.iq.length);
        return noisy(new Iq(iq), noise);
    }

    /** On a carrier at one of its tones, MSK has BPSK's symbols. A tilted audio response makes that tone the stronger. */
    @Test
    void mskAudioIsFskOrUnknownThroughAnyFilterAndOnOneSideOfAStereoFile(@TempDir Path folder) throws IOException {
        for (int trial = 0; trial < 12; trial++) {
            double rate = random.nextDouble(5, 20);
            double[] iq = Waveforms.frequencyModulated(
                            Waveforms.bits(Waveforms::square, rate, (int) (900 * rate), random), 0.25 / rate)
                    .turned(0, 2 * Math.PI * 0.75 / rate)
                    .iq;
            double memory = trial % 3 == 0 ? 0 : random.nextDouble(0.5, 0.97);
            for (int at = 2; at < iq.length; at += 2) {
                iq[at] += memory * iq[at - 2];
            }
            Arrays.setAll(iq, at -> at % 2 == 0 ? iq[at] : 0);
            double[] heard = inNoise(new Iq(iq).atUnitPower(), random.nextDouble(0.001, 0.03)).iq;
            ByteBuffer wav = ByteBuffer.allocate(44 + 2 * heard.length).order(ByteOrder.LITTLE_ENDIAN);
            wav.put("RIFF\0\0\0\0WAVEfmt ".getBytes(StandardCharsets.US_ASCII))
                    .putInt(16)
                    .putInt(0x20001);
            wav.putInt(12_500).putInt(50_000).putInt(0x100004);
            wav.put("data".getBytes(StandardCharsets.US_ASCII)).putInt(2 * heard.length);
            IntStream.range(0, heard.length).forEach(at -> wav.putShort((short) (5000 * heard[at])));
            Verdict verdict =
                    Recogniser.blind().classify(IqRecording.open(Files.write(folder.resolve("msk.wav"), wav.array())));
            assertThat(verdict.answer()).as("%s", verdict).isIn("FSK", memory == 0 ? "FSK" : "unknown");
        }
    }

    /** Pulse positions are a carrier plus BPSK on a subcarrier, and BPSK alone would leave the carrier unexplained. */
    @Test
    void pulsePositionsAreAskOrUnknown() {
        for (int trial = 0; trial < 24; trial++) {
            int chip = 1 + trial % 4;
            int[] bits = random.ints(trial < 12 ? 112 : 600, 0, 2).toArray();
            double[] chips = IntStream.range(0, 2 * bits.length * chip)
                    .mapToDouble(n -> bits[n / chip / 2] == n / chip % 2 ? 1 : -1)
                    .toArray();
            Iq sent = Waveforms.amplitudeModulated(chips, 1).atUnitPower().turned(0, random.nextDouble(-1, 1));
            assertThat(Recogniser.blind()
                            .classify(new Samples(inNoise(sent, Math.pow(10, -random.nextDouble(0.5, 3)))))
                            .bursts())
                    .extracting(Burst::modulation)
                    .isSubsetOf("ASK", "unknown");
        }
    }

    @Test
    void pulsesThatEndEarlyOrLateKeepTheirSymbolLength() {
        for (int extra : new int[] {-25, -10, 0, 10, 25}) {
            int[] bits = random.ints(130, 0, 2).toArray();
            double[] keyed = IntStream.range(80, 80 * 128)
                    .mapToDouble(n ->
                            (extra < 0 ? bits[n / 80] & bits[(n - extra) / 80] : bits[n / 80] | bits[(n - extra) / 80])
                                            * 2
                                    - 1)
                    .toArray();
            Burst burst = typical(inNoise(Waveforms.amplitudeModulated(keyed, 1).turned(0, 0.7), 0.02));
            assertThat(burst.modulation()).as("%s", burst).isEqualTo("ASK");
            assertThat(burst.samplesPerSymbol().orElseThrow()).isCloseTo(80, within(0.3));
        }
    }

    @Test
    void pulseWidthsNeedNotBeWholeMultiples() {
        for (int wide : new int[] {75, 100, 130}) {
            double[] keyed = random.ints(40, 0, 2)
                    .flatMap(bit -> IntStream.range(0, 40 + wide).map(n -> n < (bit == 0 ? 40 : wide) ? 1 : -1))
                    .asDoubleStream()
                    .toArray();
            Burst burst = typical(inNoise(Waveforms.amplitudeModulated(keyed, 1).turned(0, 0.7), 0.02));
            assertThat(burst.modulation()).as("%s", burst).isEqualTo("ASK");
            assertThat(burst.samplesPerSymbol().orElseThrow()).isCloseTo(40, within(2.5));
        }
    }

    @Test
    void clicksAreNoBursts() {
        var iq = new double[2 * 80_000];
        double[] packet = Waveforms.frequencyModulated(Waveforms.bits(Waveforms::square, 16, 8000, random), 0.03).iq;
        System.arraycopy(packet, 0, iq, 60_000, packet.length);
        for (int click = 0; click < 300; click++) {
            int first = 2 * random.nextInt(79_000);
            double size = random.nextDouble(0.5, 3);
            for (int at = 0; at < 24; at++) {
                iq[first + at] += size * random.nextGaussian() * Math.exp(-at / 5.0);
            }
        }
        assertThat(Recogniser.blind()
                        .classify(new Samples(noisy(new Iq(iq), 0.02)))
                        .bursts())
                .extracting(Burst::modulation)
                .containsExactly("FSK");
    }

    @Test
    void anEighthOfATurnAddedToEachSymbolLeavesQpsk() {
        Iq turning =
                Waveforms.symbols(Modulation.QPSK.constellation(), 600, random).turned(0, Math.PI / 4);
        assertThat(answer(noisy(Waveforms.shaped(turning, Waveforms.rootRaisedCosine(0.35), 8), 0.02)))
                .isEqualTo("QPSK");
    }

    @Test
    void tooLittleAndBadSettingsAreRefused() {
        var few = new Samples(symbols(Modulation.QPSK.constellation(), 40, 0.1));
        assertThatThrownBy(() -> Recogniser.blind().samplesPerSymbol(4).classify(few))
                .hasMessageContainingAll("40 samples", "64");
        assertThatThrownBy(() -> Recogniser.blind().skip(41).classify(few)).hasMessageContaining("skip is 41");
        assertThatThrownBy(() -> Recogniser.blind().samplesPerSymbol(0.5)).hasMessageContaining("samplesPerSymbol");
        assertThatThrownBy(() -> Recogniser.blind().carrierOffset(1200)).hasMessageContaining("cycles per sample");
    }
}
