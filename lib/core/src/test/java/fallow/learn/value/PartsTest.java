package fallow.learn.value;

import static fallow.sharing.Methods.agent;
import static fallow.sharing.Methods.dqn;
import static fallow.sharing.Methods.drqn;
import static fallow.sharing.Methods.mappo;
import static fallow.sharing.Methods.team;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.experiment.Budget;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.learn.Inputs;
import fallow.learn.Strategy;
import fallow.learn.TrainedAgents;
import fallow.nn.Attention;
import fallow.nn.Dense;
import fallow.nn.Gru;
import fallow.sharing.Band;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.Reward;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartsTest {
    private static final Band BAND = Band.markov(4).users(2).activeRate(0.7);

    private static Outcome run(Band band, Strategy method) {
        return method.run(
                band, new RunContext(1, new Budget(Optional.of(6000), Optional.of(1000), false), Progress.NONE));
    }

    private static float[] weights(Strategy method) {
        return method.train(BAND, 1, 3000).parameters(0);
    }

    @Test
    void partsThatDoTheUsualGiveTheUsualBits() {
        Exploration usual = choice ->
                choice.random().nextDouble() < Math.max(choice.left(), 0.02) ? choice.anyAction() : choice.best();
        Sampling.Design uniform = capacity -> (size, random) -> (int) (((random.nextLong() >>> 32) * size) >>> 32);
        float[] plain = weights(dqn());
        assertThat(weights(dqn().exploration(usual))).isEqualTo(plain);
        assertThat(weights(dqn().sampling(uniform))).isEqualTo(plain);
        assertThat(weights(dqn().layers(Dense.relu(32), Dense.relu(32)))).isEqualTo(plain);
        assertThat(weights(dqn().withInputs(spaces -> Inputs.of(4, LocalView::writeState))))
                .isEqualTo(plain);
        assertThat(weights(drqn().layers(new Gru(32), Dense.relu(32)))).isEqualTo(weights(drqn()));
        assertThat(weights(dqn().withHistory(3))).isEqualTo(weights(dqn().set("history", 3)));
    }

    @Test
    void aTargetWrittenOutLearnsWhatTheBuiltInOneDoes() {
        Target plain = step -> step.reward() + step.gamma() * step.max(step.frozenNext());
        Target doubled = step -> step.reward() + step.gamma() * step.frozenNext()[step.argMax(step.learningNext())];
        assertThat(dqn().target(plain).train(BAND, 1, 500).parameters(0))
                .containsExactly(dqn().train(BAND, 1, 500).parameters(0), within(1e-4f));
        assertThat(dqn().target(doubled).train(BAND, 1, 500).parameters(0))
                .containsExactly(dqn().set("doubleQ", true).train(BAND, 1, 500).parameters(0), within(1e-4f));
        assertThatThrownBy(() -> weights(dqn().target(step -> Double.NaN))).hasMessageContaining("your target");
    }

    @Test
    void aSamplingIsToldEachErrorAndItsWeightsCount() {
        List<Double> errors = new ArrayList<>();
        Sampling.Design weightless = capacity -> new Sampling() {
            private int newest;

            @Override
            public void added(int transition) {
                newest = transition;
            }

            @Override
            public int draw(int size, RandomGenerator random) {
                return newest;
            }

            @Override
            public double weight(int transition) {
                return 0;
            }

            @Override
            public void learnt(int transition, double error) {
                errors.add(error);
            }
        };
        for (QLearning learner : List.of(dqn(), drqn())) {
            Strategy idle = learner.set("scaleInputs", false).sampling(weightless);
            assertThat(weights(idle)).isEqualTo(idle.train(BAND, 1, 1).parameters(0));
        }
        assertThat(errors).anyMatch(error -> error != 0);
        assertThatThrownBy(() -> weights(dqn().sampling(capacity -> (size, random) -> size)))
                .hasMessageContaining("your sampling");
    }

    @Test
    void aPartThatIsARecordHasSettings() {
        record Warm(double heat) implements Exploration {
            @Override
            public int choose(Choice choice) {
                return choice.softmax(heat);
            }
        }
        assertThat(dqn().exploration(new Warm(1)).set("heat", 2)).isEqualTo(dqn().exploration(new Warm(2)));
    }

    @Test
    void anAidShowsInResultsAndIsOpenToAnyAgent() {
        Band ack = BAND.reward(Reward.ack());
        Outcome usual = run(ack, dqn());
        assertThat(usual.remarks()).containsEntry("aids", "clash penalty 1");
        assertThat(run(ack, dqn().withClashPenalty(1))).isEqualTo(usual);
        assertThat(run(ack, dqn().withClashPenalty(0))).isEqualTo(run(ack, dqn().set("clashPenalty", 0)));
        assertThat(run(BAND, dqn()).remarks()).isEmpty();
        assertThat(run(BAND, mappo().withHistory(2)).remarks()).containsEntry("aids", "history 2; sum of rewards");
        assertThatThrownBy(() -> run(BAND, team().withClashPenalty(1))).hasMessageContaining("clash penalty");

        Set<Double> told = new TreeSet<>();
        Strategy own = agent("own", seat -> new Policy() {
            @Override
            public int act(Observation seen) {
                return seen.send(0, 0);
            }

            @Override
            public void learn(int action, double reward, Observation next) {
                told.add(reward);
            }
        });
        Outcome aided =
                run(ack, own.rewardedBy((env, user) -> 5).withClashPenalty(2).withHistory(2));
        assertThat(told).containsExactly(3.0, 5.0);
        assertThat(aided.remarks()).containsEntry("aids", "clash penalty 2; history 2; own reward");
        Strategy peeking = Strategy.of("peeking", user -> {
            user.capability(Environment.class);
            return seen -> 0;
        });
        assertThat(run(BAND, peeking).remarks()).containsEntry("aids", "sees Environment");
    }

    @Test
    void agentsOfOwnLayersOpenOnlyWithTheSameLayers(@TempDir Path folder) {
        Path file = folder.resolve("own.json");
        QLearning tanh = dqn().layers(Dense.tanh(8));
        tanh.train(BAND, 1, 100).save(file);
        assertThat(TrainedAgents.load(file, tanh).function(0).parameters()).hasSize(5 * 8 + 9 * 5);
        assertThatThrownBy(() -> TrainedAgents.load(file, dqn().layers(Dense.relu(8))))
                .hasMessageContaining("Dense.tanh(8)");
        assertThatThrownBy(() -> dqn().layers(new Attention())).hasMessageContaining("a Dense, a Gru or an Lstm");
    }
}
