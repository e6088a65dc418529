package fallow.experiment.store;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A folder of finished runs, one JSON file for each key. A key starts with the build that made it. */
public final class RunStore implements AutoCloseable {
    private static final Pattern RUN_FILE = Pattern.compile("[0-9a-f]{64}\\.json");
    private static final int KEY_HEX_DIGITS = 64;
    private static final int CLAIM_HEX_DIGITS = 15;

    /** This process's promise to do a run. */
    public record Claim(@Nullable FileLock lock) {
        public void release() {
            try {
                if (lock != null) {
                    lock.release();
                }
            } catch (IOException closedByAnInterrupt) {
                // Closing the channel has released it.
            }
        }
    }

    private final Path folder;
    private @Nullable FileChannel claims;

    public RunStore(Path folder) {
        this.folder = folder;
    }

    /** The key of a run of this build that has this digest. */
    public static String key(String digest) {
        return (Fingerprints.build() + digest).substring(0, KEY_HEX_DIGITS);
    }

    /** Hands over the runs of every build, oldest first, and says what it had to leave out. */
    public static void readAll(Path folder, Consumer<String> note, Consumer<StoredRun> runs) {
        if (!Files.isDirectory(folder)) {
            throw new BadInputException(folder + (Files.exists(folder) ? ": it is no folder" : ": no such folder"));
        }
        Map<Path, Long> times = new TreeMap<>();
        files(folder).forEach(file -> times.put(file, file.toFile().lastModified()));
        List<String> faults = new ArrayList<>();
        times.entrySet().stream().sorted(Map.Entry.comparingByValue()).forEach(file -> {
            Progress.stopIfInterrupted();
            try {
                runs.accept(read(file.getKey()));
            } catch (BadInputException damaged) {
                faults.add(damaged.getMessage());
            }
        });
        if (!faults.isEmpty()) {
            note.accept(faults.size() + " of " + times.size() + " stored runs are left out, such as " + faults.get(0));
        }
    }

    /** Empty also where the file is damaged: the run is then done again. */
    public Optional<StoredRun> find(String key) {
        try {
            return Optional.of(fileOf(key)).filter(Files::isRegularFile).map(RunStore::read);
        } catch (BadInputException damaged) {
            return Optional.empty();
        }
    }

    public long countOfOtherBuilds() {
        String build = Fingerprints.build();
        return files(folder).stream()
                .filter(file -> !file.getFileName().toString().startsWith(build))
                .count();
    }

    public void keep(StoredRun run) {
        Path file = fileOf(run.key());
        if (Files.isRegularFile(file) && find(run.key()).isEmpty()) {
            // A damaged file may look like one of another sort, which no write replaces.
            FileUtils.deleteQuietly(file.toFile());
        }
        FileAccess.writeAtomically(file, (Json.tree(run) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private static StoredRun read(Path file) {
        return Json.read(file, tree -> {
            int version = tree.path("version").asInt();
            if (version < 1 || version > StoredRun.VERSION) {
                Json.requireVersion(tree, StoredRun.VERSION);
            }
            StoredRun run = Json.bind(tree, StoredRun.class, Path.of(""));
            if (!file.endsWith(run.key() + ".json")) {
                throw new BadInputException("it holds the run of another key");
            }
            return run;
        });
    }

    private static List<Path> files(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(file ->
                            RUN_FILE.matcher(file.getFileName().toString()).matches())
                    .toList();
        } catch (IOException fault) {
            throw FileAccess.failure(folder, fault);
        }
    }

    /**
     * Tells other processes that this one is doing a run, or is empty if one of them is. A claim is a lock on one
     * byte, which ends with its process. It saves work, and no result depends on it.
     */
    public synchronized Optional<Claim> claim(String key) {
        long place = Long.parseLong(key.substring(KEY_HEX_DIGITS - CLAIM_HEX_DIGITS), 16);
        try {
            return Optional.ofNullable(claims().tryLock(place, 1, false)).map(Claim::new);
        } catch (OverlappingFileLockException claimedInThisProcess) {
            return Optional.empty();
        } catch (IOException fileSystemHasNoLocks) {
            return Optional.of(new Claim(null));
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (claims != null) {
                claims.close();
            }
        } catch (IOException fault) {
            throw FileAccess.failure(folder, fault);
        }
    }

    /** Opened at the first run to be done: a read-only store can be read, and is refused before work is wasted. */
    private FileChannel claims() {
        if (claims == null) {
            try {
                claims = FileChannel.open(
                        Files.createDirectories(folder).resolve(".claims"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE);
            } catch (IOException fault) {
                throw FileAccess.failure(folder, fault);
            }
        }
        return claims;
    }

    private Path fileOf(String key) {
        return folder.resolve(key + ".json");
    }
}
