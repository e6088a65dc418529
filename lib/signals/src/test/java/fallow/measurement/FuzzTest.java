package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.input.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file is either read or refused by name. {@code -Dfallow.fuzz=100000} tries more of them. */
class FuzzTest {
    private static final int TRIALS = Integer.getInteger("fallow.fuzz", 300);
    private static final List<String> TOKENS = List.of(
            ",",
            ";",
            "\t",
            " ",
            "\"",
            "\n",
            "\r",
            "-",
            ".",
            "#",
            "0",
            "1",
            "nan",
            "1e308",
            "1e-320",
            "e9",
            "999999999",
            "99999999999999999999",
            "null",
            "[]",
            "{}",
            "true",
            "\0",
            "\u001b",
            "ÿÿÿÿ",
            "ÿÿÿ\u007f",
            "\0\0\0\0");
    private static final Map<String, String> FILES = Map.of(
            "trace.csv",
            "Survey\nindex,a,b,c\n1,1,0,1\n2,0,,1\n3,1,1,0\n4,0,0,0\n",
            "sweeps.csv",
            SweepTest.RTL_POWER,
            "wide.csv",
            "Start: 863 MHz\nscan,time,863,864,865\n" + "0,10:00:00,-99.5,-70,-98\n1,10:00:01,-99,-97,\n".repeat(3),
            "long.csv",
            "x-Unit;kHz\nfreq;level (mW)\n" + "1000;1e-9\n2000;2e-9\n3500;0,5\n".repeat(3),
            "soapy.bin",
            latin(SweepTest.soapy(8)),
            "hackrf.bin",
            latin(HexFormat.of().parseHex("1800000000180d8f000000004063598f00000000c5e68bc241f38bc2".repeat(6))),
            "fftw.txt",
            "# Acquisition start: 10:00:00\n# frequency [Hz] power spectral density\n1000 -9\n2000 -8\n3000 -9\n\n"
                    .repeat(6),
            "audio.wav",
            latin(HexFormat.of()
                            .parseHex("524946462404000057415645666d7420100000000100020080bb000000ee0200"
                                    + "040010006461746100040000"))
                    + "noise".repeat(205),
            "r.sigmf-meta",
            """
            {"global": {"core:datatype": "ci8", "core:sample_rate": 1000, "core:num_channels": 2, "core:offset": 0,
                        "core:trailing_bytes": 4, "core:dataset": "r.sigmf-data"},
             "captures": [{"core:sample_start": 0, "core:frequency": 915000000, "core:header_bytes": 4},
                          {"core:sample_start": 100, "core:header_bytes": 8}],
             "annotations": [{"core:sample_start": 10, "core:sample_count": 20, "core:freq_lower_edge": 1}]}""");

    @TempDir
    Path folder;

    private static String latin(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    private static String damage(String file, SplittableRandom random) {
        var text = new StringBuilder(file);
        for (int edits = random.nextInt(1, 5); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(random.nextBoolean() ? text.length() : Math.min(64, text.length()));
            int end = Math.min(text.length(), at + random.nextInt(1, 40));
            String token = TOKENS.get(random.nextInt(TOKENS.size()));
            switch (random.nextInt(7)) {
                case 0 -> text.setCharAt(at, (char) random.nextInt(256));
                case 1 -> text.setCharAt(at, (char) random.nextInt('0', '9' + 1));
                case 2 -> text.insert(at, token);
                case 3 -> text.replace(at, at + token.length(), token);
                case 4 -> text.delete(at, end);
                case 5 -> text.insert(at, text.substring(at, end).repeat(random.nextInt(1, 20)));
                default -> text.setLength(random.nextInt(at, text.length()));
            }
        }
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "trace.csv",
                "sweeps.csv",
                "wide.csv",
                "long.csv",
                "soapy.bin",
                "hackrf.bin",
                "fftw.txt",
                "audio.wav",
                "r.sigmf-meta"
            })
    void givesOnlyClearErrors(String name) throws IOException {
        Files.writeString(folder.resolve("r.sigmf-data"), "samples".repeat(200));
        var random = new SplittableRandom(1);
        int read = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            String damaged = damage(FILES.get(name), random);
            Path file = Files.writeString(folder.resolve(name), damaged, StandardCharsets.ISO_8859_1);
            try {
                Inspection inspection = Inspection.of(file);
                assertThat(inspection.json()).doesNotContain("\u001b");
                assertThat(inspection.toString()).doesNotContain("\u001b");
                read++;
                Spectrogram levels = Spectrogram.read(file);
                levels.occupancy(levels.plan(2), 0);
                MarkovFit.of(levels.occupancy(levels.plan(2))).check();
            } catch (BadInputException refusal) {
                assertThat(refusal.getMessage())
                        .as(damaged)
                        .matches("(?:" + folder + "|the channel at|every level|too few slots).*")
                        .doesNotContain("Exception", "\u001b")
                        .hasSizeLessThan(500);
            } catch (RuntimeException crash) {
                throw new AssertionError("trial " + trial + ": " + damaged, crash);
            }
        }
        assertThat(read).isBetween(1, TRIALS - 1);
    }
}
