package fallow.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LstmTest {
    @Test
    void gradientsMatchFiniteDifferences() {
        Gradients.assertMatchFiniteDifferences(3, List.of(new Lstm(17), Dense.linear(4)), 5, 4);
        Gradients.assertMatchFiniteDifferences(3, List.of(new Lstm(5), new Lstm(3), Dense.linear(4)), 4, 3);
    }

    @Test
    void gradientsMatchOverSeveralSpansAndWithSpacedRows() {
        Gradients.assertMatchFiniteDifferences(2, List.of(new Lstm(3), new Lstm(2), Dense.linear(2)), 7, 40);
        Gradients.assertMatchFiniteDifferences(2, List.of(new Lstm(32), Dense.linear(2)), 3, 4);
    }

    @Test
    void partsOfABatchAddUpToItsGradient() {
        var random = new SplittableRandom(5);
        Network whole = Network.random(3, List.of(new Lstm(4)), random);
        Matrix input = KernelsTest.random(6, 3, 1, random);
        Matrix slopes = KernelsTest.random(6, 4, 1, random);
        differentiate(whole, input, slopes);
        Network first = whole.sharingWeights();
        Network second = whole.sharingWeights();
        differentiate(first, input.rowView(0, 2), slopes.rowView(0, 2));
        differentiate(second, input.rowView(2, 4), slopes.rowView(2, 4));
        first.addGradient(second);
        assertThat(first.gradient()).containsExactly(whole.gradient(), within(1e-6f));
    }

    private static void differentiate(Network network, Matrix input, Matrix slopes) {
        Pass pass = network.pass(1, input.rows());
        pass.input().copyFrom(input);
        pass.forward();
        pass.outputGradient().copyFrom(slopes);
        pass.backward();
    }

    @Test
    void attentionGradientsMatchFiniteDifferences() {
        Gradients.assertMatchFiniteDifferences(19, List.of(new Attention(), Dense.linear(2)), 6, 3);
        Gradients.assertMatchFiniteDifferences(
                2, List.of(new Lstm(6), new Lstm(5), new Attention(), Dense.linear(4)), 7, 4);
    }

    @Test
    void oneUnitFollowsItsEquationsWithCarriedState() {
        var network = new Network(1, List.of(new Lstm(1)));
        network.setParameters(
                new float[] {0.5f, -1, 2, 1, 0.1f, 0.2f, 0.3f, 0, 1.5f, 0.7f, -0.9f, 0.6f, 0, -0.1f, 0.4f, 0.2f});
        Pass pass = network.pass(1, 1);
        double h = 0;
        double c = 0;
        for (float x : new float[] {1, 0, -0.5f}) {
            c = sigmoid(-x + 0.1 + 0.7 * h) * c + sigmoid(0.5 * x + 0.1 + 1.5 * h) * Math.tanh(x + 0.2 + 0.6 * h);
            h = sigmoid(2 * x + 0.7 - 0.9 * h) * Math.tanh(c);
            pass.input().set(0, 0, x);
            assertThat((double) pass.forward(true).get(0, 0)).isCloseTo(h, within(2e-5));
        }
    }

    @Test
    void steppingWithCarriedStateEqualsAWholeSequence() {
        var random = new SplittableRandom(3);
        Network network = Network.random(4, List.of(new Lstm(19)), random);
        Pass whole = network.pass(6, 1);
        whole.input().copyFrom(KernelsTest.random(6, 4, 1, random));
        Matrix expected = whole.forward();
        Pass pair = network.pass(2, 1);
        for (int step : new int[] {0, 2, 4, 0}) {
            pair.input().copyFrom(whole.input().rowView(step, 2));
            assertThat(pair.forward(step > 0).get(1, 18)).isEqualTo(expected.get(step + 1, 18));
        }
    }

    @Test
    void attentionIsASoftmaxWeightedMean() {
        var network = new Network(1, List.of(new Attention()));
        network.setParameters(new float[] {(float) Math.log(3), 5});
        Pass pass = network.pass(2, 1);
        pass.input().set(0, 0, 1);
        pass.input().set(1, 0, 2);
        assertThat(pass.forward().get(0, 0)).isCloseTo(0.25f * 1 + 0.75f * 2, within(1e-6f));
    }

    private static double sigmoid(double x) {
        return 1 / (1 + Math.exp(-x));
    }
}
