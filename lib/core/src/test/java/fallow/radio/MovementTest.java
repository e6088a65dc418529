package fallow.radio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MovementTest {
    private static final int PATHS = 40_000;

    /** From Abramowitz and Stegun's table 9.1, and J₀'s tenth zero. */
    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0.7651976866", "2.404825558, 0", "5, -0.1775967713", "15, -0.0142244728", "30.63460647, 0"})
    void besselsFunctionHasItsTabledValues(double x, double expected) {
        assertThat(DopplerFading.besselJ0(x)).isCloseTo(expected, within(1e-8));
    }

    /** Two exponential gains whose amplitudes are correlated by ρ have a product of mean 1 + ρ². */
    @Test
    void fadingHasAMeanOfOneAndJakesMemory() {
        var fading = new DopplerFading(PATHS, 2, new SplittableRandom(1));
        double[] before = IntStream.range(0, PATHS).mapToDouble(fading::gain).toArray();
        fading.move(0.15 / (2 * Math.PI));
        assertThat(mean(fading::gain)).isCloseTo(1, within(0.02));
        assertThat(mean(path -> before[path] * fading.gain(path))).isCloseTo(1 + 0.7652 * 0.7652, within(0.06));
    }

    @Test
    void shadowingKeepsItsSpreadAndForgetsWithDistance() {
        var shadowing = new Shadowing(PATHS, 8, 10, new SplittableRandom(1));
        double[] before = IntStream.range(0, PATHS).mapToDouble(shadowing::db).toArray();
        IntStream.range(0, 5).forEach(step -> shadowing.move(2));
        assertThat(mean(path -> shadowing.db(path) * shadowing.db(path))).isCloseTo(64, within(1.5));
        assertThat(mean(path -> before[path] * shadowing.db(path))).isCloseTo(64 / Math.E, within(1.2));
    }

    @Test
    void aWalkerKeepsToItsAreaAndItsTopSpeed() {
        var walk = new Walk(new Position(0, 0), 3, new SplittableRandom(1));
        double metres = 0;
        for (int slot = 0; slot < 50_000; slot++) {
            var from = new Position(walk.xMetres(), walk.yMetres());
            walk.move(0.02, (x, y) -> Math.hypot(x, y) < 5);
            double step = from.metresTo(new Position(walk.xMetres(), walk.yMetres()));
            assertThat(step <= 0.06 + 1e-9 && Math.hypot(walk.xMetres(), walk.yMetres()) < 5)
                    .isTrue();
            metres += step;
        }
        assertThat(metres).isBetween(1000.0, 2000.0);
    }

    private static double mean(IntToDoubleFunction ofPath) {
        return IntStream.range(0, PATHS).mapToDouble(ofPath).average().orElseThrow();
    }
}
