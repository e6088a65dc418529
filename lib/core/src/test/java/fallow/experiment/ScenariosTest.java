package fallow.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.input.BadInputException;
import fallow.input.Settings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenariosTest {
    private static final String FULL = """
            {"kind": "toy", "rate": 0.5,
             "arms": [{"chance": 0.25}, {"chance": 0.75}],
             "pulls": 2e2, "powersMw": [1, 10], "fading": "Slow-Rayleigh",
             "payoff": {"factor": 3, "type": "Scaled"},
             "limitDb": -3, "trace": "traces/a b.csv"}
            """;

    @TempDir
    Path folder;

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("toy.json"), bytes);
    }

    private Toy full() {
        return new Toy(
                0.5,
                Toy.USUAL.arms(),
                200,
                List.of(1.0, 10.0),
                Toy.Fading.SLOW_RAYLEIGH,
                new Toy.Scaled(3),
                Optional.of(-3.0),
                Optional.of(folder.resolve("traces/a b.csv")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsEveryComponentWithOrWithoutByteOrderMark(String encoding) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            byte[] bytes = (mark + FULL.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));
            assertThat(Scenarios.load(file(bytes))).isEqualTo(full());
        }
    }

    @Test
    void forgivesCommentsTrailingCommasAndPaddedNames() throws IOException {
        String typed = "// mine\n"
                + FULL.replace("10]", "10,]").replace("Scaled", "scaled ").replace("toy", " Toy");
        assertThat(Scenarios.load(file(typed.getBytes(UTF_8)))).isEqualTo(full());
    }

    @Test
    void fillsInDefaults() throws IOException {
        String least = FULL.substring(0, FULL.indexOf("],")) + "], \"limitDb\": null}";
        assertThat(Scenarios.load(file(least.getBytes(UTF_8)))).isEqualTo(Toy.USUAL);
    }

    @Test
    void savesWithRelativePathsAndLoadsBackEqual() {
        Path file = folder.resolve("new/toy.json");
        for (Toy toy : List.of(Toy.USUAL, full())) {
            toy.save(file);
            assertThat(Scenarios.load(file, Toy.class)).isEqualTo(toy);
        }
        assertThat(file).content().contains("\"../traces/a b.csv\"", "slow-rayleigh");
    }

    record Halved(double share) implements Toy.Payoff {
        @Override
        public double of(double gain) {
            return share * gain;
        }
    }

    @Test
    void refusesToSaveCodeAndKeepsTheOldFile() {
        Path file = folder.resolve("toy.json");
        Toy.USUAL.save(file);
        for (Toy.Payoff own : List.<Toy.Payoff>of(gain -> gain, new Halved(0.5))) {
            assertThatThrownBy(() -> Settings.with(Toy.USUAL, "payoff", own).save(file))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("toy.json is not saved", "payoff");
        }
        assertThat(Scenarios.load(file)).isEqualTo(Toy.USUAL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            "rate"      | "rte"               | line 1: unknown key "rte"; did you mean "rate"? Allowed: rate, arms,
            "chance"    | "Chance"            | line 2: arms[0]: unknown key "Chance"; did you mean "chance"?
            "pulls"     | "rate"              | line 3: the key "rate" is given twice
            "rate": 0.5,| ~~                  | "rate" is missing
            0.5         | 1.2                 | rate is 1.2; it must be from 0 to 1
            0.5         | NaN                 | rate is NaN; it must be from 0 to 1
            0.5         | 1e999               | rate is Infinity; it must be from 0 to 1
            0.5         | null                | rate is null; it must be a number
            0.5         | "0.5"               | rate is "0.5"; it must be a number, without quotes
            0.5         | true                | rate is true; it must be a number
            0.5         | [0.5]               | rate is [0.5]; it must be a number
            0.5         | 0,5                 | line 1: Unexpected character ('5'
            0.75        | 7.5                 | line 2: arms[1]: chance is 7.5; it must be from 0 to 1
            2e2         | 2.5                 | line 3: pulls is 2.5; it must be a whole number
            2e2         | 99999999999         | pulls is 99999999999; it must be a whole number
            [1, 10]     | []                  | line 3: powersMw has 0 entries; it must have from 1 to 8
            [1, 10]     | [1, null]           | powersMw[1] is null; it must be a value
            [1, 10]     | 10                  | powersMw is 10; it must be a list
            {"chance": 0.25} | 0.25           | arms[0] is 0.25; it must be an object
            Slow-Rayleigh | fast              | fading is "fast"; it must be one of none, slow-rayleigh
            "Slow-Rayleigh" | 1               | fading is 1; it must be one of none, slow-rayleigh
            Scaled      | scalde              | line 4: payoff: unknown type "scalde"; did you mean "scaled"?
            , "type": "Scaled" | ~~           | payoff: "type" is missing; it must be one of plain, scaled
            Scaled      | plain               | payoff: unknown key "factor". Allowed: none
            "factor": 3 | "factor": -3        | line 4: payoff: factor is -3; it must be above 0
            -3          | "low"               | line 5: limitDb is "low"; it must be a number
            "traces/a b.csv" | 3              | trace is 3; it must be text in quotes
            "toy"       | "tyo"               | unknown kind "tyo"; did you mean "toy"?
            "toy"       | null                | kind is null; it must be one of
            "kind": "toy", | ~~               | "kind" is missing, which means sharing, but these keys are those of toy
            "toy"       | "toy", "version": 2 | version is 2; it must be 1
            .csv"}      | .csv"               | the file ends in the middle of its JSON
            .csv"}      | .csv"} {}           | line 5: there is more after the end of the JSON
            """)
    void namesTheFileFieldValueAndWhatIsAllowed(String right, String wrong, String message) throws IOException {
        Path file = file(FULL.replace(right, wrong).getBytes(UTF_8));
        assertThatThrownBy(() -> Scenarios.load(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + ": ")
                .hasMessageContaining(message);
    }

    @Test
    void refusesWhatIsNoScenario() throws IOException {
        assertThatThrownBy(() -> Scenarios.load(folder.resolve("absent"))).hasMessageEndingWith("no such file");
        assertThatThrownBy(() -> Scenarios.load(folder)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> Scenarios.load(file(new byte[0]))).hasMessageEndingWith("the file is empty");
        Path deep = file("[".repeat(100_000).getBytes(UTF_8));
        assertThatThrownBy(() -> Scenarios.load(deep)).hasMessageContaining("exceeds the maximum allowed (32)");
    }

    /** For a longer run: {@code -Dfallow.fuzz=1000000}. */
    @Test
    void damagedFilesLoadOrGiveOneClearLine() throws IOException {
        String[] pieces = {
            "null",
            "NaN",
            "-Infinity",
            "1e400",
            "-1",
            "[]",
            "{}",
            "[[",
            "}",
            "]",
            "\"",
            ",",
            ":",
            "\\",
            "\\u0000",
            "\\n",
            "true",
            "\"type\"",
            "//",
            "'",
            "9".repeat(30),
            "\"\"",
            "0x1",
            "."
        };
        var random = new SplittableRandom(1);
        var messages = new TreeSet<String>();
        for (int trial = 0; trial < Integer.getInteger("fallow.fuzz", 1500); trial++) {
            String[] tokens = FULL.split("(?<=[:,\\[{])|(?=[:,\\]}])", -1);
            for (int edits = random.nextInt(1, 3); edits > 0; edits--) {
                String[] source = random.nextBoolean() ? pieces : tokens;
                tokens[random.nextInt(tokens.length)] = source[random.nextInt(source.length)];
            }
            byte[] bytes = String.join("", tokens).getBytes(UTF_8);
            if (trial % 5 == 0) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            }
            try {
                assertThat(Scenarios.load(file(bytes))).isInstanceOf(Toy.class);
            } catch (BadInputException refusal) {
                messages.add(refusal.getMessage().substring(folder.toString().length()));
            }
        }
        assertThat(messages).hasSizeGreaterThan(100);
        assertThat(messages.stream()
                        .filter(message -> message.length() > 400
                                || message.matches(
                                        "(?s).*(\\p{Cntrl}|jackson|java\\.|fallow\\.|Exception|Feature|Source).*"))
                        .limit(10))
                .isEmpty();
    }
}
