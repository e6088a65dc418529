package fallow.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileAccessTest {
    @Test
    void aLeadingTildeIsTheHomeFolder() {
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));

        assertThat(FileAccess.folderOf(Path.of("~/runs/a.json"))).isEqualTo(home.resolve("runs"));
        assertThat(Json.bind(Json.literal("~/a"), Path.class, Path.of("/b"))).isEqualTo(home.resolve("a"));
        assertThat(FileAccess.expanded(Path.of("~backup/~"))).isEqualTo(Path.of("~backup/~"));
    }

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

    @Test
    void aNewFileIsWholeOrAbsentAndNeverReplacesAnother(@TempDir Path folder) {
        Path file = folder.resolve("new");
        assertThatThrownBy(() -> FileAccess.create(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("No space left on device");
                }))
                .hasMessage(file + ": No space left on device");
        assertThat(folder).isEmptyDirectory();
        assertThatThrownBy(() -> FileAccess.create(file, out -> write(file, 'a')))
                .hasMessageContaining("meanwhile");
        assertThatThrownBy(() -> FileAccess.create(file, out -> out.write('b'))).hasMessageContaining("it exists");
        assertThat(file).hasContent("a");
        assertThat(folder.toFile().list()).containsExactly("new");
    }

    @Test
    void aFileIsReplacedOnlyByOneOfItsSort(@TempDir Path folder) throws IOException {
        List<String> sorts = List.of(
                "PK\3\4" + "\0".repeat(26) + "X.npy",
                "PK\3\4" + "\0".repeat(26) + "configuration.json",
                "\u0089HDF\r\n",
                "%PDF-1.6",
                "\u007f\u0080\u0081~",
                "{\"kind\": \"sharing\"}",
                "{\"format\" : \"fallow-agents\", \"kind\": \"sharing\"}",
                "{\"version\" : 1, \"network\" : \"lstm\", \"training\" : {}}",
                "{\"global\": {\"core:datatype\": \"cu8\"}}",
                "2000-01-01, 00:00:00, 868000000",
                "slot,a\n0,1");
        Path file = folder.resolve("file");
        for (String before : sorts) {
            for (String after : sorts) {
                Files.writeString(file, before, ISO_8859_1);
                byte[] bytes = (after + " ").getBytes(ISO_8859_1);
                if (before.equals(after)) {
                    FileAccess.writeAtomically(file, bytes);
                    assertThat(file).hasBinaryContent(bytes);
                } else {
                    assertThatThrownBy(() -> FileAccess.writeAtomically(file, bytes))
                            .hasMessageContaining("may not replace");
                    assertThat(file).content(ISO_8859_1).isEqualTo(before);
                }
            }
        }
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
