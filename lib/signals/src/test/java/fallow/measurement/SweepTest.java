package fallow.measurement;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.input.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
    static final String RTL_POWER = """
            2024-01-31, 23:59:55, 1000000, 1002000, 1000.00, 64, -30.25, -9.50, -9.50
            2024-01-31, 23:59:55, 1002000, 1004000, 1000.00, 64, -101.00, 2.75, 2.75
            2024-02-01, 00:00:05, 1000000, 1002000, 1000.00, 64, -31.25, -29.00, -29.00
            2024-02-01, 00:00:05, 1002000, 1004000, 1000.00, 64, -32.50, -28.75, -28.75
            """;
    private static final float[][] LEVELS = {{-30.25f, -9.5f, -101, 2.75f}, {-31.25f, -29, -32.5f, -28.75f}};

    @TempDir
    Path folder;

    private Spectrogram read(String text) throws IOException {
        return Spectrogram.read(Files.writeString(folder.resolve("scan.txt"), text));
    }

    private static float[][] levels(Spectrogram recording) {
        List<float[]> slots = new ArrayList<>();
        recording.source().read(levels -> slots.add(levels.clone()));
        return slots.toArray(float[][]::new);
    }

    private static String withoutRepeats(String text) {
        return text.replaceAll(", [^,]*\n", "\n");
    }

    static byte[] soapy(long claimedBytes) {
        var bytes = ByteBuffer.allocate(4 * 72).order(ByteOrder.LITTLE_ENDIAN);
        for (int hop = 0; hop < 4; hop++) {
            int first = 2 * (hop % 2);
            bytes.put("SDRFF\2".getBytes(StandardCharsets.US_ASCII));
            bytes.putDouble(5.0 * hop).putDouble(5.0 * hop);
            bytes.putDouble(1e6 + 1e3 * first).putDouble(1e6 + 1e3 * (first + 2));
            bytes.putDouble(1e3).putLong(64).putLong(claimedBytes).putShort((short) 0);
            bytes.putFloat(LEVELS[hop / 2][first]).putFloat(LEVELS[hop / 2][first + 1]);
        }
        return bytes.array();
    }

    static Stream<UnaryOperator<String>> savings() {
        return Stream.of(
                text -> text,
                String::strip,
                text -> withoutRepeats(text).strip(),
                text -> "\ufeff" + text.replace("\n", "\r\n"),
                text -> text.replace("\n", "\r"),
                text -> text.replace(", ", ",").replace(".00", "").replace("\n", ",,,,,,,,\n,,,,,,\n"),
                text -> text.replace(", ", ";").replace('.', ','),
                text -> text.replace(", ", "\t"),
                text -> text.replace(", ", " "),
                text -> text.replace(", ", "\",\"").replaceAll("(?m)^(.+)$", "\"$1\""),
                text -> text.replace("2024-01-31", "31/01/2024").replace("2024-02-01", "\"Feb 1, 2024\""),
                text -> text.replace("23:59:55", "11:59:55 PM").replace("00:00:05", "12:00:05 AM"),
                text -> text.replaceAll("(-\\d\\d), ", "$1T"),
                text -> text.replaceAll("(?m)^2024", "7,2024"),
                text -> ",0,1,2,3,4,5,6,7,8\n" + text.replaceAll("(?m)^2024", "7,2024"),
                text -> text.replace(", ", " ").replace('.', ','),
                text -> text.replace("1000000,", "1.00E+06,"),
                text -> text.replaceAll(" 1(\\d{3})000,", "\"1,$1,000\",").replace("1000.00", "\"1,000.00\""),
                text -> text.replace(", ", ";")
                        .replace('.', ',')
                        .replaceAll(";1(\\d{3})000", ";1.$1.000")
                        .replace("1000,00", "1.000"),
                text -> text.replace("\n", ", checked\n"),
                text -> "Roof scan\n\ndate, time, low, high, step, samples, dB\n" + text + "# the end\n",
                text -> text.replaceAll("(.*\n)(.*\n)", "$2$1"));
    }

    @ParameterizedTest
    @MethodSource("savings")
    void readsTheSameHoweverItWasSaved(UnaryOperator<String> saving) throws IOException {
        Spectrogram recording = read(saving.apply(RTL_POWER));
        assertThat(levels(recording)).isDeepEqualTo(LEVELS);
        assertThat(List.of(recording.lowHz(), recording.highHz(), recording.maxDb()))
                .containsExactly(1e6, 1.004e6, 2.75);
        assertThat(recording.slotSeconds()).hasValue(10);
    }

    @Test
    void readsSoapyPowersBinaryAndGzip() throws IOException {
        Path file = Files.write(folder.resolve("scan.csv"), soapy(8));
        assertThat(levels(Spectrogram.read(file))).isDeepEqualTo(LEVELS);
        assertThat(Spectrogram.read(file).slotSeconds()).hasValue(10);
        try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(RTL_POWER.getBytes(StandardCharsets.UTF_8));
        }
        assertThat(levels(Spectrogram.read(file))).isDeepEqualTo(LEVELS);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 8));
        assertThat(levels(Spectrogram.read(file))).isDeepEqualTo(LEVELS);
        assertThatThrownBy(() -> Spectrogram.read(Files.write(file, soapy(1L << 60))))
                .hasMessageContaining("record 1: its header claims 1152921504606846976 bytes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nan", "-nan", "-nan(ind)", "-inf", "inf", "-1.#J", "1.#QNAN0", "-1.#IO", "", "#NAME?"})
    void aMissingLevelIsNeverIdle(String mark) throws IOException {
        Spectrogram recording = read(RTL_POWER.replace("-30.25", mark).replace("-31.25", mark));
        assertThat(recording.missing()).isEqualTo(2);
        Occupancy occupancy = recording.occupancy(recording.plan(2), -20);
        assertThat(occupancy.state(0, 0)).isEqualTo(Occupancy.State.MISSING);
        assertThat(occupancy.state(1, 0)).isEqualTo(Occupancy.State.MISSING);
        assertThat(occupancy.state(1, 1)).isEqualTo(Occupancy.State.IDLE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCaptureCutAtAnyByteKeepsItsWholeSweepsAndSaysSo(boolean repeatsLastBin) throws IOException {
        String whole = repeatsLastBin ? RTL_POWER : withoutRepeats(RTL_POWER);
        int lastBinEnd = whole.indexOf("-28.75") + "-28.75".length();
        for (int length = whole.indexOf("2024-02") + 1; length <= whole.length(); length++) {
            Spectrogram cut = read(whole.substring(0, length));
            assertThat(levels(cut)).isDeepEqualTo(Arrays.copyOf(LEVELS, cut.slots()));
            assertThat(cut.notes().isEmpty()).isEqualTo(cut.slots() == 2);
            assertThat(cut.slots()).isLessThanOrEqualTo(length < lastBinEnd ? 1 : 2);
        }
        for (int length = 2 * 72 + 1; length < 4 * 72; length++) {
            Spectrogram cut = Spectrogram.read(Files.write(folder.resolve("cut"), Arrays.copyOf(soapy(8), length)));
            assertThat(cut.slots()).isOne();
            assertThat(cut.notes()).isNotEmpty();
        }
    }

    @Test
    void aHopAbsentFromTheFirstSweepIsMissingThere() throws IOException {
        Spectrogram recording = read(RTL_POWER.replaceFirst(".*-101.00.*\n", ""));
        assertThat(levels(recording)[0]).containsExactly(-30.25f, -9.5f, Float.NaN, Float.NaN);
        assertThat(levels(recording)[1]).containsExactly(LEVELS[1]);
        assertThat(recording.missing()).isEqualTo(2);
    }

    @Test
    void countsBinsByTheLineWhereTheStepIsTooCoarselyPrinted() throws IOException {
        // 2.4 MHz in 32,768 bins is 73.2422 Hz, and the printed 73.24 would make 32,769 of them.
        Spectrogram fine = read("d, t, 100000000, 102400000, 73.24, 1" + ", -20.00".repeat(32_769) + "\n");
        assertThat(fine.bins()).isEqualTo(32_768);
        Spectrogram padded = read("d, t, 100000000, 102400000, 73.24, 1" + ", -20.00".repeat(32_769) + ",,,\n");
        assertThat(padded.bins()).isEqualTo(32_768);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -101.00           | about 3       | line 2: column 7 is "about 3"; it must be a level in dB
            -101.00           | -10100        | line 2: level 1 is -10100
            -101.00, 2.75, 2.75 | -101.00     | line 2: it has 1 levels, but (hz_high - hz_low) / step is 2
            -101.00           | 1,2,3,4,5,6,7 | line 2: it has more levels than
            1002000, 1000.00  | 1002000, 0    | line 1: the step is 0
            1004000           | 1002000       | line 2: hz_high is 1002000; it must be above hz_low
            2024-02-01, 00:00:05 | Total,  | line 3: it has no date or time
            1004000           | 9e11          | line 2: the number of bins
            1000.00, 64, -31  | 2000.00, 64, -31 | line 3: the hop at 1000000 Hz had 2 bins
            """)
    void namesTheFileTheLineAndTheCause(String good, String bad, String message) {
        assertThatThrownBy(() -> read(RTL_POWER.replace(good, bad)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("scan.txt: " + message);
    }

    /** Two sweeps of one hop at -40 dB, with -10 dB in one of the levels. */
    private static String oneHop(String fields, int levels, int loud, boolean repeatsLast) {
        String line = "2024-01-31, 10:00:00, " + fields
                + IntStream.range(0, levels)
                        .mapToObj(bin -> bin == loud ? ", -10.00" : ", -40.0" + bin % 10)
                        .collect(joining());
        return (line + (repeatsLast ? line.substring(line.lastIndexOf(',')) : "") + "\n").repeat(2);
    }

    /** By the waterfall, and by a channel for each bin. */
    private static void assertLoudestAt(Spectrogram recording, double hz) {
        Waterfall picture = recording.waterfall();
        int column = IntStream.range(0, picture.columns())
                .filter(at -> picture.levelDb(0, at) > -20)
                .findFirst()
                .orElseThrow();
        assertThat(picture.centreHz(column)).isCloseTo(hz, within(2.0));
        ChannelPlan plan = recording.plan(recording.bins());
        assertThat(plan.channels().get(column).centreHz()).isCloseTo(hz, within(2.0));
        assertThat(recording.occupancy(plan, -20).dutyCycle(column)).isOne();
        assertThat(recording
                        .occupancy(ChannelPlan.centred(recording.binHz() / 4, hz), -20)
                        .dutyCycle(0))
                .isOne();
    }

    /** rtl_power tunes to the middle of its range, so bin N/2 of its FFT lies there however much is cropped. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 0.05, 0.125, 0.2, 0.3, 0.5, 0.6})
    void rtlPowersBinsLieAboutItsTuning(double crop) throws IOException {
        for (int size : new int[] {16, 64, 256}) {
            double stepHz = 2.56e6 / size;
            int halfHz = (int) (stepHz * (int) (size * (1 - crop)) / 2);
            int cropped = (int) (size * crop / 2);
            String fields =
                    String.format(Locale.ROOT, "%d, %d, %.2f, 100", 869_000_000 - halfHz, 869_000_000 + halfHz, stepHz);
            for (boolean repeatsLast : new boolean[] {true, false}) {
                assertLoudestAt(
                        read(oneHop(fields, size - 2 * cropped, size / 2 + 2 - cropped, repeatsLast)),
                        869e6 + 2 * stepHz);
            }
        }
    }

    @Test
    void soapyPowerStatesItsFirstBinsCentreAndALoneBinFillsItsRange() throws IOException {
        assertLoudestAt(read(oneHop("868000000.0, 870000000.0, 125000.0, 16384", 16, 8, false)), 869e6);
        assertLoudestAt(read(oneHop("24000000, 25000000, 1000000.00, 1", 1, 0, true)), 24.5e6);
    }

    /** It tunes 7.5 MHz above hz_low, and writes from bin 1 + 5N/8 of its FFT, in whole numbers. */
    @ParameterizedTest
    @ValueSource(ints = {4, 20, 204})
    void hackrfSweepsBinsLieAboutItsTuningAsTextAndBinary(int size) throws IOException {
        double stepHz = 20e6 / size;
        int loud = size / 8;
        int fftBin = 1 + size * 5 / 8 + loud;
        double hz = 2407.5e6 + (fftBin - size) * stepHz;
        assertLoudestAt(
                read(oneHop(
                        String.format(Locale.ROOT, "2400000000, 2405000000, %.2f, %d", stepHz, size),
                        size / 4,
                        loud,
                        false)),
                hz);

        var bytes = ByteBuffer.allocate(2 * (20 + size) + 9).order(ByteOrder.LITTLE_ENDIAN);
        for (int sweep = 0; sweep < 2; sweep++) {
            bytes.putInt(16 + size).putLong(2_400_000_000L).putLong(2_405_000_000L);
            IntStream.range(0, size / 4).forEach(bin -> bytes.putFloat(bin == loud ? -10 : -40));
        }
        Spectrogram binary = Spectrogram.read(Files.write(folder.resolve("scan.bin"), bytes.array()));
        assertLoudestAt(binary, hz);
        assertThat(binary.notes()).containsExactly("Record 3, the last, is cut short and was left out.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 1 1 2", "1 2 0 1"})
    void rangesThatOverlapAreOneSweep(String order) throws IOException {
        String sweep = Stream.of(order.split(" "))
                .map(Integer::parseInt)
                .map(hop -> "d, t, %d, %d, 1000, 1, -9, -8\n".formatted(2000 * hop + 2000, 2000 * hop + 4000))
                .collect(joining());
        Spectrogram recording = read(sweep.repeat(7));
        assertThat(List.of(recording.slots(), recording.bins(), (int) recording.missing()))
                .containsExactly(7, 6, 0);
    }

    @ParameterizedTest
    @CsvSource({"%.5g, -20", "%.5g, 25", "%.5g, 60", "%.8g, -100"})
    void linearPowersBecomeDb(String format, double floorDb) throws IOException {
        double[] levelsDb =
                new SplittableRandom(1).doubles(40, floorDb, floorDb + 12).toArray();
        String powers = Arrays.stream(levelsDb)
                .mapToObj(db -> String.format(Locale.ROOT, format, Math.pow(10, db / 10)))
                .collect(joining(", "));
        float[] found = levels(read("d, t, 1000, 42000, 1000, 1, " + powers + ", 0\n"))[0];
        for (int bin = 0; bin < levelsDb.length; bin++) {
            assertThat((double) found[bin]).isCloseTo(levelsDb[bin], within(0.001));
        }
        assertThat(found[40]).isNaN();
        assertThat(read("d, t, 1000, 4000, 1000, 1, 1.11, 0.25, 23.50\n").maxDb())
                .isEqualTo(23.5);
    }

    @Test
    void anOddCountOfBinsMayEndInTwoEqualLevels() throws IOException {
        String line = "d, t, 14070000, 14079999, 3, 100" + ", -30.00".repeat(3332);
        assertThat(read(line + ", -30.00\n" + line + ", -31.00\n").bins()).isEqualTo(3333);
    }

    @Test
    void readsRtlPowerFftwCutAnywhere() throws IOException {
        var text = new StringBuilder();
        for (int hop = 0; hop < 4; hop++) {
            text.append("# rtl-power-fftw output\n# Acquisition start: 2024-01-31 10:00:0" + 2 * hop + " UTC\n#\n")
                    .append("# frequency [Hz] power spectral density [dB/Hz]\n");
            for (int bin = 2 * (hop % 2); bin < 2 * (hop % 2) + 2; bin++) {
                text.append("1.00" + bin + "e+06 " + LEVELS[hop / 2][bin] + "\n");
            }
            text.append(hop % 2 == 0 ? "\n" : "\n\n");
        }
        Spectrogram whole = read(text.toString());
        assertThat(levels(whole)).isDeepEqualTo(LEVELS);
        assertThat(List.of(whole.lowHz(), whole.highHz(), whole.slotSeconds().orElseThrow()))
                .containsExactly(1e6, 1.004e6, 4.0);
        for (int length = text.indexOf("10:00:04"); length < text.length(); length++) {
            Spectrogram cut = read(text.substring(0, length));
            assertThat(levels(cut)).isDeepEqualTo(Arrays.copyOf(LEVELS, cut.slots()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void readsUtf16ByItsMark(String charset) throws IOException {
        Path file = Files.write(folder.resolve("wide.csv"), ("\ufeff" + RTL_POWER).getBytes(charset));
        assertThat(levels(Spectrogram.read(file))).isDeepEqualTo(LEVELS);
        Files.write(file, "\ufeffä,b\r\n1,0\r\n0,1\r\n".getBytes(charset));
        assertThat(Occupancy.read(file, Occupancy.One.IDLE).channelNames()).containsExactly("ä", "b");
    }

    @Test
    void parsesEveryLevelAsTheJdkDoes() throws IOException {
        var random = new SplittableRandom(1);
        var expected = new float[20_000];
        var line = new StringBuilder("d, t, 0, 20000000, 1000, 1");
        for (int bin = 0; bin < expected.length; bin++) {
            String format = List.of("%.2f", "%.2f", "%.0f", "%.1f", "%.6f", "%.17f", "%+.3e")
                    .get(random.nextInt(7));
            String cell = String.format(Locale.ROOT, format, random.nextDouble(-130, 20));
            line.append(random.nextBoolean() ? ", " : ",").append(cell);
            expected[bin] = Float.parseFloat(cell) + 0f;
        }
        assertThat(levels(read(line + "\n"))[0]).containsExactly(expected, within(0f));
    }

    @Test
    void thePublicSweepsHaveTheirKnownFigures() {
        for (var entry : SharedData.expected("sweeps").properties()) {
            Spectrogram recording = Spectrogram.read(SharedData.file("sweeps/" + entry.getKey()));
            assertThat(new double[] {
                        recording.slots(),
                        recording.bins(),
                        recording.lowHz(),
                        recording.highHz(),
                        (double) recording.missing(),
                        recording.maxDb()
                    })
                    .as(entry.getKey())
                    .containsExactly(Stream.of(
                                    "sweeps", "distinct_bins", "lowest_hz", "highest_hz", "non_finite", "max_db")
                            .mapToDouble(key -> entry.getValue().get(key).asDouble())
                            .toArray());
            assertThat(recording.notes()).isEmpty();
        }
    }
}
