package fallow.dl4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.nn.Lstm;
import fallow.nn.Matrix;
import fallow.nn.Network;
import fallow.nn.Pass;
import java.util.List;
import java.util.SplittableRandom;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.gradient.Gradient;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

class LstmAgreementTest {
    private static final int INPUTS = 3;
    private static final int UNITS = 5;
    private static final int STEPS = 7;
    private static final int BATCH = 4;

    @Test
    void outputsAndGradientsMatchDeeplearning4j() {
        Nd4jThreads.useOne();
        var random = new SplittableRandom(1);
        var ours = new Network(INPUTS, List.of(new Lstm(UNITS)));
        var theirs = new MultiLayerNetwork(new NeuralNetConfiguration.Builder()
                .list(new LSTM.Builder()
                        .nIn(INPUTS)
                        .nOut(UNITS)
                        .activation(Activation.TANH)
                        .build())
                .build());
        theirs.init();
        theirs.params().assign(uniform(random, theirs.params().shape()));
        float[] weights = inOurOrder(theirs.getParam("0_W"), theirs.getParam("0_b"), theirs.getParam("0_RW"), 0);
        ours.setParameters(weights);

        INDArray input = uniform(random, BATCH, INPUTS, STEPS);
        INDArray slopes = uniform(random, BATCH, UNITS, STEPS);
        Pass pass = ours.pass(STEPS, BATCH);
        copy(input, pass.input());
        Matrix output = pass.forward();
        theirs.setInput(input);
        INDArray expected = theirs.feedForward(true, false).get(1);
        for (int row = 0; row < output.rows(); row++) {
            for (int unit = 0; unit < UNITS; unit++) {
                assertThat(output.get(row, unit))
                        .isCloseTo(expected.getFloat(row % BATCH, unit, row / BATCH), within(5e-5f));
            }
        }

        copy(slopes, pass.outputGradient());
        pass.backward();
        Gradient gradient = theirs.backpropGradient(slopes, LayerWorkspaceMgr.noWorkspaces())
                .getFirst();
        assertThat(ours.gradient())
                .containsExactly(
                        inOurOrder(
                                gradient.getGradientFor("0_W"),
                                gradient.getGradientFor("0_b"),
                                gradient.getGradientFor("0_RW"),
                                1),
                        within(3e-4f));
    }

    private static INDArray uniform(SplittableRandom random, long... shape) {
        INDArray values = Nd4j.create(DataType.FLOAT, shape);
        for (long at = 0; at < values.length(); at++) {
            values.putScalar(at, random.nextDouble(-1, 1));
        }
        return values;
    }

    private static void copy(INDArray sequences, Matrix rows) {
        for (int row = 0; row < rows.rows(); row++) {
            for (int column = 0; column < rows.columns(); column++) {
                rows.set(row, column, sequences.getFloat(row % BATCH, column, row / BATCH));
            }
        }
    }

    /** Its gates are (g, f, o, i) and ours (i, f, o, g). We have a second bias, which shares the first's gradient. */
    private static float[] inOurOrder(INDArray fromInput, INDArray bias, INDArray fromState, int secondBiasShare) {
        INDArray biasRow = bias.reshape(1, -1);
        float[][] rows = Nd4j.vstack(fromInput.dup('c'), biasRow, fromState.dup('c'), biasRow.mul(secondBiasShare))
                .toFloatMatrix();
        int[] theirGates = {3, 1, 2, 0};
        var flat = new float[rows.length * 4 * UNITS];
        for (int at = 0; at < flat.length; at++) {
            flat[at] = rows[at / (4 * UNITS)][theirGates[at / UNITS % 4] * UNITS + at % UNITS];
        }
        return flat;
    }
}
