package fallow.experiment;

import static fallow.experiment.ExperimentTest.withoutSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.cli.Main;
import fallow.input.BadInputException;
import fallow.input.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path folder;

    @RegisterExtension
    final Notes notes = new Notes();

    private Path store() {
        return folder.resolve("runs");
    }

    private Experiment<Toy> on(Toy toy) {
        return Experiment.on(toy).seeds(2).store(store());
    }

    private List<Path> stored() {
        File[] files = store().toFile().listFiles((parent, name) -> name.endsWith(".json"));
        return files == null ? List.of() : Stream.of(files).map(File::toPath).toList();
    }

    private static Toy paying(Toy.Payoff payoff) {
        return Settings.with(Toy.USUAL, "payoff", payoff);
    }

    @Test
    void retrainingReusesNothingAndStillStores() {
        on(Toy.USUAL).run("learner");
        Results fresh = on(Toy.USUAL).retrain().run("learner");
        assertThat(notes.told).isEmpty();
        assertThat(on(Toy.USUAL).run("learner")).isEqualTo(fresh);
    }

    @Test
    void aSecondSweepReusesEveryBitAndAWiderOneTheOverlap() {
        var sweep = on(paying(gain -> gain > 0.3 ? Double.POSITIVE_INFINITY : gain / 3));
        Results first = sweep.vary("rate", 0.1, 0.7).run("learner");
        assertThat(sweep.vary("rate", 0.1, 0.7).run("learner")).isEqualTo(first);
        sweep.seeds(3).vary("rate", "0.7", "1").run(new ToyKind.Learner(1, 0).named("renamed"));
        assertThat(notes.told).containsExactly("4 of 4 runs came from the store.", "2 of 6 runs came from the store.");
        assertThat(stored().get(0))
                .content()
                .contains(
                        "\"version\":3", "\"seed\":", "\"kind\":\"toy\"", "\"gain\":1.0", Provenance.libraryVersion());
    }

    @Test
    void nothingIsReusedForOtherSettingsCodeOrFiles() throws IOException {
        on(Toy.USUAL).run("learner", "baseline");
        on(Toy.USUAL).set("gain", 2).run("learner");
        on(Toy.USUAL).slots(7).run("learner");
        on(Toy.USUAL).evalSlots(7).run("learner");
        on(Toy.USUAL).firstSeed(3).run("learner");
        on(Toy.USUAL).vary("chance", Math.nextUp(0.5), 0.5).run("learner");
        on(paying(gain -> gain + 1)).run("learner");
        on(paying(gain -> gain + 2)).run("learner");
        Path trace = folder.resolve("trace.csv");
        for (String text : List.of("0,1", "1,0")) {
            Files.setLastModifiedTime(Files.writeString(trace, text), FileTime.fromMillis(0));
            on(Settings.with(Toy.USUAL, "trace", trace)).run("learner");
        }
        assertThat(notes.told).isEmpty();
        assertThat(stored()).hasSize(24);
    }

    @Test
    void whatHasNoKeyOrChangesItsOwnStateIsNotStored() {
        int[] calls = {0};
        on(paying(gain -> Math.random())).run("learner");
        on(paying(gain -> ++calls[0])).threads(1).run("learner");
        assertThat(stored()).isEmpty();
        assertThat(notes.told)
                .containsExactly(
                        "Runs of learner are not stored, because it calls Math.random, whose answer may differ next time.",
                        "Runs of learner are not stored, because a variable or file that it uses changed during the sweep.");
    }

    @Test
    void damagedFilesAreDoneAgain() throws IOException {
        var sweep = on(Toy.USUAL).seeds(5);
        String whole = withoutSeconds(sweep.run("learner"));
        List<Path> files = stored();
        Files.writeString(files.get(0), "");
        Files.writeString(files.get(1), Files.readString(files.get(1)).substring(0, 200));
        Files.writeString(files.get(2), Files.readString(files.get(2)).replace("\"version\":3", "\"version\":4"));
        Files.writeString(files.get(3), Files.readString(files.get(4)));
        assertThat(withoutSeconds(sweep.run("learner"))).isEqualTo(whole);
        sweep.run("learner");
        assertThat(notes.told).containsExactly("1 of 5 runs came from the store.", "5 of 5 runs came from the store.");
    }

    @Test
    void aFailedWriteNamesTheFileLeavesNoDraftAndResumes() throws IOException {
        String whole = withoutSeconds(on(Toy.USUAL).run("learner"));
        Path blocked = stored().get(0);
        Files.delete(blocked);
        Files.createDirectory(blocked);
        assertThatThrownBy(() -> on(Toy.USUAL).run("learner"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(blocked.toString());
        Files.delete(blocked);
        assertThat(store()).isDirectoryNotContaining("glob:**.part");
        assertThat(withoutSeconds(on(Toy.USUAL).run("learner"))).isEqualTo(whole);
        assertThatThrownBy(() -> on(Toy.USUAL).store(blocked).run("learner"))
                .hasMessageEndingWith("is a file, where a folder is needed");
    }

    record Quitter() implements Method<Toy> {
        @Override
        public String name() {
            return "quitter";
        }

        @Override
        public Outcome run(Toy toy, RunContext run) {
            if (run.seed() == 2) {
                Thread.currentThread().interrupt();
            }
            return new Outcome(Map.of());
        }
    }

    @Test
    void aRunThatWasInterruptedIsNotKept() {
        assertThatThrownBy(() -> on(Toy.USUAL).threads(1).run(new Quitter())).isInstanceOf(CancellationException.class);
        assertThat(stored())
                .singleElement()
                .satisfies(file -> assertThat(file).content().contains("\"seed\":1"));
    }

    private Process start(String name) throws IOException {
        Toy.USUAL.save(folder.resolve("toy.json"));
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        "toy.json",
                        "--method=learner",
                        "--seeds=60",
                        "--threads=1",
                        "--set=pauseMillis=50",
                        "--store=runs")
                .directory(folder.toFile())
                .redirectOutput(folder.resolve(name + ".csv").toFile())
                .redirectError(folder.resolve(name + ".log").toFile())
                .start();
    }

    private void awaitStored(int count, Process writer) throws InterruptedException {
        while (stored().size() < count && writer.isAlive()) {
            Thread.sleep(10);
        }
    }

    @Test
    @Timeout(120)
    void resumesAfterAKillWithTwoProcessesSharingTheRest() throws Exception {
        Process killed = start("killed");
        awaitStored(3, killed);
        killed.destroyForcibly().waitFor();
        assertThat(stored()).hasSizeBetween(3, 59);

        Process other = start("other");
        awaitStored(stored().size() + 1, other);
        Results mine = on(Toy.USUAL).seeds(60).threads(1).set("pauseMillis", 50).run("learner");
        assertThat(other.waitFor()).isZero();

        String unbroken = withoutSeconds(Experiment.on(Toy.USUAL).seeds(60).run("learner"));
        assertThat(withoutSeconds(mine)).isEqualTo(unbroken);
        assertThat(withoutSeconds(Files.readString(folder.resolve("other.csv"))))
                .isEqualTo(unbroken);
        assertThat(notes.told).singleElement().asString().endsWith("of 60 runs came from the store.");
        assertThat(stored()).hasSize(60);
    }
}
