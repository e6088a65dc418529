package fallow.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;

/** Checks a network's gradient against central differences of a random linear loss. */
final class Gradients {
    private static final float NUDGE = 2e-3f;

    private Gradients() {}

    static void assertMatchFiniteDifferences(int inputs, List<Layer> layers, int steps, int batch) {
        var random = new SplittableRandom(7);
        Network network = Network.random(inputs, layers, random);
        float[] weights = network.parameters();
        for (int i = 0; i < weights.length; i++) {
            weights[i] += (float) random.nextDouble(-0.2, 0.2);
        }
        network.setParameters(weights);
        Pass pass = network.pass(steps, batch);
        pass.input().copyFrom(KernelsTest.random(steps * batch, inputs, 0.7, random));
        Matrix output = pass.forward();
        Matrix slopes = KernelsTest.random(output.rows(), output.columns(), 1, random);
        pass.outputGradient().copyFrom(slopes);
        pass.backward();
        float[] gradient = network.gradient();

        double here = loss(network, weights, 0, 0, pass, slopes);
        int checked = 0;
        int tried = 0;
        for (int i = 0; i < weights.length; i += 1 + weights.length / 300, tried++) {
            double above = (loss(network, weights, i, NUDGE, pass, slopes) - here) / NUDGE;
            double below = (here - loss(network, weights, i, -NUDGE, pass, slopes)) / NUDGE;
            // A difference across a ReLU's corner says nothing of the slope.
            if (Math.abs(above - below) < 4e-3 + 0.02 * Math.abs(above)) {
                assertThat((double) gradient[i])
                        .as("weight %d", i)
                        .isCloseTo((above + below) / 2, within(3e-3 + 0.01 * Math.abs(above)));
                checked++;
            }
        }
        assertThat(checked).isGreaterThan(tried * 9 / 10);
    }

    private static double loss(Network network, float[] weights, int index, float nudge, Pass pass, Matrix slopes) {
        float[] nudged = weights.clone();
        nudged[index] += nudge;
        network.setParameters(nudged);
        Matrix output = pass.forward();
        double loss = 0;
        for (int row = 0; row < output.rows(); row++) {
            for (int column = 0; column < output.columns(); column++) {
                loss += (double) output.get(row, column) * slopes.get(row, column);
            }
        }
        return loss;
    }
}
