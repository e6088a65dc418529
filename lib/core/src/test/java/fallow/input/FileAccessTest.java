package fallow.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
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

    private static void write(Path file, char letter) {
        FileAccess.writeAtomically(file, new byte[] {(byte) letter});
    }

    @Test
    void keepsPermissionsAndRefusesAReadOnlyFile(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("private"));
        for (String rights : new String[] {"rw-------", "rwxrw-rw-"}) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(rights));
            write(file, 'a');
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo(rights);
        }
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
        assertThatThrownBy(() -> write(file, 'b')).hasMessage(file + ": it is read-only");
        assertThat(file).hasContent("a");
    }

    @Test
    void writesThroughLinks(@TempDir Path folder) throws IOException {
        Path real = folder.resolve("real");
        Path soft = Files.createSymbolicLink(folder.resolve("soft"), Path.of("real"));
        write(soft, 'a');
        write(soft, 'b');
        assertThat(real).hasContent("b");
        write(Files.createLink(folder.resolve("hard"), real), 'c');
        assertThat(soft).isSymbolicLink().hasContent("c");
        write(Files.createSymbolicLink(folder.resolve("here"), Path.of(".")).resolve("real"), 'd');
        assertThat(real).hasContent("d");
        Path circle = Files.createSymbolicLink(folder.resolve("circle"), Path.of("circle"));
        assertThatThrownBy(() -> write(circle, 'e')).hasMessageContaining("circle");
    }
}
