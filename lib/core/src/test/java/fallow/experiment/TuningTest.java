package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** On a hill whose top is known, climbed by a method whose range is that of a part inside it. */
class TuningTest {
    private static final int SLOTS = 1000;

    @RegisterExtension
    final Notes notes = new Notes();

    @TempDir
    Path store;

    record Hill(double bestRate) implements Scenario {}

    record Step(double rate) implements Tunable {
        Step {
            Require.positive("rate", rate, 1000);
        }

        @Override
        public List<Range> ranges() {
            return List.of(Range.between("rate", 1e-4, 1));
        }
    }

    record Climber(String name, Step step, int width) implements Method<Hill> {
        @Override
        public Outcome run(Hill hill, RunContext run) {
            if (step.rate() > 10) {
                throw new BadInputException("training diverged");
            }
            double decadesOff = Math.abs(Math.log10(step.rate() / hill.bestRate()));
            double luck = run.random("luck").nextDouble();
            return new Outcome(Map.of("reward", luck - decadesOff - Math.abs(width - 8), "rate_used", step.rate()));
        }
    }

    record Watched(Climber climber, Consumer<RunContext> watcher) implements Method<Hill> {
        @Override
        public String name() {
            return climber.name();
        }

        @Override
        public Outcome run(Hill hill, RunContext run) {
            watcher.accept(run);
            return climber.run(hill, run);
        }
    }

    record Sitter() implements Method<Hill> {
        @Override
        public String name() {
            return "sitter";
        }

        @Override
        public Outcome run(Hill hill, RunContext run) {
            return new Outcome(Map.of("reward", -9.0));
        }
    }

    private static final Climber CLIMBER = new Climber("climber", new Step(0.5), 8);
    private static final Experiment<Hill> ON_HILL =
            Experiment.on(new Hill(0.003)).seeds(2);
    private static final Experiment<Hill> ON_TWO = Experiment.on(Map.of("low", new Hill(0.001), "high", new Hill(0.1)));

    private static JsonNode chosen(Results results, String method) {
        return Json.literal(results.only(method).runs().get(0).remark("tuned"));
    }

    private static List<Outcome> outcomes(Results results) {
        return results.runs().stream().map(Run::outcome).toList();
    }

    @Test
    void eachScenarioGetsTheTrialNearestItsTop() {
        Results results = ON_TWO.tune(32).run(CLIMBER, new Sitter());

        Map.of("low", -3.0, "high", -1.0).forEach((name, top) -> {
            Results here = results.where("scenario", name);
            double rate = chosen(here, "climber").get("rate").asDouble();
            assertThat(Math.log10(rate)).isCloseTo(top, within(4.0 / 32));
            assertThat(here.values("climber", "rate_used")).containsOnly(rate);
        });
        assertThat(results.only("sitter").csv()).doesNotContain("tuned");
        assertThat(outcomes(ON_TWO.tune(32).threads(1).run(CLIMBER, new Sitter())))
                .isEqualTo(outcomes(results));
    }

    @Test
    void theDefaultsStayUnlessATrialBeatsThem() {
        var best = new Climber("best", new Step(0.003), 8);

        assertThat(ON_HILL.tune(32).run(best).table().stringColumn("tuned")).containsOnly("{}");
    }

    @Test
    void trialsUseOtherSeedsAndAQuarterOfAFullSearch() {
        Queue<RunContext> runs = new ConcurrentLinkedQueue<>();
        ON_HILL.tune(32).run(new Watched(CLIMBER, runs::add));

        List<RunContext> trials = runs.stream().filter(run -> run.seed() < 0).toList();
        long seeds = trials.stream().map(RunContext::seed).distinct().count();
        assertThat(runs).hasSize(trials.size() + 2);
        assertThat(trials.stream()
                        .mapToLong(run -> run.budget().trainingSlots(SLOTS))
                        .sum())
                .isBetween(1L, 32 * seeds * SLOTS / 4);
    }

    @Test
    void aUsersRangeAddsOrReplacesAndACountStaysWhole() {
        Results results = ON_HILL.tune(32, Range.between("width", 2, 12), Range.of("first:rate", 0.01))
                .run(new Climber("first", new Step(1), 1), new Climber("second", new Step(1), 1));

        assertThat(chosen(results, "first")).hasToString("{\"rate\":0.01,\"width\":8}");
        assertThat(chosen(results, "second").get("rate").asDouble()).isNotEqualTo(0.01);
    }

    @Test
    void aSettingThatIsSetOrVariedIsNotSearched() {
        Results results =
                ON_HILL.vary("rate", 0.1, 0.2).tune(4, Range.of("width", 7, 9)).run(CLIMBER);

        assertThat(results.table().doubleColumn("rate_used")).containsExactly(0.1, 0.1, 0.2, 0.2);
    }

    @Test
    void aTrialThatDivergesIsDroppedWithANote() {
        Results results =
                ON_HILL.tune(8, Range.of("rate", 0.003, 100, 200, 300)).run(CLIMBER);

        assertThat(chosen(results, "climber")).hasToString("{\"rate\":0.003}");
        assertThat(notes.told)
                .singleElement()
                .asString()
                .startsWith("3 of the trials")
                .endsWith("training diverged");
    }

    @Test
    void aBadRangeIsRefusedBeforeAnyRun() {
        var never = new Watched(CLIMBER, run -> {
            throw new AssertionError("it ran");
        });

        assertThatThrownBy(() -> Range.between("rate", 1, 1)).hasMessageContaining("empty");
        assertThatThrownBy(() -> Range.of("rate")).hasMessageContaining("empty");
        Map.of(
                        Range.of("rait", 1), "did you mean \"rate\"",
                        Range.of("climer:rate", 1), "did you mean \"climber\"",
                        Range.between("rate", 0, 1), "the range of rate for climber: rate is 0")
                .forEach((range, message) -> assertThatThrownBy(
                                () -> ON_HILL.tune(4, range).run(never))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining(message));
        assertThatThrownBy(() ->
                        ON_HILL.set("rate", 1).tune(4, Range.of("rate", 1, 2)).run(never))
                .hasMessageContaining("also set or varied");
        assertThatThrownBy(() -> ON_HILL.tune(4).run(new Sitter())).hasMessageContaining("none of these methods");
    }

    @Test
    void aStoreResumesTheTrialsAndLoadsOnlyTheReportedRuns() {
        Results first = ON_TWO.store(store).tune(32).run(CLIMBER, new Sitter());
        notes.told.clear();

        assertThat(ON_TWO.store(store).tune(32).run(CLIMBER, new Sitter()).csv())
                .isEqualTo(first.csv());
        assertThat(notes.told).hasSize(4).allMatch(note -> note.matches("(\\d+) of \\1 runs.*"));
        assertThat(Results.load(store).csv()).isEqualTo(first.csv());
    }

    @Test
    void anAblationChangesTheTunedMethod() {
        Results results = ON_HILL.tune(8).ablate(CLIMBER, Map.of("narrow", whole -> new Climber("", whole.step(), 5)));

        assertThat(results.values("narrow", "rate_used"))
                .isEqualTo(results.values("climber", "rate_used"))
                .doesNotContain(0.5);
        assertThat(results.differences("climber").doubleColumn("difference").get(0))
                .isCloseTo(-3, within(1e-9));
        assertThatThrownBy(() -> ON_HILL.ablate(CLIMBER, Map.of("same", whole -> whole)))
                .hasMessage("\"same\" leaves climber as it is");
    }
}
