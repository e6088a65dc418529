package fallow.bench;

import static fallow.modulation.Classifiers.bound;
import static fallow.modulation.Classifiers.clustering;
import static fallow.modulation.Classifiers.cnn;
import static fallow.modulation.Classifiers.cumulants;
import static fallow.modulation.Classifiers.ecm;
import static fallow.modulation.Classifiers.em;
import static fallow.modulation.Classifiers.lstm;

import fallow.modulation.Classifier;
import fallow.modulation.Neural;
import fallow.modulation.Noise;
import fallow.modulation.Recogniser;
import fallow.modulation.Samples;
import fallow.modulation.Transmission;
import fallow.modulation.signal.Waveforms;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** The attention LSTM's training beside PyTorch's, and the time that each classifier and the recogniser take. */
final class ModulationSuite implements Suite {
    private static final int BATCH = 64;
    private static final int BLOCKS = 100 * BATCH;
    private static final int MINUTE_SAMPLES = 60 * 48_000;
    private static final double DECIDING_SECONDS = 0.5;

    @Override
    public String name() {
        return "modulation";
    }

    @Override
    public void run(Bench bench) {
        bench.table(
                "Training one attention LSTM: blocks of 100 symbols a second, in batches of " + BATCH,
                "Units",
                "Cores",
                "Fallow",
                "PyTorch",
                "Ratio");
        compare(bench, 32, "0");
        compare(bench, 64, "0");
        compare(bench, 32, "0,1");
        compare(bench, 64, "0,1");

        bench.table("Milliseconds to classify a block", "Method", "Scenario", "Time");
        Transmission single = Transmission.singleAntenna().noise(Noise.uncertain());
        for (Classifier method : List.of(bound(), cumulants(), clustering(), em(), ecm(), lstm(), cnn())) {
            bench.row(method.name(), "1 × 1, uncertain noise, 4 dB", millisPerDecision(method, single));
        }
        for (Classifier method : List.of(bound(), cumulants(), clustering(), em())) {
            bench.row(method.name(), "2 × 4, Gaussian noise, 3 dB", millisPerDecision(method, Transmission.mimo(2, 4)));
        }

        bench.table("Seconds to classify a minute of 48 kHz audio, once warm", "Bursts of BPSK at 1,200 baud", "Time");
        for (int bursts : new int[] {0, 10, 100}) {
            Samples minute = audio(bursts);
            bench.row(bursts, Bench.steadySeconds(3, () -> Recogniser.blind().classify(minute)));
        }
    }

    /** Hiss, with bursts on 1,500 Hz for half of the time. */
    private static Samples audio(int bursts) {
        var random = new SplittableRandom(1);
        double[] bits = Waveforms.bits(Waveforms.rootRaisedCosine(0.5), 40, MINUTE_SAMPLES, random);
        var iq = new double[2 * MINUTE_SAMPLES];
        for (int n = 0; n < MINUTE_SAMPLES; n++) {
            boolean on = 2L * bursts * n / MINUTE_SAMPLES % 2 == 1;
            iq[2 * n] = 0.3 * random.nextGaussian() + (on ? bits[n] * Math.cos(Math.PI * n / 16) : 0);
        }
        return Samples.of(iq);
    }

    private static void compare(Bench bench, int hidden, String cores) {
        double ours = blocksPerSecond(bench, hidden, cores);
        double theirs = bench.peers() ? medianOfPyTorch(bench, hidden, cores) : Double.NaN;
        bench.row(hidden, cores.split(",", -1).length, ours, theirs, ours / theirs);
    }

    private static double medianOfPyTorch(Bench bench, int hidden, String cores) {
        return DoubleStream.generate(() -> bench.python(cores, "torch_peers.py", "lstm", "--hidden", "" + hidden)
                        .json()
                        .get("blocksPerSecond")
                        .asDouble())
                .limit(3)
                .sorted()
                .toArray()[1];
    }

    /** In a JVM of its own, so that it sees only those cores. */
    private static double blocksPerSecond(Bench bench, int hidden, String cores) {
        return Double.parseDouble(
                bench.java(cores, Trainer.class, "" + hidden).output().strip());
    }

    /** Prints the blocks a second once the JIT is warm. Unlike PyTorch's, the time includes making fresh blocks. */
    static final class Trainer {
        public static void main(String[] arguments) {
            Neural network =
                    lstm().hidden(Integer.parseInt(arguments[0])).batch(BATCH).trainingBlocks(BLOCKS);
            Transmission link = Transmission.singleAntenna().noise(Noise.uncertain());
            System.out.println(BLOCKS / Bench.steadySeconds(3, () -> network.train(link, 1)));
        }
    }

    /** Five passes warm the JIT up, and size the sixth. */
    private static double millisPerDecision(Classifier method, Transmission scenario) {
        double seconds = method.score(scenario.blocks(48), 1).secondsPerDecision();
        for (int seed = 2; seed <= 6; seed++) {
            int blocks = 48 * (int) Math.ceil(DECIDING_SECONDS / seconds / 48);
            seconds = method.score(scenario.blocks(blocks), seed).secondsPerDecision();
        }
        return 1e3 * seconds;
    }
}
