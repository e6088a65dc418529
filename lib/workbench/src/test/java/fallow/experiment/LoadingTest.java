package fallow.experiment;

import static fallow.experiment.ExperimentTest.withoutSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.cli.Main;
import fallow.input.Settings;
import fallow.plot.Plots;
import fallow.sharing.Band;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A store reads back as the sweeps that filled it, and nothing that differs is averaged. */
class LoadingTest {
    private static final Path HOME = Path.of(System.getProperty("fallow.home"));

    /** What the first release stored, beside the CSV that it printed. */
    private static final Path RELEASED = HOME.resolve("lib/workbench/src/test/resources/store-version-1");

    @TempDir
    Path folder;

    @RegisterExtension
    final Notes notes = new Notes();

    private <S extends Scenario> Experiment<S> on(S scenario) {
        return Experiment.on(scenario).seeds(2).slots(4).evalSlots(200).store(folder);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    private void assertLoadsAs(Results swept) {
        assertThat(Results.load(folder).csv().lines())
                .containsExactlyInAnyOrderElementsOf(swept.csv().lines().toList());
    }

    @Test
    void trainedAgentsThatTheSecondReleaseStoredHaveNoInterval() {
        Results results = Results.load(RELEASED.resolveSibling("store-version-2-trained"));

        assertThat(results.interval("trained q-learning", "reward").count()).isEqualTo(2);
        assertThat(results.interval("trained q-learning", "reward").halfWidth()).isNaN();
    }

    @Test
    void theFirstReleasesStorePrintsTheRowsThatItsRunDid() throws IOException {
        var out = new StringWriter();
        assertThat(Main.execute(
                        new PrintWriter(out), new PrintWriter(new StringWriter()), "results", RELEASED.toString()))
                .isZero();
        assertThat(out.toString().lines())
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(RELEASED.resolve("printed.csv")));
        Results results = Results.load(RELEASED);
        assertThat(Plots.sweep(results).getTraces()).isNotEmpty();
        assertThat(Plots.learningCurves(results.where("activeRate", 1)).getTraces())
                .isNotEmpty();
        assertThat(notes.told).isEmpty();
    }

    @Test
    void theSecondFormatLoadsAsItWasPrinted() throws IOException {
        Path stored = RELEASED.resolveSibling("store-version-2");
        assertThat(Results.load(stored).csv().lines())
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(stored.resolve("printed.csv")));
    }

    @Test
    void aSweepThatRecomputesMentionsOlderRunsWhichStayApart() throws IOException {
        FileUtils.copyDirectory(RELEASED.toFile(), folder.toFile());
        var sweep = on(Band.markov(2).users(2)).vary("activeRate", 0.2, 1);
        sweep.run("aloha");
        sweep.run("aloha");
        assertThat(notes.told)
                .hasSize(2)
                .first()
                .asString()
                .startsWith("The store has older runs, which cannot be reused: 8 from");
        Results all = Results.load(folder);
        assertThat(all.varied()).containsExactly("activeRate", "build");
        assertThat(all.summary().intColumn("seeds").asList()).hasSize(6).containsOnly(2);
        assertThat(all.where("build", "0.1.0").runs())
                .isEqualTo(Results.load(RELEASED).runs());
    }

    @Test
    void repeatsInTheFirstFormatStayApart() throws IOException {
        FileUtils.copyDirectory(RELEASED.toFile(), folder.toFile());
        for (Path file : files()) {
            String key = file.getFileName().toString().replace(".json", "");
            String other = new StringBuilder(key).reverse().toString();
            Files.writeString(
                    folder.resolve(other + ".json"),
                    Files.readString(file).replace(key, other).replace("\"updates\":", "\"later\":"));
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }
        assertThat(Results.load(folder).where("variant", 1).runs())
                .isEqualTo(Results.load(RELEASED).runs());
        assertThat(notes.told).singleElement().asString().contains("files' times");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "four-users | aloha | users | 2;4;6",
                "four-users | aloha | channels | 1;8",
                "four-users | aloha | stayIdle | 0.5;0.9",
                "four-users | aloha | reward | capacity;threshold",
                "four-users | aloha | powersMw | [1,10];[0.5,100]",
                "four-users | aloha,q-learning | gamma | 0.5;0.9",
                "hetnet-small | max-rsrp | picoTier.powerDbm | 20;30"
            })
    void aSweepLoadsAsItWasPrinted(String file, String methods, String setting, String values) {
        Scenario scenario = Scenarios.load(HOME.resolve("data/scenarios/" + file + ".json"));
        assertLoadsAs(on(scenario).vary(setting, List.of(values.split(";", -1))).run(methods.split(",", -1)));
    }

    @Test
    void lambdasKeepTheirNames() {
        Toy.Payoff one = gain -> 1;
        Toy.Payoff two = gain -> 2;
        assertLoadsAs(on(Toy.USUAL)
                .vary("payoff", Map.of("one", one, "two", two))
                .vary("gain", 1, 2)
                .run("learner", "baseline"));
    }

    record Own(Toy.Payoff payoff) implements Method<Toy> {
        @Override
        public String name() {
            return "own";
        }

        @Override
        public Outcome run(Toy toy, RunContext run) {
            return new Outcome(Map.of("reward", payoff.of(1)));
        }
    }

    @Test
    void experimentsOnOtherSeedsAreStillNotPooled() {
        List<Results> swept = List.of(
                on(Toy.USUAL).run("learner"),
                on(Toy.USUAL).firstSeed(3).slots(9).run("learner"),
                on(Toy.USUAL).firstSeed(5).set("gain", 2).run("learner"),
                on(Settings.with(Toy.USUAL, "limitDb", 1)).firstSeed(7).run("learner"),
                on(Settings.with(Toy.USUAL, "payoff", (Toy.Payoff) gain -> 1))
                        .firstSeed(9)
                        .run("learner"),
                on(Settings.with(Toy.USUAL, "payoff", (Toy.Payoff) gain -> 2))
                        .firstSeed(11)
                        .run("learner"),
                on(Toy.USUAL).run(new Own(gain -> 3)),
                on(Toy.USUAL).firstSeed(3).run(new Own(gain -> 4)),
                on(Band.markov(2)).run("aloha"));
        Results all = Results.load(folder);
        assertThat(all.summary().doubleColumn("reward").asSet())
                .containsExactlyInAnyOrderElementsOf(swept.stream()
                        .map(results -> results.summary().doubleColumn("reward").get(0))
                        .toList());
        assertThat(withoutSeconds(all.where("kind", "sharing"))).isEqualTo(withoutSeconds(swept.get(8)));
    }

    @Test
    void saysWhatItCannotRead() throws IOException {
        assertThatThrownBy(() -> Results.load(folder.resolve("typo"))).hasMessageEndingWith("no such folder");
        assertThatThrownBy(() -> Results.load(folder)).hasMessageEndingWith("no stored runs");
        on(Toy.USUAL).seeds(3).run("learner");
        Files.writeString(files().get(0), "{\"version\": 4}");
        Files.writeString(files().get(1), "{\"vers");
        assertThat(Results.load(folder).runs()).hasSize(1);
        assertThat(notes.told).singleElement().asString().startsWith("2 of 3 stored runs are left out");
    }
}
