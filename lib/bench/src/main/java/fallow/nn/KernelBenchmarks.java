package fallow.nn;

import static fallow.nn.Lanes.FLOATS;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import jdk.incubator.vector.FloatVector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The kernels at the sizes that training uses. It lives in their package because they are not public. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class KernelBenchmarks {
    private static final int PEAK_ROUNDS = 1000;

    /** A benchmark and the operations that one call really does; NaN where it is no product. */
    public record Work(String benchmark, String description, double flop) {}

    public static final List<Work> WORK = List.of(
            new Work("peak", "Peak: 12 chains of FMA in registers", 2.0 * 12 * Lanes.COUNT * PEAK_ROUNDS),
            new Work("dense", "Dense product, 16 × 64 by 64 × 192", 2.0 * 16 * 64 * 192),
            new Work("transposed", "Weight gradient, 64 × 128 by 128 × 192", 2.0 * 64 * 128 * 192),
            new Work("sparse", "After a ReLU, 32 × 64 by 64 × 64, counting the nonzero half", 32.0 * 64 * 64),
            new Work("transpose", "Transpose, 64 × 64", Double.NaN),
            new Work("tanh", "tanh, 16 × 192", Double.NaN),
            new Work("adam", "Adam, 6,224 weights", Double.NaN));

    private final SplittableRandom random = new SplittableRandom(1);
    private final Products products = new Products();
    private final Matrix zeros = new Matrix(1, 192).repeated(1);
    private final Matrix state = filled(16, 64, 1);
    private final Matrix states = filled(128, 64, 1);
    private final Matrix gateWeights = filled(64, 192, 1);
    private final Matrix gates = filled(16, 192, 1);
    private final Matrix gateGradients = filled(128, 192, 1);
    private final Matrix weightGradient = new Matrix(64, 192);
    private final Matrix rectified = filled(32, 64, 0.5);
    private final Matrix weights = filled(64, 64, 1);
    private final Matrix transposedWeights = new Matrix(64, 64);
    private final Matrix hidden = new Matrix(32, 64);
    private final Optimizer.Descent descent =
            Optimizer.ADAM.on(new Network(15, List.of(Dense.relu(64), Dense.relu(64), Dense.linear(16))));

    private Matrix filled(int rows, int columns, double density) {
        var matrix = new Matrix(rows, columns);
        for (int at = 0; at < rows * columns; at++) {
            matrix.set(at / columns, at % columns, random.nextDouble() < density ? (float) random.nextDouble() : 0);
        }
        return matrix;
    }

    @Benchmark
    public void peak() {
        var factor = FloatVector.fromArray(FLOATS, weights.data, weights.offset);
        var sum0 = factor.add(0);
        var sum1 = factor.add(1);
        var sum2 = factor.add(2);
        var sum3 = factor.add(3);
        var sum4 = factor.add(4);
        var sum5 = factor.add(5);
        var sum6 = factor.add(6);
        var sum7 = factor.add(7);
        var sum8 = factor.add(8);
        var sum9 = factor.add(9);
        var sum10 = factor.add(10);
        var sum11 = factor.add(11);
        for (int round = 0; round < PEAK_ROUNDS; round++) {
            sum0 = factor.fma(factor, sum0);
            sum1 = factor.fma(factor, sum1);
            sum2 = factor.fma(factor, sum2);
            sum3 = factor.fma(factor, sum3);
            sum4 = factor.fma(factor, sum4);
            sum5 = factor.fma(factor, sum5);
            sum6 = factor.fma(factor, sum6);
            sum7 = factor.fma(factor, sum7);
            sum8 = factor.fma(factor, sum8);
            sum9 = factor.fma(factor, sum9);
            sum10 = factor.fma(factor, sum10);
            sum11 = factor.fma(factor, sum11);
        }
        sum0.add(sum1)
                .add(sum2)
                .add(sum3)
                .add(sum4)
                .add(sum5)
                .add(sum6)
                .add(sum7)
                .add(sum8)
                .add(sum9)
                .add(sum10)
                .add(sum11)
                .intoArray(hidden.data, hidden.offset);
    }

    @Benchmark
    public void dense() {
        products.multiply(gates, zeros, state, gateWeights);
    }

    @Benchmark
    public void transposed() {
        products.multiplyTransposed(weightGradient, zeros, states, gateGradients);
    }

    @Benchmark
    public void sparse() {
        products.multiply(hidden, zeros, rectified, weights);
    }

    @Benchmark
    public void transpose() {
        Transpose.into(transposedWeights, weights);
    }

    @Benchmark
    public void tanh() {
        Elementwise.tanh(gates);
    }

    @Benchmark
    public void adam() {
        descent.step(1e-3f);
    }
}
