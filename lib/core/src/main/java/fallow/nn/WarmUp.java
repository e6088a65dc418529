package fallow.nn;

import java.util.List;
import java.util.SplittableRandom;

/** Has the JIT compile the kernels on a spare core, while a program is still busy starting. */
public final class WarmUp {
    private static final int ROUNDS = 200;
    private static final int INPUTS = 16;
    private static final int ROWS = 32;

    private WarmUp() {}

    public static void start() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            var thread = new Thread(WarmUp::train, "fallow-warm-up");
            thread.setDaemon(true);
            // Whatever stops it, such as a missing Vector API, is reported by the real work that meets it.
            thread.setUncaughtExceptionHandler((unused, fault) -> {});
            thread.start();
        }
    }

    /** A network like the default dqn's, on batches of every size, so that the compiled code has met each branch. */
    private static void train() {
        var random = new SplittableRandom(1);
        Network network = Network.random(INPUTS, List.of(Dense.relu(32), Dense.relu(32), Dense.linear(INPUTS)), random);
        Optimizer.Descent descent = Optimizer.ADAM.on(network);
        Pass pass = network.pass(1, ROWS);
        long[] bits =
                random.longs(ROWS).map(word -> word & (word >>> 32) & 0xFFFF).toArray();
        for (int round = 0; round < ROUNDS; round++) {
            pass.input().useRows(1 + round * 5 % ROWS);
            for (int row = 0; row < pass.input().rows; row++) {
                pass.input().setBits(row, bits, row);
            }
            Matrix values = pass.forward();
            pass.outputGradient().clear();
            for (int row = 0; row < values.rows; row++) {
                pass.outputGradient().set(row, values.argMax(row), 1);
            }
            pass.backward();
            descent.step(1e-4f);
        }
    }
}
