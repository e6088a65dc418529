package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.Table;

/** What results say beside their numbers, on a scenario that has no kind. */
class RemarksTest {
    @RegisterExtension
    final Notes notes = new Notes();

    @TempDir
    Path store;

    record Coin(double bias) implements Scenario {
        @Override
        public Outcome reference(RunContext run) {
            return bias < 0.9 ? new Outcome(Map.of("optimum", 2.0)) : Outcome.withoutOptimum("the coin is bent");
        }
    }

    record Guess(String name, List<String> given, boolean trainedOnce) implements Method<Coin> {
        @Override
        public Outcome run(Coin coin, RunContext run) {
            double reward = coin.bias() + run.random(name).nextDouble();
            return new Outcome(
                            Map.of("reward", reward, "calls", 1.0),
                            Map.of("reward", Curve.of(new double[] {1}, new double[] {reward})))
                    .withAids(given);
        }
    }

    private static final Guess PLAIN = new Guess("plain", List.of(), false);
    private static final Guess AIDED = new Guess("aided", List.of("a peek", "history 4"), false);
    private static final Guess ONCE = new Guess("once", List.of(), true);

    private Experiment<Coin> experiment() {
        return Experiment.on(new Coin(0.5)).store(store);
    }

    @Test
    void aRecordWithNoKindIsSweptStoredAndLoaded() {
        Results run = experiment().vary("bias", 0.25, 0.5).run(PLAIN);
        Results loaded = Results.load(store);

        assertThat(run.metrics()).containsExactly("reward", "calls", "optimum");
        assertThat(loaded.csv()).isEqualTo(run.csv());
        assertThat(loaded.varied()).containsExactly("bias");
        new Coin(0.25).save(store.resolve("coin.json"));
        assertThat(Scenarios.load(store.resolve("coin.json"), Coin.class)).isEqualTo(new Coin(0.25));
    }

    @Test
    void aidsShowOnlyWhereSomeMethodHasOne() {
        experiment().run(PLAIN, AIDED.named("renamed"));
        Results loaded = Results.load(store);

        for (Table table : List.of(loaded.summary(), loaded.overview())) {
            assertThat(table.stringColumn("aids").asList()).containsExactly("", "a peek; history 4");
        }
        assertThat(loaded.table().stringColumn("aids").countOccurrences("a peek; history 4"))
                .isEqualTo(5);
        assertThat(loaded.csv()).startsWith("method,seed,reward,calls,optimum,aids,seconds");
        assertThat(loaded.only("plain").csv()).doesNotContain("aids");
    }

    @Test
    void anAgentTrainedOnceHasNoInterval() {
        for (Results results : List.of(experiment().run(ONCE, PLAIN), Results.load(store))) {
            for (Table table : List.of(results.summary(), results.curves("reward"))) {
                assertThat(table.doubleColumn("low").isMissing().toArray()).containsExactly(0);
            }
            assertThat(results.differences("once").doubleColumn("low").countMissing())
                    .isOne();
            assertThat(results.differences("plain").doubleColumn("high").countMissing())
                    .isOne();
            assertThat(results.interval("once", "reward").toString()).doesNotContain("±");
        }
        assertThat(notes.told).hasSize(2).allMatch(note -> note.contains("trainedOn") && note.contains("--train-on"));
    }

    @Test
    void aMissingOptimumIsExplained() {
        Results results = experiment().vary("bias", 0.5, 1).run(PLAIN);

        assertThat(notes.told).containsExactly("The optimum is missing: the coin is bent.");
        assertThat(Results.load(store).notes()).isEqualTo(results.notes());
        assertThat(results.where("bias", 0.5).notes()).isEmpty();
    }
}
