package fallow.learn.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.nn.Dense;
import fallow.nn.Matrix;
import fallow.nn.Network;
import fallow.nn.Optimizer;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QLearnerTest {
    /** Action a leads to state a. Staying in state 0 earns 1, leaving it 0, and staying in state 1 earns 2. */
    private static Replay twoStates(int features) {
        var replay = new Replay(4, features);
        for (int state = 0; state < 2; state++) {
            for (int action = 0; action < 2; action++) {
                replay.add(state(state, features), action, state == action ? 1 + state : 0, state(action, features));
            }
        }
        return replay;
    }

    /** With three features the states are real numbers, of which the first comes after some bits were kept. */
    private static float[] state(int state, int features) {
        var observation = new float[features];
        observation[state * (features - 1)] = features == 3 && state == 1 ? -0.7f : 1;
        return observation;
    }

    @ParameterizedTest
    @CsvSource({
        "table, false, 2",
        "table, true, 2",
        "plain, false, 2",
        "plain, false, 70",
        "plain, false, 3",
        "dueling, true, 2"
    })
    void reachesTheSolutionOfBellmansEquation(String model, boolean doubleQ, int features) {
        var random = new SplittableRandom(1);
        var layers = NetworkQ.withHead(List.of(Dense.relu(16)), 2, model.equals("dueling"));
        QFunction function = model.equals("table")
                ? new TableQ(features, 2, false)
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

            @Override
            public float[] parameters() {
                return plain.parameters();
            }

            @Override
            public void setParameters(float[] values) {
                plain.setParameters(values);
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
        var replay = new Replay(10, 8);
        for (int slot = 0; slot < 27; slot++) {
            replay.add(new float[8], slot, 0, new float[8]);
        }
        int[] picks = new int[4 * 200];
        replay.draw(picks, 4, 1, 1, new SplittableRandom(1));
        int[] firsts = new int[200];
        for (int item = 0; item < 200; item++) {
            firsts[item] = replay.firstAction(picks[item]);
            for (int step = 1; step < 4; step++) {
                assertThat(replay.firstAction(picks[step * 200 + item])).isEqualTo(firsts[item] + step);
            }
        }
        assertThat(firsts).containsOnly(17, 18, 19, 20, 21, 22, 23);
    }

    /** In s′ the target values the actions at 5 and 1, while the learning table prefers the second. */
    @ParameterizedTest
    @CsvSource({"false, 5", "true, 1"})
    void doubleLearningValuesTheActionThatTheLearningFunctionPicks(boolean doubleQ, float future) {
        float[] start = {0};
        float[] next = {1};
        var table = new TableQ(1, 2, false);
        table.setParameters(new float[] {1, 5, 1});
        var replay = new Replay(1, 1);
        replay.add(start, 0, 2, next);
        var learner =
                new QLearner(table, replay, new QLearner.Rule(1, 1, false, 0.5f, doubleQ), new SplittableRandom(1));
        table.setParameters(new float[] {1, 0, 9});
        learner.update(1);
        assertThat(new Actor(table).values(start).row(0)).containsExactly(2 + 0.5f * future, 0);
    }

    @Property(tries = 60, seed = "1")
    void aReplayGivesBackWhatItKept(
            @ForAll @IntRange(min = 1, max = 140) int features, @ForAll @IntRange(max = 9) int firstReal) {
        var random = new SplittableRandom(features);
        var replay = new Replay(4, features);
        var kept = new float[7][features];
        for (int slot = 0; slot < kept.length; slot++) {
            for (int feature = 0; feature < features; feature++) {
                kept[slot][feature] = random.nextInt(2);
            }
            if (slot >= firstReal) {
                kept[slot][random.nextInt(features)] = new float[] {2, -1, 0.5f, 1e-9f}[random.nextInt(4)];
            }
            if (slot > 0) {
                replay.add(kept[slot - 1], 0, 0, kept[slot]);
            }
        }
        var row = new Matrix(1, features);
        for (int added = 2; added < 6; added++) {
            replay.write(added % 4, Moment.BEFORE, row, 0);
            assertThat(row.row(0)).containsExactly(kept[added]);
            replay.write(added % 4, Moment.AFTER, row, 0);
            assertThat(row.row(0)).containsExactly(kept[added + 1]);
        }
    }

    @Test
    void aTableRefusesFractionsBeyondZeroToOne() {
        assertThatThrownBy(() -> new Actor(new TableQ(1, 2, false)).best(new float[] {1.5f}))
                .hasMessageContaining("whole numbers");
    }
}
