package fallow.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import fallow.input.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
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
