package fallow.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileAccessTest {
    @Test
    void aFullDiskLeavesTheOldFileAndNoDraft(@TempDir Path folder) {
        Path file = folder.resolve("kept");
        FileAccess.writeAtomically(file, out -> {
            out.write('a');
            out.close();
        });
        assertThatThrownBy(() -> FileAccess.writeAtomically(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessage(file + ": No space left on device");
        assertThat(file).hasContent("a");
        assertThat(folder.toFile().list()).containsExactly("kept");
    }
}
