package fallow.rl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.nn.Dense;
import fallow.nn.Matrix;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QLearnerTest {
    /** Action a leads to state a. Staying in state 0 earns 1, leaving it 0, and staying in state 1 earns 2. */
    private static Replay twoStates(int features) {
        var replay = new Replay(4, features, 1);
        for (int state = 0; state < 2; state++) {
            for (int action = 0; action < 2; action++) {
                replay.add(state(state, features), action, state == action ? 1 + state : 0, state(action, features));
            }
        }
        return replay;
    }

    private static long[] state(int state, int features) {
        long[] bits = Bits.none(features);
        Bits.set(bits, state * (features - 1));
        return bits;
    }

    @ParameterizedTest
    @CsvSource({"table, false, 2", "table, true, 2", "plain, false, 2", "plain, false, 70", "dueling, true, 2"})
    void reachesTheSolutionOfBellmansEquation(String model, boolean doubleQ, int features) {
        var random = new SplittableRandom(1);
        var layers = NetworkQ.withHead(List.of(Dense.relu(16)), 2, model.equals("dueling"));
        QFunction function = model.equals("table")
                ? new TableQ(features, 2)
                : new NetworkQ(Network.random(features, layers, random), Optimizer.SGD);
        var learner =
                new QLearner(function, twoStates(features), new QLearner.Rule(8, 1, false, 0.8f, doubleQ), random);
        for (int update = 1; update <= 6000; update++) {
            learner.update(model.equals("table") ? 0.5f : 0.02f);
            if (update % 50 == 0) {
                learner.refreshTarget();
            }
        }
        // V(1) = 2 / (1 − 0.8) = 10, and V(0) = 0.8·10.
        double[][] exact = {{1 + 0.8 * 8, 8}, {0.8 * 8, 10}};
        for (int state = 0; state < 2; state++) {
            Matrix values = new Actor(function).values(state(state, features));
            assertThat((double) values.get(0, 0)).isCloseTo(exact[state][0], within(0.02));
            assertThat((double) values.get(0, 1)).isCloseTo(exact[state][1], within(0.02));
        }
    }

    @Test
    void mergingEqualStatesLeavesTheUpdateAsItWas() {
        var layers = NetworkQ.withHead(List.of(Dense.relu(17)), 2, true);
        var merged = new NetworkQ(Network.random(2, layers, new SplittableRandom(1)), Optimizer.SGD);
        var plain = (NetworkQ) merged.copy();
        QFunction disguised = new QFunction() {
            @Override
            public Batch batch(int steps, int batch) {
                return plain.batch(steps, batch);
            }

            @Override
            public QFunction copy() {
                return plain.copy();
            }

            @Override
            public void copyFrom(QFunction original) {
                throw new AssertionError("only the target is refreshed");
            }
        };
        for (QFunction function : List.of(merged, disguised)) {
            var rule = new QLearner.Rule(13, 1, false, 0.8f, true);
            var learner = new QLearner(function, twoStates(2), rule, new SplittableRandom(2));
            for (int update = 0; update < 20; update++) {
                learner.update(0.05f);
            }
        }
        assertThat(merged.network().parameters())
                .containsExactly(plain.network().parameters(), within(1e-5f));
    }

    @Test
    void sequencesAreConsecutiveAndNeverCrossTheNewestEntry() {
        var replay = new Replay(10, 8, 1);
        for (int slot = 0; slot < 27; slot++) {
            replay.add(new long[] {slot}, slot, 0, new long[] {slot + 1L});
        }
        int[] picks = new int[4 * 200];
        replay.draw(picks, 4, 1, new SplittableRandom(1));
        int[] firsts = new int[200];
        for (int item = 0; item < 200; item++) {
            firsts[item] = replay.action(picks[item]);
            for (int step = 1; step < 4; step++) {
                assertThat(replay.action(picks[step * 200 + item])).isEqualTo(firsts[item] + step);
            }
        }
        assertThat(firsts).containsOnly(17, 18, 19, 20, 21, 22, 23);
    }
}
