package fallow.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class NetworkTest {
    @Test
    void denseGradientsMatchFiniteDifferences() {
        Gradients.assertMatchFiniteDifferences(5, List.of(Dense.relu(17), Dense.relu(9), Dense.linear(3)), 1, 6);
    }

    @Test
    void duelingGradientsMatchFiniteDifferences() {
        Gradients.assertMatchFiniteDifferences(5, List.of(Dense.relu(7), Dense.linear(5), new Dueling()), 1, 4);
    }

    @Test
    void gruGradientsMatchFiniteDifferences() {
        Gradients.assertMatchFiniteDifferences(3, List.of(new Gru(17), Dense.linear(4)), 5, 4);
        Gradients.assertMatchFiniteDifferences(3, List.of(new Gru(5), new Gru(3), Dense.relu(4)), 4, 3);
    }

    @Test
    void oneGruUnitFollowsItsEquations() {
        var network = new Network(1, List.of(new Gru(1)));
        network.setParameters(new float[] {0.5f, -1, 2, 0.1f, 0.2f, 0.3f, 1.5f, 0.7f, -0.9f, 0, -0.1f, 0.4f});
        Pass pass = network.pass(1, 1);
        double h = 0;
        for (float x : new float[] {1, 0, -0.5f}) {
            double r = 1 / (1 + Math.exp(-(0.5 * x + 0.1 + 1.5 * h)));
            double z = 1 / (1 + Math.exp(-(-x + 0.2 + 0.7 * h - 0.1)));
            h = z * h + (1 - z) * Math.tanh(2 * x + 0.3 + r * (-0.9 * h + 0.4));
            pass.input().set(0, 0, x);
            assertThat((double) pass.forward(true).get(0, 0)).isCloseTo(h, within(1e-5));
        }
    }

    @Test
    void steppingWithCarriedStateEqualsAWholeSequence() {
        var random = new SplittableRandom(3);
        Network network = Network.random(4, List.of(new Gru(19), Dense.linear(2)), random);
        Pass whole = network.pass(6, 1);
        whole.input().copyFrom(KernelsTest.random(6, 4, 1, random));
        Matrix expected = whole.forward();
        Pass single = network.pass(1, 1);
        for (int step = 0; step < 6; step++) {
            single.input().copyFrom(whole.input().rowView(step, 1));
            assertThat(single.forward(step > 0).get(0, 1)).isEqualTo(expected.get(step, 1));
        }
    }

    @Test
    void adamFollowsItsDefinition() {
        var network = new Network(1, List.of(Dense.linear(1)));
        Optimizer.Descent adam = Optimizer.ADAM.on(network);
        double weight = 0;
        double mean = 0;
        double square = 0;
        for (int step = 1; step <= 20; step++) {
            double gradient = Math.sin(step);
            network.gradient[Matrix.LEAD] = (float) gradient;
            adam.step(0.01f);
            mean = 0.9 * mean + 0.1 * gradient;
            square = 0.999 * square + 0.001 * gradient * gradient;
            weight -=
                    0.01 * mean / (1 - Math.pow(0.9, step)) / (Math.sqrt(square / (1 - Math.pow(0.999, step))) + 1e-8);
        }
        assertThat((double) network.parameters()[0]).isCloseTo(weight, within(1e-5));
        assertThat(network.parameters()[1]).isZero();
    }

    @Test
    void tanhGradientsMatchFiniteDifferences() {
        Gradients.assertMatchFiniteDifferences(5, List.of(Dense.tanh(19), Dense.tanh(7), Dense.linear(3)), 1, 5);
    }

    @Test
    void theGradientByTheInputMatchesFiniteDifferences() {
        var random = new SplittableRandom(4);
        Pass pass = Network.random(3, List.of(Dense.tanh(9), Dense.linear(1)), random)
                .pass(1, 1);
        float[] input = {0.3f, -0.8f, 0};
        pass.input().setRow(0, input, 0);
        pass.forward();
        pass.outputGradient().set(0, 0, 1);
        var byInput = new Matrix(1, 3);
        pass.backward(byInput);
        for (int i = 0; i < input.length; i++) {
            pass.input().set(0, i, input[i] + 0.02f);
            float above = pass.forward().get(0, 0);
            pass.input().set(0, i, input[i] - 0.02f);
            assertThat(byInput.get(0, i)).isCloseTo((above - pass.forward().get(0, 0)) / 0.04f, within(1e-3f));
            pass.input().set(0, i, input[i]);
        }
    }

    @Test
    void clippingShortensOnlyALongGradient() {
        var network = new Network(1, List.of(Dense.linear(2)));
        network.gradient[Matrix.LEAD] = 3;
        network.gradient[Matrix.LEAD + 1] = -4;
        network.clipGradient(10);
        assertThat(network.gradient()).containsExactly(3, -4, 0, 0);
        network.clipGradient(2.5);
        assertThat(network.gradient()).containsExactly(1.5f, -2, 0, 0);
    }

    @Test
    void gradientsThatSkipTheZerosOfReluLayersMatchFiniteDifferences() {
        Gradients.assertMatchFiniteDifferences(3, List.of(Dense.relu(64), Dense.relu(70), Dense.linear(2)), 1, 5);
    }

    @Test
    void aPassUsesTheWeightsAsTheyAreAfterEveryKindOfChange() {
        var random = new SplittableRandom(5);
        List<Dense> layers = List.of(Dense.tanh(6), Dense.tanh(7), Dense.linear(2));
        Network network = Network.random(3, layers, random);
        Matrix input = KernelsTest.random(4, 3, 1, random);
        Pass own = network.pass(1, 4);
        Pass shared = network.sharingWeights().pass(1, 4);
        own.input().copyFrom(input);
        shared.input().copyFrom(input);
        List<Runnable> changes = List.of(
                () -> Optimizer.ADAM.on(network).step(0.1f),
                () -> Optimizer.SGD.on(network).step(0.1f),
                () -> network.copyFrom(Network.random(3, layers, random)),
                () -> network.setParameters(Network.random(3, layers, random).parameters()),
                () -> network.absorbScaling(new float[] {1, 2, 3}, new float[] {2, 2, 2}));
        for (Runnable change : changes) {
            float[] before = shared.forward().row(0);
            own.forward();
            own.outputGradient().set(0, 0, 1);
            own.backward();
            change.run();
            Pass fresh = network.copy().pass(1, 4);
            fresh.input().copyFrom(input);
            assertThat(fresh.forward().row(0))
                    .isNotEqualTo(before)
                    .isEqualTo(own.forward().row(0))
                    .isEqualTo(shared.forward().row(0));
        }
    }
}
