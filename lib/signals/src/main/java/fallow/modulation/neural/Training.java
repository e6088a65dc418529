package fallow.modulation.neural;

import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.modulation.signal.Iq;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * How one network is trained for all SNRs. Of simulated blocks,
 * four in five have an SNR uniform from {@code hardFromDb} to {@code hardToDb}, where classifying is hard, and the rest
 * from there to 30 dB.
 *
 * @param hidden the units of each LSTM layer, or the filters of each convolution
 * @param learningRate the peak, which is reached after 2% of the steps and then falls in a line to zero
 * @param derotate whether a block is first turned by its blind fourth-power estimate of the phase
 */
public record Training(
        int hidden,
        int trainingBlocks,
        int batch,
        double learningRate,
        boolean derotate,
        double hardFromDb,
        double hardToDb) {
    private static final double HIGH_DB = 30;
    private static final double HARD_SHARE = 0.8;
    private static final double WARM_UP_SHARE = 0.02;

    public Training {
        Require.between("hidden", hidden, 1, 512);
        Require.between("trainingBlocks", trainingBlocks, 1, 1_000_000_000);
        Require.between("batch", batch, 1, 1024);
        Require.positive("learningRate", learningRate, 1);
        Require.between("hardToDb", hardToDb, -59, HIGH_DB - 1);
        Require.between("hardFromDb", hardFromDb, -60, hardToDb - 1);
    }

    /** Of a pass over so many blocks at once: every layer's values, whose rows are padded, and copies of the weights. */
    public Footprint footprint(int blocks, int symbols) {
        double width = Math.max(hidden, 32);
        return new Footprint(128 * width * blocks * symbols + 1800 * width * width, "batch, symbols or hidden");
    }

    /** The samples as the network is given them. */
    public Iq input(Iq received) {
        return derotate ? received.turned(-received.harmonicAngle(4) / 4, 0) : received;
    }

    /** The SNR of one simulated block. */
    public double drawSnrDb(RandomGenerator random) {
        return random.nextDouble() < HARD_SHARE
                ? random.nextDouble(hardFromDb, hardToDb)
                : random.nextDouble(hardToDb, HIGH_DB);
    }

    /** A block as the network is given it, and the place of its class. */
    public record Example(Iq input, int label) {}

    /** The weights after training on {@code trainingBlocks} examples, which are drawn with the run's randomness. */
    public float[] run(
            BlockNetwork.Design design,
            int classes,
            Function<RandomGenerator, Example> examples,
            RunContext run,
            BlockNetwork.Cores cores) {
        BlockNetwork network = design.create(hidden, classes, run.random("initial weights"));
        RandomGenerator random = run.random("training blocks");
        int steps = (trainingBlocks + batch - 1) / batch;
        for (int step = 0; step < steps; step++) {
            double done = (step + 0.5) / steps;
            run.progress().report(done);
            List<Example> drawn =
                    Stream.generate(() -> examples.apply(random)).limit(batch).toList();
            network.learn(
                    drawn.stream().map(Example::input).toList(),
                    drawn.stream().map(Example::label).toList(),
                    learningRate * Math.min(done / WARM_UP_SHARE, 1 - done),
                    cores);
        }
        return network.parameters();
    }
}
