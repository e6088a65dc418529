package fallow.measurement;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import fallow.input.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalDouble;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IqRecordingTest {
    @TempDir
    Path folder;

    private Path write(String name, String hex) throws IOException {
        return Files.write(folder.resolve(name), HexFormat.of().parseHex(hex.replace(" ", "")));
    }

    private Path sigmf(String global, String rest, String hex) throws IOException {
        write("r.sigmf-data", hex);
        String json = "{'global': {'core:version': '1.2.0', " + global + "}" + rest + "}";
        return Files.writeString(folder.resolve("r.sigmf-meta"), json.replace('\'', '"'));
    }

    /** Each row holds 0.5 and then −0.25. */
    @ParameterizedTest
    @CsvSource({
        "f32_le, 0000003f 000080be", "f32_be, 3f000000 be800000",
        "f64_le, 000000000000e03f 000000000000d0bf", "f64_be, 3fe0000000000000 bfd0000000000000",
        "i32_le, 00000040 000000e0", "i32_be, 40000000 e0000000",
        "u32_le, 000000c0 00000060", "u32_be, c0000000 60000000",
        "i16_le, 0040 00e0", "i16_be, 4000 e000",
        "u16_le, 00c0 0060", "u16_be, c000 6000",
        "i8, 40 e0", "u8, c0 60"
    })
    void readsEverySigmfDatatype(String type, String hex) throws IOException {
        IqRecording real = IqRecording.open(sigmf("'core:datatype': 'r" + type + "'", "", hex));
        assertThat(real.read(0, 0, 2)).containsExactly(0.5f, 0, -0.25f, 0);
        assertThat(real.power().mean()).isEqualTo((0.25 + 0.0625) / 2);
        assertThat(real.sampleRateHz()).isEmpty();

        IqRecording complex = IqRecording.open(sigmf("'core:datatype': 'c" + type + "'", "", hex));
        float middle = type.equals("u8") ? 0.5f / 128 : 0;
        assertThat(complex.read(0, 0, 1)).containsExactly(0.5f + middle, -0.25f + middle);
        assertThat(complex.datatype()).isEqualTo("c" + type);
    }

    @Test
    void readsChannelsCapturesAndAnnotationsPastHeaders() throws IOException {
        sigmf(
                "'core:datatype': 'ci8', 'core:num_channels': 2, 'core:trailing_bytes': 3, 'core:offset': 100",
                """
                , 'captures': [{'core:sample_start': 100, 'core:header_bytes': 1, 'core:frequency': 9e8},
                               {'core:sample_start': 102, 'core:header_bytes': 2, 'core:frequency': 8e8}],
                'annotations': [{'core:sample_start': 101, 'core:label': 'burst'}]""",
                "ff 00001020 00003040 ffff 00005060 ffffff");
        IqRecording recording = IqRecording.open(folder.resolve("r.sigmf-data"));
        assertThat(recording.samples()).isEqualTo(3);
        assertThat(recording.read(1, 1, 2)).containsExactly(0.375f, 0.5f, 0.625f, 0.75f);
        assertThat(recording.capture(1).read(1, 0, 1)).containsExactly(0.625f, 0.75f);
        assertThat(recording.capture(1).centreHz()).hasValue(8e8);
        assertThat(recording.annotations())
                .singleElement()
                .extracting("firstSample", "samples", "label")
                .containsExactly(1L, 1L, "burst");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'core:sha512': 'abc'           | core:sha512 is not the checksum of r.sigmf-data
            'core:num_channels': 1e9       | core:num_channels is 1000000000; it must be from 1 to 1000
            'core:trailing_bytes': 1e18    | core:trailing_bytes is 1.0E18
            'core:sample_rate': -1         | the sample rate is -1
            'core:sample_rate': 'fast'     | core:sample_rate is "fast"; it must be a number
            'core:dataset': '../r.bin'     | it must be the name of a file in the same folder
            'core:metadata_only': true     | published without its samples
            'core:extensions': [{'name': 'packed', 'optional': false}] | requires the extension "packed"
            'core:dataset': 'gone.bin'     | its samples, gone.bin, are not beside it
            """)
    void refusesWrongMetadata(String global, String message) {
        assertThatThrownBy(() -> IqRecording.open(sigmf("'core:datatype': 'ci8', " + global, "", "0102")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("r.sigmf-meta: ")
                .hasMessageContaining(message);
    }

    @Test
    void aRawFileGoesByItsExtensionOrTheGivenDatatype() throws IOException {
        assertThat(IqRecording.open(write("a.CS16", "0040 00e0 00")).read(0, 0, 1))
                .containsExactly(0.5f, -0.25f);
        assertThat(IqRecording.open(folder.resolve("a.CS16")).notes()).hasSize(1);
        assertThat(IqRecording.open(write("a.bin", "00ff"), "cu8").read(0, 0, 1))
                .containsExactly(-127.5f / 128, 127.5f / 128);
        assertThatThrownBy(() -> IqRecording.open(folder.resolve("a.bin"))).hasMessageContaining("--datatype");
        assertThatThrownBy(() -> IqRecording.open(write("a.cu8.gz", "1f8b0800"), "cu8"))
                .hasMessageContaining("gunzip");
    }

    @Test
    void samplesThatAreNotFiniteAreCountedApart() throws IOException {
        assertThat(IqRecording.open(write("a.cf32", "0000c07f 00000000 0000003f 00000000"))
                        .power())
                .isEqualTo(new IqRecording.Power(0.25, 1));
    }

    @ParameterizedTest
    @CsvSource({"16, 0040 00e0", "24, 000040 0000e0", "32, 00000040 000000e0"})
    void readsStereoWavAsTheJdkWritesItAsIq(int bits, String hex) throws IOException {
        byte[] frames = HexFormat.of().parseHex(hex.replace(" ", "").repeat(3));
        var format = new AudioFormat(250_000, bits, 2, true, false);
        Path file = folder.resolve("named-wrongly.csv");
        AudioSystem.write(
                new AudioInputStream(new ByteArrayInputStream(frames), format, 3),
                AudioFileFormat.Type.WAVE,
                file.toFile());
        assertThat(IqRecording.open(file).read(0, 2, 1)).containsExactly(0.5f, -0.25f);
        assertThat(IqRecording.open(file).sampleRateHz()).hasValue(250_000);
        assertThat(IqRecording.open(file, "ri" + bits).read(1, 0, 1)).containsExactly(-0.25f, 0);

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));
        assertThat(IqRecording.open(file).samples()).isEqualTo(2);
        assertThat(IqRecording.open(file).notes()).anyMatch(note -> note.startsWith("The header claims"));
    }

    @Test
    void readsRf64AndRefusesAnAbsurdSize() throws IOException {
        String rf64 = "52463634 ffffffff 57415645 64733634 10000000 0000000000000000 %s"
                + "666d7420 10000000 0300 0100 80bb0000 00ee0200 0400 2000 64617461 ffffffff 0000003f 000080be";
        assertThat(IqRecording.open(write("a.wav", rf64.formatted("0400000000000000")))
                        .power()
                        .mean())
                .isEqualTo(0.25);
        assertThatThrownBy(() -> IqRecording.open(write("a.wav", rf64.formatted("0000000000000040"))))
                .hasMessageContaining("its header claims 4611686018427387904 bytes");
    }

    /** PCM at 48 kHz, with chunks before the samples, of which the header claims so many bytes. */
    private Path wav(String name, int channels, int bits, int blockBytes, String chunks, int claimed, String samples)
            throws IOException {
        var fields = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
        fields.putShort((short) 1)
                .putShort((short) channels)
                .putInt(48_000)
                .putInt(0)
                .putShort((short) blockBytes)
                .putShort((short) bits);
        String format = chunk("fmt ", fields.array());
        return write(name, "52494646 00000000 57415645" + format + chunks + "64617461" + hex(claimed) + samples);
    }

    private static String chunk(String name, byte[] content) {
        return HexFormat.of().formatHex(name.getBytes(US_ASCII))
                + hex(content.length)
                + HexFormat.of().formatHex(content);
    }

    private static String hex(int littleEndian) {
        return HexFormat.of().toHexDigits(Integer.reverseBytes(littleEndian));
    }

    @Test
    void readsWavAsSdrProgramsWriteIt() throws IOException {
        assertThat(IqRecording.open(wav("8.wav", 2, 8, 2, "", 4, "8080 c060")).read(0, 0, 2))
                .containsExactly(0, 0, 0.5f, -0.25f);
        assertThat(IqRecording.open(wav("24.wav", 2, 24, 8, "", 8, "00000040 000000e0"))
                        .read(0, 0, 1))
                .containsExactly(0.5f, -0.25f);
        IqRecording dual = IqRecording.open(wav("dual.wav", 4, 16, 8, "", 8, "0010 0020 0040 00e0"));
        assertThat(dual.channels()).isEqualTo(2);
        assertThat(dual.read(1, 0, 1)).containsExactly(0.5f, -0.25f);
        assertThat(dual.quantisationStep()).isEqualTo(0x1p-15);
    }

    @Test
    void whatFollowsTheClaimedSamplesIsMoreOfThemUnlessItIsAChunk() throws IOException {
        String frame = "0040 00e0";
        assertThat(IqRecording.open(wav("killed.wav", 2, 16, 4, "", 4, frame.repeat(9)))
                        .samples())
                .isEqualTo(9);
        assertThat(IqRecording.open(wav("listed.wav", 2, 16, 4, "", 4, frame + chunk("LIST", new byte[24])))
                        .samples())
                .isOne();
    }

    @Test
    void aWavsCentreIsInItsAuxiChunkOrItsName() throws IOException {
        byte[] binary = ByteBuffer.allocate(68)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(32, (int) 2_400_000_000L)
                .array();
        byte[] xml = "<?xml version=\"1.0\"?><Definition RadioCenterFreq=\"7100000\"/>".getBytes(UTF_16LE);
        assertThat(centreOf("a.wav", chunk("auxi", binary))).hasValue(2.4e9);
        assertThat(centreOf("b.wav", chunk("auxi", xml))).hasValue(7.1e6);
        assertThat(centreOf("SDRSharp_20260101_120000Z_433920000Hz_IQ.wav", "")).hasValue(433.92e6);
        assertThat(centreOf("baseband_868000000Hz_12-00-00_01-01-2026.wav", "")).hasValue(868e6);
        assertThat(centreOf("HDSDR_20260101_120000Z_7100kHz_RF.wav", "")).hasValue(7.1e6);
        assertThat(centreOf("HDSDR_20260101_120000Z_7100kHz_AF.wav", "")).isEmpty();
        assertThat(centreOf("tone_1000Hz.wav", "")).isEmpty();
    }

    private OptionalDouble centreOf(String name, String chunks) throws IOException {
        return IqRecording.open(wav(name, 2, 16, 4, chunks, 4, "00000000")).centreHz();
    }

    @ParameterizedTest
    @CsvSource({
        "gqrx_20260101_120000_868000000_2000000_fc.raw, cf32_le, 868e6, 2e6",
        "g001_433.92M_250k.cu8, cu8, 433.92e6, 250e3",
        "g002_868M_1024k.complex16u, cu8, 868e6, 1024e3",
        "HackRF-20260101_120000-433_92MHz-2MSps-2MHz.complex16s, ci8, 433.92e6, 2e6",
        "roof_2.4GHz_20Msps.complex32s, ci16_le, 2.4e9, 20e6",
        "lte_20MHz.complex, cf32_le, -1, -1",
        "tone_100Hz_8sps.cf32, cf32_le, -1, -1"
    })
    void aRawFilesNameMayGiveItsTypeCentreAndRate(String name, String datatype, double centreHz, double rateHz)
            throws IOException {
        IqRecording recording = IqRecording.open(write(name, "00".repeat(8)));
        assertThat(List.of(
                        recording.datatype(),
                        recording.centreHz().orElse(-1),
                        recording.sampleRateHz().orElse(-1)))
                .isEqualTo(List.of(datatype, centreHz, rateHz));
    }

    @Test
    void anArchiveIsReadInPlace() throws IOException {
        Path meta = sigmf(
                "'core:datatype': 'ci8', 'core:sha512': '" + DigestUtils.sha512Hex(new byte[] {0x40, -0x20}) + "'",
                "",
                "40e0");
        Path archive = folder.resolve("a.sigmf");
        try (var tar = new TarArchiveOutputStream(Files.newOutputStream(archive))) {
            for (Path file : List.of(meta, folder.resolve("r.sigmf-data"))) {
                tar.putArchiveEntry(new TarArchiveEntry(file, "r/" + file.getFileName()));
                Files.copy(file, tar);
                tar.closeArchiveEntry();
            }
        }
        IqRecording recording = IqRecording.open(archive);
        assertThat(recording.read(0, 0, 1)).containsExactly(0.5f, -0.25f);
        assertThat(recording.notes()).containsExactly("The SHA-512 checksum matches.");
        Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 1100));
        assertThatThrownBy(() -> IqRecording.open(archive)).isInstanceOf(BadInputException.class);
    }

    /** 1,000 samples at 100 a second, in slots of 100. The second capture starts at sample 450. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'core:global_index': 50                  | 'core:global_index': 500                 | false
            'core:comment': ''                       | 'core:global_index': 451                 | true
            'core:datetime': '2026-01-01T12:00:00Z'  | 'core:datetime': '2026-01-01T12:00:05Z'  | false
            'core:datetime': '2026-01-01T12:00:00Z'  | 'core:datetime': '2026-01-01T12:00:04.5Z' | false
            'core:datetime': '2026-01-01T12:00:00Z'  | 'core:datetime': '2026-01-01T12:00:04.6Z' | true
            'core:datetime': '2026-01-01T12:00:00Z'  | 'core:datetime': '2026-01-01T12:01:00Z'  | true
            """)
    void slotsOnEitherSideOfAGapAreNotConsecutive(String first, String second, boolean gap) throws IOException {
        String captures =
                ", 'captures': [{'core:sample_start': 0, %s}, {'core:sample_start': 450, %s}]".formatted(first, second);
        IqRecording samples = IqRecording.open(
                sigmf("'core:datatype': 'ci8', 'core:sample_rate': 100", captures, "0102".repeat(1000)));
        Spectrogram levels = Spectrogram.of(samples, 0, 16, 100);
        Occupancy occupancy = levels.occupancy(levels.plan(1), 0);
        assertThat(occupancy.slots()).isEqualTo(10);
        assertThat(occupancy.missingCells()).isEqualTo(gap ? 1 : 0);
        assertThat(occupancy.missing(4, 0)).isEqualTo(gap);
    }

    @Test
    void eachCaptureHasItsOwnFrequencyOrNoneAndOnePastTheEndIsIgnored() throws IOException {
        IqRecording recording =
                IqRecording.open(sigmf("'core:datatype': 'ci8', 'core:sample_rate': 1e6", """
                , 'captures': [{'core:sample_start': 0, 'core:frequency': 9e8}, {'core:sample_start': 300}, {'core:sample_start': 9000}],
                'annotations': [{'core:sample_start': 290, 'core:sample_count': 30}]""", "0102".repeat(600)));
        assertThat(recording.captures()).hasSize(2);
        assertThat(recording.capture(1).centreHz()).isEmpty();
        assertThat(recording.capture(1).annotations())
                .singleElement()
                .extracting("firstSample", "samples")
                .containsExactly(0L, 20L);
        assertThatThrownBy(() -> Spectrogram.of(recording)).hasMessageContaining("--capture");
    }

    @Test
    void thePublicRecordingsHaveTheirKnownFigures() {
        for (var entry : SharedData.expected("iq").properties()) {
            IqRecording recording = IqRecording.open(SharedData.file("iq/" + entry.getKey()));
            var expected = entry.getValue();
            assertThat(recording.datatype()).isEqualTo(expected.get("datatype").asText());
            assertThat(recording.samples()).isEqualTo(expected.get("samples").asLong());
            assertThat(recording.channels()).isEqualTo(expected.get("channels").asInt());
            assertThat(recording.annotations())
                    .hasSize(expected.path("annotations").asInt());
            assertThat(recording.power().mean())
                    .isCloseTo(expected.get("mean_power").asDouble(), withinPercentage(1e-7));
            if (recording.format() != Format.RAW) {
                assertThat(recording.sampleRateHz())
                        .hasValue(expected.get("sample_rate").asDouble());
            }
        }
    }
}
