package fallow.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Each kernel against a plain loop, at odd sizes. */
class KernelsTest {
    static Matrix random(int rows, int columns, double density, SplittableRandom random) {
        var matrix = new Matrix(rows, columns);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                matrix.set(row, column, random.nextDouble() < density ? (float) random.nextDouble(-1, 1) : 0);
            }
        }
        return matrix;
    }

    @Property(tries = 150, seed = "1")
    void productsEqualPlainLoopsToTheBit(
            @ForAll @IntRange(min = 1, max = 70) int rows,
            @ForAll @IntRange(min = 1, max = 140) int terms,
            @ForAll @IntRange(min = 1, max = 210) int columns,
            @ForAll boolean sparse) {
        var random = new SplittableRandom(rows + 1000L * terms);
        Matrix a = random(rows, terms, sparse ? 0.3 : 1, random);
        Matrix b = random(terms, columns, 1, random);
        Matrix start = random(rows, columns, 1, random);
        var transposed = new Matrix(terms, rows);
        Transpose.into(transposed, a);
        var direct = new Matrix(rows, columns);
        var viaTranspose = new Matrix(rows, columns);
        new Products().multiply(direct, start, a, b);
        new Products().multiplyTransposed(viaTranspose, start, transposed, b);

        var expected = new Matrix(rows, columns);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                float sum = start.get(row, column);
                for (int term = 0; term < terms; term++) {
                    sum = Math.fma(a.get(row, term), b.get(term, column), sum);
                }
                expected.set(row, column, sum);
            }
        }
        assertThat(direct.data).isEqualTo(expected.data);
        assertThat(viaTranspose.data).isEqualTo(expected.data);
    }

    @Property(tries = 50, seed = "2")
    void argMaxFindsTheFirstLargestAndIgnoresPadding(@ForAll @IntRange(min = 1, max = 100) int columns) {
        var random = new SplittableRandom(columns);
        var values = new Matrix(1, columns);
        int best = 0;
        for (int column = 0; column < columns; column++) {
            values.set(0, column, -1 - random.nextInt(20));
            best = values.get(0, column) > values.get(0, best) ? column : best;
        }
        assertThat(values.argMax(0)).isEqualTo(best);
    }

    @Property(tries = 60, seed = "4")
    void rowsSumAsInAPlainLoop(
            @ForAll @IntRange(min = 1, max = 40) int rows, @ForAll @IntRange(min = 1, max = 150) int columns) {
        Matrix values = random(rows, columns, 1, new SplittableRandom(rows + 1000L * columns));
        var sums = new Matrix(1, columns);
        Elementwise.sumRows(sums, values);
        var expected = new float[columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                expected[column] += values.get(row, column);
            }
        }
        assertThat(sums.row(0)).isEqualTo(expected);
    }

    @Test
    void squashingFollowsTheExactFunctions() {
        var tanh = new Matrix(1, 601);
        var sigmoid = new Matrix(1, 601);
        for (int i = 0; i <= 600; i++) {
            tanh.set(0, i, (i - 300) / 10f);
            sigmoid.set(0, i, (i - 300) / 10f);
        }
        Elementwise.tanh(tanh);
        Elementwise.sigmoid(sigmoid);
        for (int i = 0; i <= 600; i++) {
            double x = (i - 300) / 10.0;
            assertThat((double) tanh.get(0, i)).isCloseTo(Math.tanh(x), within(1e-5));
            assertThat((double) sigmoid.get(0, i)).isCloseTo(1 / (1 + Math.exp(-x)), within(1e-5));
        }
    }

    @Property(tries = 60, seed = "3")
    void bothGradientsInOneWalkEqualTwoProducts(
            @ForAll @IntRange(min = 1, max = 40) int rows,
            @ForAll @IntRange(min = 1, max = 140) int units,
            @ForAll @IntRange(min = 3, max = 5) int vectors) {
        var random = new SplittableRandom(rows + 1000L * units);
        int inputs = vectors * Lanes.COUNT - random.nextInt(4);
        Matrix dy = random(rows, units, 0.2, random);
        Matrix weights = random(units, inputs, 1, random);
        Matrix x = random(rows, inputs, 0.5, random);
        Matrix zeros = new Matrix(1, inputs).repeated(1);
        Matrix dx = random(rows, inputs, 1, random);
        Matrix gradient = random(units, inputs, 1, random);
        new Products().multiplyBothWays(dx, gradient, zeros, dy, weights, x);

        var expectedDx = new Matrix(rows, inputs);
        var expectedGradient = new Matrix(units, inputs);
        new Products().multiply(expectedDx, zeros, dy, weights);
        new Products().multiplyTransposed(expectedGradient, zeros, dy, x);
        assertThat(dx.data).isEqualTo(expectedDx.data);
        assertThat(gradient.data).isEqualTo(expectedGradient.data);
    }
}
