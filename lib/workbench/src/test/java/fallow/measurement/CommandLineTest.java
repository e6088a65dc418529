package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.cli.Main;
import fallow.experiment.Host;
import fallow.input.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    @TempDir
    Path folder;

    private record Exit(int status, String out, String err) {}

    private static Exit fallow(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        return new Exit(
                Main.execute(new PrintWriter(out), new PrintWriter(err), words), out.toString(), err.toString());
    }

    private static JsonNode json(Exit exit) {
        assertThat(exit.status()).as(exit.err()).isZero();
        return Json.literal(exit.out());
    }

    private static List<String> texts(JsonNode json, String... keys) {
        return Stream.of(keys).map(key -> json.get(key).toString()).toList();
    }

    /** Each method's mean share of successful slots on a replayed trace. */
    private Map<String, Double> throughputs(Path trace, String methods) throws IOException {
        Files.copy(trace, folder.resolve("replayed.csv"));
        Path scenario = Files.writeString(
                folder.resolve("replay.json"),
                "{\"trace\": {\"file\": \"replayed.csv\", \"one\": \"idle\", \"trainShare\": 0.7}}");
        Exit exit = fallow("run", scenario, "--method", methods, "--seeds", 2);
        assertThat(exit.status()).as(exit.err()).isZero();
        return CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(exit.out())).stream()
                .collect(Collectors.groupingBy(
                        row -> row.get("method"),
                        Collectors.averagingDouble(row -> Double.parseDouble(row.get("throughput")))));
    }

    @Test
    void eachFormatHasItsKeys() throws IOException {
        Path sweeps = Files.writeString(folder.resolve("sweeps.cu8"), SweepTest.RTL_POWER.replace("-30.25", "nan"));
        assertThat(texts(
                        json(fallow("inspect", sweeps, "--json")),
                        "sweeps",
                        "bins",
                        "lowHz",
                        "highHz",
                        "missing",
                        "maxDb"))
                .containsExactly("2", "4", "1000000", "1004000", "1", "2.75");
        Path trace = Files.writeString(folder.resolve("trace.wav"), "0,1,1\n1,1,0\n");
        assertThat(texts(json(fallow("inspect", trace, "--json")), "slots", "channels", "shareOfOnes"))
                .containsExactly("2", "3", "[0.5,1,0.5]");
        Path raw = Files.write(folder.resolve("samples"), new byte[] {64, 0, 0, -64});
        assertThat(texts(
                        json(fallow("inspect", raw, "--json", "--datatype", "cs8")),
                        "samples",
                        "sampleRate",
                        "meanPower"))
                .containsExactly("2", "null", "0.25");
    }

    @Test
    void samplesTakeARateACentreAndACapture() throws IOException {
        Files.write(folder.resolve("r.sigmf-data"), new byte[2000]);
        Path meta = Files.writeString(folder.resolve("r.sigmf-meta"), """
                {"global": {"core:datatype": "ci8"}, "captures": [
                    {"core:sample_start": 0, "core:frequency": 868e6}, {"core:sample_start": 400, "core:frequency": 915e6}]}""");
        assertThat(texts(json(fallow("inspect", meta, "--json")), "captureCentresHz"))
                .containsExactly("[868000000,915000000]");
        assertThat(texts(
                        json(fallow("inspect", meta, "--json", "--capture", 1, "--rate", "2.4M")),
                        "samples",
                        "centreHz",
                        "sampleRate"))
                .containsExactly("600", "915000000", "2400000");
        assertThat(texts(
                        json(fallow(
                                "inspect",
                                meta,
                                "--json",
                                "--centre",
                                "1e6",
                                "--rate",
                                "256k",
                                "--channels",
                                1,
                                "--threshold",
                                0)),
                        "lowHz"))
                .containsExactly("871500");
        assertThat(fallow("inspect", meta, "--rate", "fast").err()).contains("'fast' is not a number such as");
    }

    @Test
    void aBandInDoubtIsRefusedUntilItHasAThresholdOrNoise() throws IOException {
        Path band = Files.writeString(folder.resolve("band.csv"), "d, t, 1000, 3000, 1000, 1, -20, -20\n".repeat(9));
        Path noise = Files.writeString(folder.resolve("noise.csv"), "d, t, 1000, 3000, 1000, 1, -21, -40\n".repeat(9));
        assertThat(fallow("inspect", band, "--channels", 2).err())
                .contains("empty or always busy")
                .hasLineCount(1);
        assertThat(texts(json(fallow("inspect", band, "--json", "--channels", 2, "--noise", noise)), "dutyCycles"))
                .containsExactly("[0,1]");
    }

    @Test
    void aReplayShowsItsReadersNotes() throws IOException {
        Path cut = Files.writeString(folder.resolve("cut.csv"), "a,b,c\n" + "0,1,1\n1,0,1\n".repeat(20) + "0,");
        List<String> notes = new ArrayList<>();
        Host before = Host.current();
        Host.install(new Host() {
            @Override
            public void note(String message) {
                notes.add(message);
            }
        });
        try {
            throughputs(cut, "best-fixed");
        } finally {
            Host.install(before);
        }
        assertThat(notes).contains("The recording: Line 42, the last, is cut short and was left out.");
    }

    @Test
    void aFileThatCannotBeReadExitsWithOneLine() {
        assertThat(fallow("inspect", folder.resolve("gone.csv")))
                .isEqualTo(new Exit(2, "", "fallow: " + folder.resolve("gone.csv") + ": no such file\n"));
        assertThat(fallow("inspect", folder).err()).contains("it is a folder").hasLineCount(1);
    }

    @Test
    void sweepsBecomeATraceThatReplaysAndNothingIsOverwritten() throws IOException {
        Path sweeps = folder.resolve("sweeps.csv");
        Path trace = folder.resolve("trace.csv");
        assertThat(fallow("example", sweeps, "--sweeps", 500).status()).isZero();
        assertThat(fallow("example", sweeps).err()).contains("it exists");
        assertThat(fallow("inspect", sweeps, "--channels", 8, "--save", sweeps, "--one", "idle")
                        .err())
                .contains("it exists");
        assertThat(fallow("inspect", sweeps, "--channels", 8, "--save", trace).err())
                .contains("--one");
        assertThat(fallow("inspect", sweeps, "--channels", 8, "--threshold", -28, "--save", trace, "--one", "idle")
                        .out())
                .contains("dutyCycles        1, ");

        Occupancy heldOut = new SyntheticBand(500, 4, 1).truth().slice(350, 500);
        assertThat(throughputs(trace, "best-fixed").get("best-fixed"))
                .isCloseTo(heldOut.share(5, Occupancy.State.IDLE), within(0.01));
    }

    @Test
    void onTheAnrgTraceLearningMatchesTheBestFixedChannel() throws IOException {
        var shares = throughputs(SharedData.file("traces/anrg_real_data_trace.csv"), "best-fixed,greedy,aloha,dqn");
        assertThat(shares.get("best-fixed")).isCloseTo(0.860, within(0.0005));
        assertThat(shares.get("greedy")).isCloseTo(0.860, within(0.0005));
        assertThat(shares.get("aloha")).isCloseTo(0.602, within(0.025));
        assertThat(shares.get("dqn")).isGreaterThanOrEqualTo(0.84);
    }
}
