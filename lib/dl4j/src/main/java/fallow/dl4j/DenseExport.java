package fallow.dl4j;

import fallow.input.BadInputException;
import fallow.nn.Dense;
import fallow.nn.Dueling;
import fallow.nn.Layer;
import fallow.nn.Network;
import java.util.Arrays;
import java.util.List;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;

/** Copies a dense {@link Network}. A dueling head is linear, so it folds into the weights of the layer before it. */
final class DenseExport {
    private DenseExport() {}

    static MultiLayerNetwork of(Network network) {
        List<Layer> all = network.layers();
        boolean dueling = all.get(all.size() - 1) instanceof Dueling;
        List<Dense> layers = all.subList(0, all.size() - (dueling ? 1 : 0)).stream()
                .map(DenseExport::dense)
                .toList();
        int last = layers.size() - 1;
        if (dueling && layers.get(last).activation() != Dense.Activation.IDENTITY) {
            throw new BadInputException("a dueling head exports only after a linear layer");
        }
        MultiLayerNetwork copy = untrained(network.inputs(), layers, dueling);
        float[] parameters = network.parameters();
        int from = 0;
        int inputs = network.inputs();
        for (int i = 0; i <= last; i++) {
            int units = layers.get(i).units();
            int to = from + (inputs + 1) * units;
            INDArray affine =
                    Nd4j.create(Arrays.copyOfRange(parameters, from, to), new long[] {inputs + 1L, units}, 'c');
            affine = dueling && i == last ? folded(affine) : affine;
            copy.getParam(i + "_W").assign(affine.get(NDArrayIndex.interval(0, inputs), NDArrayIndex.all()));
            copy.getParam(i + "_b").assign(affine.getRow(inputs, true));
            from = to;
            inputs = units;
        }
        return copy;
    }

    private static Dense dense(Layer layer) {
        if (layer instanceof Dense dense) {
            return dense;
        }
        throw new BadInputException("only dense networks export to Deeplearning4j, and this one has a "
                + layer.getClass().getSimpleName() + " layer");
    }

    private static MultiLayerNetwork untrained(int inputs, List<Dense> layers, boolean dueling) {
        var design = new NeuralNetConfiguration.Builder().seed(1).list();
        for (int i = 0; i < layers.size(); i++) {
            Dense layer = layers.get(i);
            Activation activation = Activation.valueOf(layer.activation().name());
            design.layer(
                    i < layers.size() - 1
                            ? new DenseLayer.Builder()
                                    .nOut(layer.units())
                                    .activation(activation)
                                    .build()
                            : new OutputLayer.Builder(LossFunction.L2)
                                    .nOut(layer.units() - (dueling ? 1 : 0))
                                    .activation(activation)
                                    .build());
        }
        var network = new MultiLayerNetwork(
                design.setInputType(InputType.feedForward(inputs)).build());
        network.init();
        return network;
    }

    /** Columns (a₁ … aₙ, v) become v + aᵢ − mean(a). */
    private static INDArray folded(INDArray affine) {
        long actions = affine.size(1) - 1;
        INDArray advantages = affine.get(NDArrayIndex.all(), NDArrayIndex.interval(0, actions));
        return advantages.subColumnVector(advantages.mean(true, 1)).addColumnVector(affine.getColumn(actions, true));
    }
}
