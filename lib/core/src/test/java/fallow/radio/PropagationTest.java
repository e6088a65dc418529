package fallow.radio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PropagationTest {
    @ParameterizedTest
    @CsvSource({
        "B1_NEAR, 100, 86.4",
        "B1_NEAR, 1000, 109.1",
        "B1_NEAR, 0, 41",
        "A1_LOS, 10, 65.5",
        "A1_NLOS, 10, 80.6",
        "B1_LOS, 1000, 118.15",
        "C1_LOS, 100, 88.8",
        "C1_NLOS, 100, 111.10",
        "C2_LOS, 100, 91",
        "C2_NLOS, 100, 114.10",
        "D1_LOS, 100, 87.2",
        "D1_NLOS, 1000, 129.79"
    })
    void lossAtFiveGigahertzIsAsWorkedByHand(PathLoss model, double metres, double db) {
        assertThat(model.db(metres, 5)).isCloseTo(db, within(0.01));
    }

    @ParameterizedTest
    @EnumSource(names = {"B1_LOS", "C1_LOS", "C2_LOS", "D1_LOS"})
    void theTwoSlopesMeetAtTheBreakpoint(PathLoss model) {
        for (double ghz : new double[] {2, 3.5, 6}) {
            double metres = model.breakpointMetres(ghz);
            assertThat(model.db(metres * 1.0001, ghz)).isCloseTo(model.db(metres * 0.9999, ghz), within(0.1));
            assertThat(model.db(20 * metres, ghz) - model.db(2 * metres, ghz)).isCloseTo(40, within(1e-9));
        }
    }

    @Test
    void fadesHaveMeanOneAndTheirStatedSpreadAndQuantiles() {
        var random = new SplittableRandom(1);
        for (double k : new double[] {0, 4, 100}) {
            Fading fading = k == 0 ? Fading.RAYLEIGH : Fading.RICIAN;
            double[] gains = DoubleStream.generate(() -> fading.drawGain(k, random))
                    .limit(100_000)
                    .toArray();
            double threshold = fading.gainExceeded(k, 0.3);
            assertThat(Arrays.stream(gains).average().orElseThrow()).isCloseTo(1, within(0.01));
            assertThat(Arrays.stream(gains)
                            .map(gain -> (gain - 1) * (gain - 1))
                            .average()
                            .orElseThrow())
                    .isCloseTo((2 * k + 1) / ((k + 1) * (k + 1)), within(0.03 / (k + 1)));
            assertThat(Arrays.stream(gains).filter(gain -> gain > threshold).count() / 1e5)
                    .isCloseTo(0.3, within(0.005));
        }
    }
}
