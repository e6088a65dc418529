package fallow.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoftmaxTest {
    @Test
    void agreesWithPlainLoopsAtEveryLengthAndLeavesThePaddingEmpty() {
        var random = new SplittableRandom(1);
        for (int columns = 1; columns <= 70; columns++) {
            // Logits far below 0 would show it if the padding's zeros counted.
            float shift = columns % 2 == 0 ? -500 : 0;
            float temperature = columns % 3 == 0 ? 0.1f : 1;
            var logits = new Matrix(3, columns);
            for (int at = 0; at < 3 * columns; at++) {
                logits.set(at / columns, at % columns, shift + random.nextFloat(-5, 5));
            }
            var probabilities = new Matrix(3, columns);
            Softmax.forward(probabilities, logits, temperature);
            for (int row = 0; row < 3; row++) {
                float[] z = logits.row(row);
                double[] terms = IntStream.range(0, columns)
                        .mapToDouble(column -> Math.exp((z[column] - (double) shift) / temperature))
                        .toArray();
                double sum = Arrays.stream(terms).sum();
                for (int column = 0; column < probabilities.width; column++) {
                    double expected = column < columns ? terms[column] / sum : 0;
                    assertThat((double) probabilities.data[probabilities.at(row) + column])
                            .isCloseTo(expected, within(column < columns ? 1e-5 * expected + 1e-12 : 0));
                }
            }
        }
    }
}
