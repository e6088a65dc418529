package fallow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.input.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each stated limit of size from both sides: at it a short run works, and one past it is refused by name. */
class SizeLimitsTest {
    private static final Map<String, String> SMALL = Map.of(
            "sharing", "{'channels': 2}",
            "random-access", "{'episodeSlots': 2}",
            "hetnet", "{'users': 2}",
            "detection", "{'antennas': 2, 'samples': 10, 'snrDb': 0, 'trials': 5}",
            "cooperative-sensing",
                    "{'owners': [[0, 0]], 'sensors': [[500, 0]], 'trainReports': 1000, 'testReports': 5}",
            "modulation", "{'symbols': 8, 'snrDb': 5, 'blocks': 1}");

    @TempDir
    Path folder;

    private record Answer(int status, String out, String err) {
        void worked() {
            assertThat(status).as(err).isZero();
            assertThat(out).hasLineCount(2).doesNotContain("NaN", "Infinity");
        }

        void refused(String... words) {
            assertThat(status).as(err).isEqualTo(2);
            assertThat(out).isEmpty();
            assertThat(err).hasLineCount(1).contains(words);
        }
    }

    private static Answer run(Path file, String options) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] arguments = ("run FILE " + options).split(" ");
        arguments[1] = file.toString();
        return new Answer(
                Main.execute(new PrintWriter(out), new PrintWriter(err), arguments), out.toString(), err.toString());
    }

    private Path scenario(String kind, String keys) throws IOException {
        var tree = ((ObjectNode) Json.literal(SMALL.get(kind).replace('\'', '"'))).put("kind", kind);
        tree.setAll((ObjectNode) Json.literal("{" + keys.replace('\'', '"') + "}"));
        return Files.writeString(folder.resolve("scenario.json"), tree.toString());
    }

    private Answer briefly(String kind, String keys, String method) throws IOException {
        return run(scenario(kind, keys), "--seeds 1 --slots 2 --eval-slots 2 --method " + method);
    }

    private static String list(int entries, String entry) {
        return IntStream.rangeClosed(1, entries)
                .mapToObj(i -> entry.replace("N", String.valueOf(i)))
                .collect(Collectors.joining(",", "[", "]"));
    }

    /** An entry makes the key a list of so many, with N counting from 1. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sharing             | channels     | 1024       |         | dqn
            sharing             | users        | 256        |         | team
            sharing             | powersMw     | 32         | N       | dqn
            random-access       | users        | 1000       |         | dqsa
            random-access       | channels     | 256        |         | dqsa
            random-access       | episodeSlots | 10000      |         | aloha
            hetnet              | macro        | 100        |         | ddqn
            hetnet              | pico         | 1000       |         | ddqn
            hetnet              | femto        | 2000       |         | central
            hetnet              | users        | 2000       |         | max-rsrp
            hetnet              | channels     | 500        |         | q-learning
            detection           | antennas     | 64         |         | estimator-correlator
            detection           | samples      | 1000000000 |         | bced
            detection           | trials       | 10000000   |         | energy-formula
            cooperative-sensing | owners       | 64         | [N,900] | gmm
            cooperative-sensing | owners       | 12         | [N,900] | bayes
            cooperative-sensing | sensors      | 1024       | [N,900] | knn
            cooperative-sensing | samples      | 10000000   |         | bayes
            cooperative-sensing | trainReports | 1000000    |         | bayes
            modulation          | tx           | 4          |         | bound
            modulation          | rx           | 64         |         | clustering
            modulation          | symbols      | 16384      |         | cumulants
            """)
    void ofAScenario(String kind, String key, int most, String entry, String method) throws IOException {
        briefly(kind, "'" + key + "':" + (entry == null ? most : list(most, entry)), method)
                .worked();
        briefly(kind, "'" + key + "':" + (entry == null ? most + 1 : list(most + 1, entry)), method)
                .refused(key, String.valueOf(most + 1), String.valueOf(most));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sharing             | dqn    | hidden         | 1024
            sharing             | dqn    | batch          | 4096
            sharing             | dqn    | memory         | 20000000
            sharing             | drqn   | sequenceLength | 256
            sharing             | team   | tries          | 1000
            random-access       | dqsa   | head           | 2048
            random-access       | dqsa   | batch          | 4096
            random-access       | dqsa   | memoryEpisodes | 1000000
            hetnet              | ddqn   | hidden         | 4096
            detection           | energy | threads        | 1024
            cooperative-sensing | kmeans | clusters       | 256
            cooperative-sensing | knn    | neighbours     | 1000
            """)
    void ofASetting(String kind, String method, String setting, int most) throws IOException {
        String option = method + (setting.equals("threads") ? " --" : " --set ") + setting + "=";
        briefly(kind, "", option + most).worked();
        briefly(kind, "", option + (most + 1)).refused(setting, String.valueOf(most + 1), String.valueOf(most));
    }

    /** Each is within every limit, and beyond the heap of a test at any width of vector. Unrefused, it runs for hours. */
    @Timeout(120)
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            sharing             | 'users': 256, 'channels': 1024         | q-learning
            sharing             | 'users': 2                             | drqn+aloha --set batch=4096 --set sequenceLength=256 --set hidden=64
            sharing             | 'users': 256                           | drqn --set hidden=1 --set batch=800 --set sequenceLength=32
            sharing             |                                        | aloha --seeds 1000000
            random-access       | 'users': 1000, 'episodeSlots': 10000   | dqsa
            hetnet              | 'users': 2000, 'channels': 500         | ddqn
            cooperative-sensing | 'trainReports': 1000000                | gmm --set clusters=256
            """)
    void limitsTogetherAreRefusedBeforeMemoryIsTaken(String kind, String keys, String method) throws IOException {
        run(scenario(kind, keys == null ? "" : keys), "--method " + method).refused("would take about", "; lower ");
    }

    @Test
    void theLargestBandRunsABaseline() throws IOException {
        briefly("sharing", "'channels': 1024, 'users': 256, 'powersMw':" + list(32, "N"), "myopic")
                .worked();
    }

    @Test
    void ofASweep() throws IOException {
        Path band = scenario("sharing", "");
        String values = list(10_001, "-0.N1");
        run(band, "--method aloha --vary noiseDbm=" + values.substring(1, values.length() - 1))
                .refused("10001", "10000");
        run(band, "--method aloha --seeds 1000001").refused("seeds is 1000001");
        run(band, "--method aloha --slots 1000000001").refused("slots is 1000000001");
        run(band, "--method aloha --eval-slots 1000000001").refused("evalSlots is 1000000001");
    }

    @Test
    void ofAFile() throws IOException {
        briefly("sharing", "'channels':" + list(100_001, "{}"), "aloha").refused("channels has 100001 entries");
        Path file = scenario("sharing", "");
        try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength((256 << 20) + 1);
        }
        run(file, "--method aloha").refused("scenario.json in bytes is 268435457");
    }
}
