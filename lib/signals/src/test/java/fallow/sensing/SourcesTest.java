package fallow.sensing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.measurement.IqRecording;
import fallow.measurement.Occupancy;
import fallow.measurement.Spectrogram;
import fallow.sharing.Band;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However an occupancy was made, saving it cannot replace what it was made from. */
class SourcesTest {
    @TempDir
    Path folder;

    private void assertKept(Path source, Consumer<Path> save) throws IOException {
        byte[] before = Files.readAllBytes(source);
        Path link = Files.createSymbolicLink(folder.resolve("link"), source);
        for (Path name : new Path[] {source, link}) {
            assertThatThrownBy(() -> save.accept(name)).hasMessageContaining("was read from it");
        }
        assertThat(source).hasBinaryContent(before);
        save.accept(folder.resolve("other.csv"));
        Files.delete(folder.resolve("other.csv"));
        Files.delete(link);
    }

    @Test
    void aTraceIsKept() throws IOException {
        Path file = Files.writeString(folder.resolve("trace.csv"), "a,b\n" + "0,1\n1,\n1,0\n".repeat(4));
        Occupancy part =
                Occupancy.read(file, Occupancy.One.IDLE).slice(0, 9).select(1).missingAsBusy();
        assertKept(file, name -> part.save(name, Occupancy.One.IDLE));
        assertKept(file, Band.replay(file, Occupancy.One.IDLE, 0.5)::save);
    }

    @Test
    void bothFilesOfARecordingAreKept() throws IOException {
        byte[] noise = new byte[1 << 16];
        new Random(1).nextBytes(noise);
        Path data = Files.write(folder.resolve("a.sigmf-data"), noise);
        Path meta = Files.writeString(
                folder.resolve("a.sigmf-meta"),
                "{\"global\": {\"core:datatype\": \"cu8\", \"core:sample_rate\": 1e6}}");
        Spectrogram levels = Spectrogram.read(meta);
        Scan scan =
                Scan.of(IqRecording.open(data), Detectors.energy(), Detection.of(1000, 0), NoiseReference.white(-3));
        for (Occupancy occupancy : new Occupancy[] {levels.occupancy(levels.plan(2), -30), scan.occupancy()}) {
            assertKept(data, name -> occupancy.save(name, Occupancy.One.IDLE));
            assertKept(meta, name -> occupancy.save(name, Occupancy.One.IDLE));
        }
    }
}
