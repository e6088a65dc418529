package fallow.learn.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.nn.Dense;
import fallow.nn.Gru;
import fallow.nn.Layer;
import fallow.nn.Lstm;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ScaledInputsTest {
    private static NetworkQ network(Layer first) {
        return new NetworkQ(
                Network.random(3, List.of(first, Dense.linear(4)), new SplittableRandom(1)), Optimizer.ADAM);
    }

    private static float[] values(QFunction function) {
        var actor = new Actor(function);
        actor.values(new float[] {0, 1, 1});
        return actor.values(new float[] {1, 0, 0.5f}).row(0);
    }

    @Test
    void itsParametersAreThoseOfAPlainNetworkWithTheSameValues() {
        for (Layer first : List.of(Dense.relu(5), new Gru(5), new Lstm(5))) {
            var scaled = new ScaledInputs(network(first), new InputScale(new float[] {1, 1, 0}, 3));
            NetworkQ plain = network(first);
            plain.setParameters(scaled.parameters());
            assertThat(values(plain)).containsExactly(values(scaled), within(1e-5f));

            scaled.setParameters(network(first).parameters());
            assertThat(values(scaled)).containsExactly(values(network(first)), within(1e-5f));
        }
    }
}
