package fallow.modulation.neural;

import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import fallow.nn.Attention;
import fallow.nn.Dense;
import fallow.nn.Layer;
import fallow.nn.Lstm;
import fallow.nn.Matrix;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import fallow.nn.Pass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An {@link LstmDesign} at work. A batch is learnt in parts, which cores can share. The parts and the order in which
 * their gradients are added depend on the batch alone, so the weights do not depend on the number of cores.
 */
public final class AttentionLstm implements BlockNetwork {
    /** At the library's usual scale, a signal fades on its way through seven layers and learning starts late. */
    private static final float INITIAL_GAIN = 3.5f;

    private static final int LEAST_PART_BLOCKS = 16;
    private static final int MOST_PARTS = 8;

    private final Layer recurrent;
    private final Network network;
    private final Optimizer.Descent adam;
    private final List<Worker> workers = new ArrayList<>();

    AttentionLstm(int hidden, int classes, RandomGenerator random) {
        recurrent = new Lstm(hidden);
        List<Layer> layers = List.of(
                recurrent,
                recurrent,
                recurrent,
                new Attention(),
                Dense.relu(64),
                Dense.relu(32),
                Dense.relu(16),
                Dense.linear(classes));
        network = Network.random(2, layers, random);
        float[] weights = network.parameters();
        for (int i = 0; i < weights.length; i++) {
            weights[i] *= INITIAL_GAIN;
        }
        network.setParameters(weights);
        adam = Optimizer.ADAM.on(network);
        workers.add(new Worker(network.sharingWeights()));
    }

    @Override
    public double[][] scores(List<Iq> blocks) {
        return workers.get(0).scores(blocks);
    }

    @Override
    public void learn(List<Iq> blocks, List<Integer> labels, double rate, Cores cores) {
        int size = LEAST_PART_BLOCKS * ceilDiv(blocks.size(), LEAST_PART_BLOCKS * MOST_PARTS);
        int count = ceilDiv(blocks.size(), size);
        // One core takes all whole parts through the same buffers, which then stay in its cache.
        int workersNeeded = cores == Cores.ALL ? count : 2;
        while (workers.size() < workersNeeded) {
            workers.add(new Worker(network.sharingWeights()));
        }
        network.clearGradient();
        IntStream parts = IntStream.range(0, count);
        (cores == Cores.ALL ? parts.parallel() : parts)
                .mapToObj(part -> {
                    int from = part * size;
                    int to = Math.min(from + size, blocks.size());
                    int worker = cores == Cores.ALL ? part : to - from == size ? 0 : 1;
                    return workers.get(worker)
                            .differentiate(blocks.subList(from, to), labels.subList(from, to), 1.0 / blocks.size());
                })
                .forEachOrdered(network::addGradient);
        adam.step((float) rate);
    }

    private static int ceilDiv(int dividend, int divisor) {
        return -Math.floorDiv(-dividend, divisor);
    }

    /** The attention's weight on each symbol. Its scores are a linear layer on the LSTM, with the same weights. */
    public double[] attention(Iq block) {
        var scorer = new Network(2, List.of(recurrent, recurrent, recurrent, Dense.linear(1)));
        scorer.setParameters(Arrays.copyOf(network.parameters(), scorer.parameters().length));
        Matrix scores = filled(scorer.pass(block.length(), 1), List.of(block)).forward();
        return Exponentials.softmax(IntStream.range(0, block.length())
                .mapToDouble(symbol -> scores.get(symbol, 0))
                .toArray());
    }

    private static Pass filled(Pass pass, List<Iq> blocks) {
        for (int item = 0; item < blocks.size(); item++) {
            double[] iq = blocks.get(item).iq;
            for (int at = 0; at < iq.length; at++) {
                pass.input().set(at / 2 * blocks.size() + item, at % 2, (float) iq[at]);
            }
        }
        return pass;
    }

    @Override
    public float[] parameters() {
        return network.parameters();
    }

    @Override
    public void setParameters(float[] parameters) {
        network.setParameters(parameters);
    }

    /** One thread's gradient and buffers. */
    private static final class Worker {
        private final Network network;
        private @Nullable Pass reused;

        Worker(Network network) {
            this.network = network;
        }

        double[][] scores(List<Iq> blocks) {
            Matrix logits = filled(passFor(blocks), blocks).forward();
            var scores = new double[blocks.size()][logits.columns()];
            for (int item = 0; item < scores.length; item++) {
                for (int candidate = 0; candidate < logits.columns(); candidate++) {
                    scores[item][candidate] = logits.get(item, candidate);
                }
            }
            return scores;
        }

        /** The network, holding the gradient of the blocks' cross-entropy, each times {@code weight}. */
        Network differentiate(List<Iq> blocks, List<Integer> labels, double weight) {
            double[][] scores = scores(blocks);
            Pass pass = passFor(blocks);
            for (int item = 0; item < scores.length; item++) {
                double[] slopes = Exponentials.softmax(scores[item]);
                slopes[labels.get(item)] -= 1;
                for (int candidate = 0; candidate < slopes.length; candidate++) {
                    pass.outputGradient().set(item, candidate, (float) (slopes[candidate] * weight));
                }
            }
            pass.backward();
            return network;
        }

        private Pass passFor(List<Iq> blocks) {
            int length = blocks.get(0).length();
            if (reused == null
                    || reused.outputGradient().rows() != blocks.size()
                    || reused.input().rows() != length * blocks.size()) {
                reused = network.pass(length, blocks.size());
            }
            return reused;
        }
    }
}
