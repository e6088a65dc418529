package fallow.input;

import java.io.IOException;
import java.nio.ByteBuffer;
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

/** Writing that never leaves half a file, and file errors in the user's terms. */
public final class FileAccess {
    private FileAccess() {}

    /** Replaces {@code file} with {@code bytes}, whole or not at all, and creates its folder if need be. */
    public static void writeAtomically(Path file, byte[] bytes) {
        Path folder = folderOf(file);
        Path draft = folder.resolve("." + UUID.randomUUID() + ".part");
        try {
            Files.createDirectories(folder);
            try {
                try (var channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                    for (var rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                        channel.write(rest);
                    }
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
            reason = "no such file";
        } else if (fault instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (fault instanceof FileAlreadyExistsException existing) {
            reason = existing.getFile() + " is a file, where a folder is needed";
        }
        return new BadInputException(file + ": " + Objects.requireNonNullElse(reason, fault), fault);
    }
}
