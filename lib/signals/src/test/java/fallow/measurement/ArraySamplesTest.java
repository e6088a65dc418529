package fallow.measurement;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** NumPy, SciPy and hdf5storage wrote these files; the folder's make.py says how. */
class ArraySamplesTest {
    private static final Path FILES =
            Path.of(System.getProperty("fallow.home"), "lib/signals/src/test/resources/datasets");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "signal.npy,,",
        "signal-rows.npy,,",
        "signal-columns.npy,,",
        "signal-in-turn.npy, cs8,",
        "signal.mat,, 48000",
        "signal-7.3.mat,, 48000"
    })
    void everyLayoutGivesTheSameSamplesUnderAnyName(String name, String datatype, Double rateHz) throws IOException {
        Path file = Files.copy(FILES.resolve(name), folder.resolve("misnamed.cu8"));
        IqRecording recording = IqRecording.open(file, Optional.ofNullable(datatype));
        assertThat(recording.samples()).isEqualTo(20);
        assertThat(recording.sampleRateHz().orElse(0)).isEqualTo(rateHz == null ? 0 : rateHz);
        for (int n = 0; n < 20; n++) {
            assertThat(recording.read(0, n, 1)).containsExactly(n / 128f, -(n + 1) / 128f);
        }
        assertThatThrownBy(() -> IqRecording.open(file, "cu16")).hasMessageContaining("cannot be read as cu16");
        Path cut =
                Files.write(folder.resolve("cut"), Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 9));
        assertThatThrownBy(() -> IqRecording.open(cut)).hasMessageContaining("cut short");
    }

    @Test
    void aLabelledSetIsNoRecording() {
        assertThatThrownBy(() -> IqRecording.open(FILES.resolve("rows.npz")))
                .hasMessageContainingAll("X (6 × 2 × 8) is not one signal", "dataset");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"fLaC", "OggS", "PK\3\4", "\u00fd7zXZ", "(\u00b5/\u00fd", "BLUEEEEI", "TDSm", "RIFX....WAVE"})
    void aFileWithAHeaderIsNeverRawSamples(String header) throws IOException {
        Path file = Files.writeString(folder.resolve("capture.cf32"), header + "\0".repeat(800), ISO_8859_1);
        assertThatThrownBy(() -> IqRecording.open(file)).hasMessageContaining("its header shows");
        assertThatThrownBy(() -> IqRecording.open(file, "cu8")).hasMessageContaining("its header shows");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5,-0.25\n", "0.5 -0.25\r\n", " (0.5+0.25j)\n"})
    void norIsText(String line) throws IOException {
        Path file = Files.writeString(folder.resolve("capture.txt"), line.repeat(200));
        assertThatThrownBy(() -> IqRecording.open(file, "cf32")).hasMessageContaining("not samples");
    }
}
