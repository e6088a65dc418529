package fallow.dl4j;

import fallow.modulation.neural.BlockNetwork;
import fallow.modulation.signal.Iq;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

/** A {@link CnnDesign} at work. */
final class Cnn implements BlockNetwork {
    private final MultiLayerNetwork network;
    private final int classes;

    private Cnn(MultiLayerNetwork network, int classes) {
        this.classes = classes;
        this.network = network;
    }

    static BlockNetwork create(int filters, int classes, long seed) {
        Nd4jThreads.useOne();
        var network = new MultiLayerNetwork(new NeuralNetConfiguration.Builder()
                .updater(new Adam())
                .weightInit(WeightInit.ZERO)
                .activation(Activation.RELU)
                .convolutionMode(ConvolutionMode.Truncate)
                .list()
                .layer(new ConvolutionLayer.Builder(1, 3).nOut(filters).build())
                .layer(new ConvolutionLayer.Builder(1, 1).nOut(filters).build())
                .layer(new ConvolutionLayer.Builder(1, 1).nOut(filters).build())
                .layer(new GlobalPoolingLayer.Builder(PoolingType.AVG).build())
                .layer(new DenseLayer.Builder().nOut(32).build())
                .layer(new OutputLayer.Builder(LossFunction.MCXENT)
                        .activation(Activation.SOFTMAX)
                        .nOut(classes)
                        .build())
                // The width is only for checking the layers; the mean takes any.
                .setInputType(InputType.convolutional(1, 100, 2))
                .build());
        network.init();
        // ND4J's own generator is shared state, so He's start is drawn here.
        var random = new SplittableRandom(seed);
        network.paramTable().forEach((name, values) -> {
            if (name.endsWith("W")) {
                long inputs = values.rank() == 2 ? values.size(0) : values.length() / values.size(0);
                double limit = Math.sqrt(6.0 / inputs);
                values.assign(Nd4j.createFromArray(
                                random.doubles(values.length(), -limit, limit).toArray())
                        .reshape(values.shape()));
            }
        });
        return new Cnn(network, classes);
    }

    @Override
    public double[][] scores(List<Iq> blocks) {
        double[][] scores = network.output(input(blocks)).toDoubleMatrix();
        for (double[] row : scores) {
            Arrays.setAll(row, candidate -> StrictMath.log(row[candidate]));
        }
        return scores;
    }

    @Override
    public void learn(List<Iq> blocks, List<Integer> labels, double rate, Cores cores) {
        var oneHot = new float[blocks.size()][classes];
        for (int item = 0; item < oneHot.length; item++) {
            oneHot[item][labels.get(item)] = 1;
        }
        network.setLearningRate(rate);
        network.fit(input(blocks), Nd4j.createFromArray(oneHot));
    }

    /** Images one sample high, with I and Q as their two channels. */
    private static INDArray input(List<Iq> blocks) {
        int length = blocks.get(0).length();
        var values = new float[blocks.size() * 2 * length];
        for (int item = 0; item < blocks.size(); item++) {
            for (int symbol = 0; symbol < length; symbol++) {
                values[2 * item * length + symbol] = (float) blocks.get(item).i(symbol, 0);
                values[(2 * item + 1) * length + symbol] =
                        (float) blocks.get(item).q(symbol, 0);
            }
        }
        return Nd4j.create(values, new long[] {blocks.size(), 2, 1, length}, 'c');
    }

    @Override
    public float[] parameters() {
        return network.params().toFloatVector();
    }

    @Override
    public void setParameters(float[] parameters) {
        network.setParameters(
                Nd4j.createFromArray(parameters).reshape(network.params().shape()));
    }
}
