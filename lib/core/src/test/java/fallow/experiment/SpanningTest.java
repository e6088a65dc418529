package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Experiments over several scenarios and lengths, and those that do not reach their end. */
class SpanningTest {
    @RegisterExtension
    final Notes notes = new Notes();

    @TempDir
    Path store;

    record Field(double crop, int rows) implements Scenario {}

    record Farmer(String name, long failingSeed) implements Method<Field> {
        @Override
        public Outcome run(Field field, RunContext run) {
            if (run.seed() == failingSeed) {
                throw new BadInputException("training diverged");
            }
            return new Outcome(Map.of("reward", field.crop() * run.budget().trainingSlots(7)));
        }

        @Override
        public void rehearse(Field field, long seed, Budget budget) {
            if (failingSeed == 0) {
                throw new IllegalStateException("no plough");
            }
        }
    }

    private static final Farmer FARMER = new Farmer("farmer", 99);

    @Test
    void scenariosAndSlotsAreColumnsAlsoWhenLoaded() {
        Results results = Experiment.on(Map.of("rich", new Field(2, 1), "poor", new Field(1, 5)))
                .vary("slots", 10, 100)
                .store(store)
                .run(FARMER);

        assertThat(results.varied()).containsExactly("scenario", "slots");
        assertThat(results.summary().doubleColumn("reward")).containsExactly(10.0, 100.0, 20.0, 200.0);
        assertThat(Results.load(store).csv()).isEqualTo(results.csv());

        Experiment.on(new Field(2, 1)).slots(10).store(store).run(new Farmer("later", 99));
        assertThat(Results.load(store).where("scenario", "rich").methods()).containsExactly("farmer", "later");
    }

    @Test
    void aComputedValueIsFoundAsItWasMeant() {
        Results results =
                Experiment.on(new Field(1, 1)).vary("crop", 3 * 0.1, 1 / 3.0).run(FARMER);

        assertThat(results.where("crop", 0.3).runs()).hasSize(5);
        assertThat(results.csv()).contains("\n0.3,", "\n0.3333333333333333,");
    }

    @Test
    void aFailureKeepsTheFinishedRows() throws IOException {
        assertThatThrownBy(
                        () -> Experiment.on(new Field(1, 1)).seeds(3).threads(1).run(new Farmer("late", 3)))
                .hasMessage("late, seed 3: training diverged");

        assertThat(Results.unfinished().values("late", "reward")).containsExactly(7, 7);
        assertThat(notes.told).singleElement().asString().startsWith("2 of 3 rows");
        Path file = Path.of(StringUtils.substringBetween(notes.told.get(0), "are in ", ", and"));
        assertThat(file).hasContent(Results.unfinished().csv());
        Files.delete(file);
    }

    @Test
    void everyMethodIsRehearsedBeforeAnyRun() {
        assertThatThrownBy(() -> Experiment.on(new Field(1, 1)).store(store).run(FARMER, new Farmer("unready", 0)))
                .hasMessageContainingAll("unready", "no plough");
        assertThat(store).isEmptyDirectory();
    }
}
