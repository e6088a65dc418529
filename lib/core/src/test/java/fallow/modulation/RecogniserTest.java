package fallow.modulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.radio.Constellation;
import fallow.radio.NoiseLaw;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RecogniserTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private static double square(double time) {
        return time >= -0.5 && time < 0.5 ? 1 : 0;
    }

    private static double shaped(double time) {
        return MatchedFilter.rootRaisedCosine(time + 1e-7, 0.25);
    }

    private Samples signal(Constellation points, int symbols, double rate, DoubleUnaryOperator pulse, double noise) {
        double[] iq = NoiseLaw.gaussian(noise).draw((int) (symbols * rate), 1, random);
        double delay = rate == 1 ? 0 : 0.37;
        for (int symbol = 0; symbol < symbols; symbol++) {
            int point = random.nextInt(points.size());
            for (int n = (int) Math.max(0, (symbol - 8) * rate);
                    n < Math.min(iq.length / 2.0, (symbol + 8) * rate);
                    n++) {
                double height = pulse.applyAsDouble(n / rate - symbol - delay);
                iq[2 * n] += height * points.i(point);
                iq[2 * n + 1] += height * points.q(point);
            }
        }
        return Samples.of(iq).turned(random.nextDouble(7), 0);
    }

    private Samples symbols(Constellation points, int count, double noise) {
        return signal(points, count, 1, RecogniserTest::square, noise);
    }

    private static String answer(Samples samples) {
        return Recogniser.blind().classify(samples).answer();
    }

    @ParameterizedTest
    @EnumSource
    void scalePhaseAndCarrierDoNotMatter(Modulation sent) {
        for (double noise : new double[] {0, 0.05}) {
            Samples samples = symbols(sent.constellation(), 300, noise);
            for (double scale : new double[] {1e-150, 32_767}) {
                Samples scaled = Samples.of(
                        Arrays.stream(samples.iq).map(part -> part * scale).toArray());
                assertThat(Recogniser.blind().classify(scaled).probabilities().get(sent))
                        .isGreaterThan(0.99);
            }
            Verdict verdict = Recogniser.blind().classify(samples.turned(0, 2 * Math.PI * 0.013));
            assertThat(verdict.modulation()).contains(sent);
            assertThat(verdict.carrierOffset()).isCloseTo(0.013, within(2e-4));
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
                    new DoubleUnaryOperator[] {RecogniserTest::square, RecogniserTest::shaped}) {
                Samples samples = signal(sent.constellation(), 700, rate, pulse, 0.01 * rate)
                        .turned(0, 0.2 * Math.PI);
                Verdict told = Recogniser.blind()
                        .samplesPerSymbol(rate)
                        .carrierOffset(0.1)
                        .classify(samples);
                assertThat(told.modulation()).as("%s at %s", told, rate).contains(sent);
                if (rate > 2) {
                    Verdict blind = Recogniser.blind().classify(samples);
                    assertThat(blind.modulation()).as("%s at %s", blind, rate).contains(sent);
                    assertThat(blind.samplesPerSymbol()).isCloseTo(rate, within(0.002 * rate));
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
                    assertThat(answer(Samples.of(iq))).isEqualTo("unknown");
                }
            }
        }
        for (double quadratureScale : new double[] {0, 0.5}) {
            double[] iq = NoiseLaw.gaussian(1).draw(1500, 1, random);
            Arrays.setAll(iq, at -> at % 2 == 0 ? iq[at] : quadratureScale * iq[at]);
            assertThat(answer(Samples.of(iq))).isEqualTo("unknown");
        }
        assertThat(answer(Samples.of(random.doubles(3000, -1, 1).toArray()))).isEqualTo("unknown");
        assertThat(answer(Samples.of(new double[600]))).isEqualTo("unknown");
    }

    @Test
    void otherSignalsAreUnknown() {
        for (Constellation other : new Constellation[] {
            Constellation.psk(1), Constellation.psk(16), Constellation.grid(8, 8), Constellation.grid(4, 1)
        }) {
            for (double noise : new double[] {0, 0.005}) {
                Samples samples = symbols(other, 600, noise);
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
            assertThat(Recogniser.blind().classify(block.received()).modulation())
                    .contains(block.sent());
        }
    }

    @Test
    void aBurstInSilenceOrNoiseIsFoundAndSoIsRealBpsk() {
        Samples burst = symbols(Modulation.PSK8.constellation(), 800, 0.02);
        for (double floor : new double[] {0, 0.02}) {
            double[] iq = NoiseLaw.gaussian(floor).draw(3000, 1, random);
            System.arraycopy(burst.iq, 0, iq, 1800, burst.iq.length);
            assertThat(answer(Samples.of(iq))).isEqualTo("8PSK");
        }
        var real = new double[1000];
        Arrays.setAll(real, at -> at % 2 == 1 ? 0 : (random.nextBoolean() ? 1 : -1) + 0.3 * random.nextGaussian());
        assertThat(answer(Samples.of(real))).isEqualTo("BPSK");
    }

    @Test
    void tooLittleAndBadSettingsAreRefused() {
        Samples few = symbols(Modulation.QPSK.constellation(), 40, 0.1);
        assertThatThrownBy(() -> Recogniser.blind().samplesPerSymbol(4).classify(few))
                .hasMessageContainingAll("40 samples", "64");
        assertThatThrownBy(() -> Recogniser.blind().skip(41).classify(few)).hasMessageContaining("skip is 41");
        assertThatThrownBy(() -> Recogniser.blind().samplesPerSymbol(0.5)).hasMessageContaining("samplesPerSymbol");
        assertThatThrownBy(() -> Recogniser.blind().carrierOffset(1200)).hasMessageContaining("cycles per sample");
    }
}
