package fallow.modulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import fallow.input.Settings;
import fallow.modulation.likelihood.Alphabet;
import fallow.modulation.signal.Iq;
import fallow.modulation.signal.Moments;
import fallow.radio.NoiseLaw;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TransmissionTest {
    @ParameterizedTest
    @EnumSource
    void theSnrIsSignalOverNoiseOnOneReceiveAntenna(Noise.Type type) {
        for (Transmission.Propagation channel : Transmission.Propagation.values()) {
            Transmission link = Settings.with(Transmission.mimo(2, 3).channel(channel), "type", type);
            double signal = meanPower(link.snrDb(80));
            assertThat(signal).isCloseTo(2, withinPercentage(4));
            assertThat(meanPower(link.snrDb(-10)) - signal).isCloseTo(20, withinPercentage(3));
        }
    }

    private static double meanPower(Transmission link) {
        return IntStream.range(0, 600)
                .mapToDouble(index -> link.block(1, index).received().meanPower())
                .average()
                .orElseThrow();
    }

    @Test
    void noiseHasItsKurtosisAndCorrelation() {
        var random = new SplittableRandom(2);
        var white = new Iq(NoiseLaw.withPower(1, 0.1, 20, 0).draw(200_000, 1, random), 1);
        // E|u|⁴ = 2·(0.9 + 0.1·20²)/2.9², and C₄₂ is 2 less.
        assertThat(Moments.of(white).c42()).isCloseTo(2 * 40.9 / (2.9 * 2.9) - 2, withinPercentage(6));
        assertThat(white.lagged(1).getMagnitude()).isLessThan(0.01);
        var coloured = new Iq(NoiseLaw.withPower(1, 0.1, 20, 0.7).draw(100_000, 2, random), 2);
        assertThat(coloured.lagged(1).real).isCloseTo(0.7, within(0.03));
        assertThat(coloured.lagged(2).real).isCloseTo(0.49, within(0.03));
    }

    @Test
    void uncertainNoiseIsEachOfTheThreeAThirdOfTheTime() {
        Transmission link = Transmission.singleAntenna().symbols(8).noise(Noise.uncertain());
        var counts = IntStream.range(0, 3000)
                .mapToObj(index -> link.block(1, index).noise())
                .collect(Collectors.groupingBy(law -> law, Collectors.counting()));
        assertThat(counts.values()).hasSize(3).allMatch(count -> Math.abs(count - 1000) < 90);
    }

    @Test
    void constellationsHaveTheTextbookCumulants() {
        double[][] expected = {{1, 2, -2}, {0, 1, -1}, {0, 0, -1}, {0, 0.68, -0.68}};
        for (Modulation each : Modulation.ALL) {
            var seen = Moments.of(new Alphabet(each.constellation(), 1).points());
            assertThat(new double[] {seen.c20(), seen.c40(), seen.c42()})
                    .containsExactly(expected[each.index()], within(1e-12));
        }
    }

    @Test
    void scenarioFilesLoadAndSave(@TempDir Path folder) {
        Path shipped = Path.of(System.getProperty("fallow.home"), "data", "scenarios");
        assertThat(Scenarios.load(shipped.resolve("modulation-mimo.json"))).isEqualTo(Transmission.mimo(2, 4));
        Transmission link = Transmission.singleAntenna().noise(Noise.uncertain());
        assertThat(Scenarios.load(shipped.resolve("modulation-uncertain.json"))).isEqualTo(link);
        Transmission own = link.noise(
                Noise.correlated().correlation(-0.4).impulseShare(0.2).impulseRatio(5));
        own.save(folder.resolve("own.json"));
        assertThat(Scenarios.load(folder.resolve("own.json"))).isEqualTo(own);
    }

    @Test
    void badSettingsAreNamed() {
        assertThatThrownBy(() -> Transmission.mimo(5, 8))
                .isInstanceOf(BadInputException.class)
                .hasMessage("tx is 5; it must be from 1 to 4");
        assertThatThrownBy(() -> Transmission.singleAntenna().snrDb(Double.NaN)).hasMessageContaining("snrDb");
        assertThatThrownBy(() -> Noise.correlated().correlation(1)).hasMessageContaining("correlation is 1");
        assertThatThrownBy(() -> Classifiers.ecm().score(Transmission.mimo(3, 4), 1))
                .hasMessage("tx for ecm is 3; it must be from 1 to 2");
        assertThatThrownBy(() -> Classifiers.cumulants().score(Transmission.mimo(2, 1), 1))
                .hasMessageContaining("rx is 1");
    }
}
