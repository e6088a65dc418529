package fallow.python;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.env.SlottedScenario;
import fallow.experiment.Experiment;
import fallow.experiment.Results;
import fallow.experiment.Run;
import fallow.input.Json;
import fallow.plot.Plots;
import fallow.sharing.Methods;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How Python's rows reach a notebook. The package's own tests, in lib/python/tests, cover the rest. */
class EvaluationTest {
    private final Game game = Game.parse("{\"channels\": 3, \"users\": 1}", "");

    @TempDir
    Path store;

    private record Always(int action, Exchange exchange) implements Evaluation.Policies {
        @Override
        public void startEpisode() {}

        @Override
        public void choose() {
            exchange.actions.put(0, action);
        }

        @Override
        public void outcome() {}

        @Override
        public void heartbeat() {}
    }

    private void evaluate(int action, boolean learns) throws InterruptedException, ExecutionException {
        var evaluation = new Evaluation(game, """
                {"name": "ppo", "remembers": true, "trainedOnce": %s, "baselines": ["aloha"], "seeds": 2,
                 "firstSeed": 1, "slots": 2000, "evalSlots": 300, "store": %s}
                """.formatted(!learns, Json.tree(store.toString())));
        for (long seed : evaluation.seeds()) {
            evaluation.play(seed, 0, new Always(action, evaluation.exchange), learns);
        }
        evaluation.finish().get();
    }

    private Experiment<SlottedScenario> experiment() {
        return Experiment.on(game.scenario).seeds(2).slots(2000).evalSlots(300).store(store);
    }

    @Test
    void rowsLoadAsOneExperimentWithThoseOfANotebook() throws Exception {
        evaluate(0, false);
        experiment().run("aloha", "greedy");
        Results all = Results.load(store);
        assertThat(all.varied()).isEmpty();
        assertThat(all.runs())
                .extracting(Run::method)
                .containsExactly("aloha", "aloha", "greedy", "greedy", "ppo", "ppo");
        assertThat(all.differences("ppo").doubleColumn("difference").get(0))
                .isEqualTo(all.interval("aloha", "reward").mean());
        assertThat(Plots.bars(all).asJavascript("plot")).contains("ppo", "greedy");
    }

    @Test
    void aFinishedPolicyHasNoLearningCurve() throws Exception {
        evaluate(1, false);
        assertThat(Results.load(store).curves("reward").stringColumn("method").asSet())
                .containsExactly("aloha");
        evaluate(1, true);
        assertThat(Results.load(store).curves("reward").stringColumn("method").asSet())
                .contains("ppo");
    }

    @Test
    void aPolicyThatWasTrainedOnceHasNoInterval() throws Exception {
        evaluate(1, false);
        Results all = Results.load(store);
        assertThat(all.interval("ppo", "reward").halfWidth()).isNaN();
        assertThat(all.interval("aloha", "reward").halfWidth()).isPositive();
    }

    @Test
    void storedRowsAnswerNoOtherPolicyOfTheSameName() throws Exception {
        evaluate(0, false);
        evaluate(1, false);
        Results all = Results.load(store);
        assertThat(all.varied()).containsExactly("method variant");
        assertThat(all.where("method variant", 1).values("ppo", "throughput")).containsOnly(0);
        assertThat(all.where("method variant", 2).values("ppo", "throughput")).doesNotContain(0);
        Results own = experiment().run(Methods.aloha().named("ppo"));
        assertThat(own.values("ppo", "reward"))
                .isEqualTo(all.where("method variant", 1).values("aloha", "reward"));
    }
}
