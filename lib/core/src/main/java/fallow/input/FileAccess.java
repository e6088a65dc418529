package fallow.input;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writing that never leaves half a file, and file errors in the user's terms. */
public final class FileAccess {
    private FileAccess() {}

    /** Replaces {@code file} with {@code bytes}, whole or not at all, and creates its folder if need be. */
    public static void writeAtomically(Path file, byte[] bytes) {
        writeAtomically(file, out -> out.write(bytes));
    }

    /** The same, for contents that are written piece by piece. They may close the stream. */
    public static void writeAtomically(Path file, IOConsumer<OutputStream> contents) {
        Path folder = folderOf(file);
        Path draft = folder.resolve("." + UUID.randomUUID() + ".part");
        try {
            Files.createDirectories(folder);
            try {
                try (var channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                    var out = new BufferedOutputStream(CloseShieldOutputStream.wrap(Channels.newOutputStream(channel)));
                    contents.accept(out);
                    out.close();
                    channel.force(false);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (ClosedByInterruptException interrupt) {
            throw new CancellationException("interrupted");
        } catch (IOException fault) {
            throw failure(file, fault);
        }
    }

    public static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
    }

    public static BadInputException failure(Path file, IOException fault) {
        String reason = fault instanceof FileSystemException system ? system.getReason() : fault.getMessage();
        if (fault instanceof NoSuchFileException) {
            reason = "no such file"
                    + (file.isAbsolute() ? "" : " in " + Path.of("").toAbsolutePath());
        } else if (fault instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (fault instanceof FileAlreadyExistsException existing) {
            reason = existing.getFile() + " is a file, where a folder is needed";
        }
        return new BadInputException(file + ": " + Objects.requireNonNullElse(reason, fault), fault);
    }
}
