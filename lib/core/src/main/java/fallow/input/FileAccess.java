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
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writing that never leaves half a file, and file errors in the user's terms. */
public final class FileAccess {
    private static final int MAX_LINKS = 40;

    private FileAccess() {}

    /**
     * Gives {@code file} these bytes, whole or not at all, and creates its folder if need be. A file that is there
     * keeps its permissions and links. A read-only one is refused, and so is one of another {@link FileSort}, since a
     * mistyped name must not put weights in place of a dataset.
     */
    public static void writeAtomically(Path file, byte[] bytes) {
        writeAtomically(file, out -> out.write(bytes));
    }

    /** The same, for contents that are written piece by piece. They may close the stream. */
    public static void writeAtomically(Path typed, IOConsumer<OutputStream> contents) {
        Path file = expanded(typed);
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                // A pipe or device takes bytes as they come, and a folder fails here.
                try (var out = new BufferedOutputStream(Files.newOutputStream(file))) {
                    contents.accept(out);
                }
            } else {
                replace(behindLinks(file), contents);
            }
        } catch (ClosedByInterruptException interrupt) {
            throw new CancellationException("interrupted");
        } catch (IOException fault) {
            throw failure(file, fault);
        }
    }

    /** The same, for a file that must be new. */
    public static void create(Path typed, IOConsumer<OutputStream> contents) {
        Path file = expanded(typed);
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException("it exists; remove it first").within(file);
        }
        Path draft = draftIn(folderOf(file));
        try {
            try {
                replace(draft, contents);
                if (!renameIfFree(draft, file)) {
                    throw new BadInputException("another program wrote it meanwhile").within(file);
                }
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException fault) {
            throw failure(file, fault);
        }
    }

    /** False if the name is taken. Of several programs that ask for one name at once, only one gets it. */
    public static boolean renameIfFree(Path file, Path name) {
        try {
            Files.move(file, Files.createFile(name), StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } catch (IOException fault) {
            throw failure(name, fault);
        }
    }

    /** Refuses a file that is one of those which the data came from, under any name. */
    public static void requireNotSource(Path typed, List<Path> sources) {
        Path file = expanded(typed);
        try {
            for (Path source : sources) {
                if (Files.exists(file) && Files.exists(source) && Files.isSameFile(file, source)) {
                    throw new BadInputException(file + ": this data was read from it; save under another name");
                }
            }
        } catch (IOException fault) {
            throw failure(file, fault);
        }
    }

    private static void replace(Path target, IOConsumer<OutputStream> contents) throws IOException {
        boolean exists = Files.exists(target);
        boolean keepsAccess =
                exists && target.getFileSystem().supportedFileAttributeViews().contains("unix");
        // The administrator may write to any file, so the permissions themselves count too.
        if (exists && (!Files.isWritable(target) || (keepsAccess && isMarkedReadOnly(target)))) {
            throw new FileSystemException(target.toString(), null, "it is read-only");
        }
        Path folder = folderOf(target);
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path draft = draftIn(folder);
        try {
            try (var channel = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                if (keepsAccess) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                var out = new BufferedOutputStream(CloseShieldOutputStream.wrap(Channels.newOutputStream(channel)));
                contents.accept(out);
                out.close();
                channel.force(false);
            }
            if (exists && Files.size(target) > 0) {
                requireSameSort(target, draft);
            }
            if (keepsAccess && !canStandIn(draft, target)) {
                try (OutputStream out = Files.newOutputStream(target)) {
                    Files.copy(draft, out);
                }
            } else {
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Path draftIn(Path folder) {
        return folder.resolve("." + UUID.randomUUID() + ".part");
    }

    private static void requireSameSort(Path target, Path draft) throws IOException {
        String present = FileSort.of(target);
        if (!present.equals(FileSort.of(draft))) {
            throw new FileSystemException(
                    target.toString(),
                    null,
                    "it holds " + present + ", which " + FileSort.of(draft)
                            + " may not replace; save under another name, or remove it first");
        }
    }

    private static boolean isMarkedReadOnly(Path file) throws IOException {
        return Files.getPosixFilePermissions(file).stream()
                .noneMatch(right -> right.name().endsWith("WRITE"));
    }

    /** Renaming would part a file from its hard links, owner or group. It then gets a copy of the whole draft. */
    private static boolean canStandIn(Path draft, Path target) throws IOException {
        String identity = "unix:nlink,uid,gid";
        return Files.readAttributes(draft, identity).equals(Files.readAttributes(target, identity));
    }

    /** Where symbolic links lead, even if no file is there yet. */
    private static Path behindLinks(Path file) throws IOException {
        Path target = file;
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(file.toString(), null, "its links go round in a circle");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** A path as a shell reads it: one that starts with {@code ~/} is in the home folder. */
    public static Path expanded(Path typed) {
        Path mark = typed.getFileSystem().getPath("~");
        return typed.startsWith(mark) ? home().resolve(mark.relativize(typed)) : typed;
    }

    /** Java's own idea of it ignores the variable that a shell goes by. */
    private static Path home() {
        return Path.of(Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
    }

    public static Path folderOf(Path file) {
        return Objects.requireNonNullElse(expanded(file).toAbsolutePath().getParent(), file);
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
