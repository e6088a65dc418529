package fallow.experiment;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A folder of finished runs, one JSON file for each key. */
final class RunStore implements AutoCloseable {
    private static final int FORMAT_VERSION = 1;
    private static final int CLAIM_HEX_DIGITS = 15;

    /** A run's file. The scenario, method, settings, seed and budget are there for people; the key decides. */
    record Entry(
            int version,
            String key,
            String library,
            JsonNode scenario,
            String method,
            JsonNode settings,
            long seed,
            Budget budget,
            Map<String, Double> metrics,
            Map<String, Curve> curves,
            double seconds) {}

    record Claim(@Nullable FileLock lock) {
        void release() {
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

    RunStore(Path folder) {
        this.folder = folder;
    }

    /** Empty also where the file is damaged or of another version: the run is then done again. */
    Optional<Job.Finished> find(String key) {
        if (!Files.isRegularFile(fileOf(key))) {
            return Optional.empty();
        }
        try {
            return Optional.of(Json.bind(Json.read(fileOf(key)), Entry.class, folder))
                    .filter(entry ->
                            entry.version() == FORMAT_VERSION && entry.key().equals(key))
                    .map(entry -> new Job.Finished(new Outcome(entry.metrics(), entry.curves()), entry.seconds()));
        } catch (BadInputException damaged) {
            return Optional.empty();
        }
    }

    void keep(String key, Job<?> job, Job.Finished finished) {
        var entry = new Entry(
                FORMAT_VERSION,
                key,
                Provenance.libraryVersion(),
                Scenarios.outline(job.scenario()),
                job.method().name(),
                Provenance.settings(job.method()),
                job.seed(),
                job.budget(),
                new TreeMap<>(finished.outcome().metrics()),
                new TreeMap<>(finished.outcome().curves()),
                finished.seconds());
        FileAccess.writeAtomically(fileOf(key), (Json.tree(entry) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Tells other processes that this one is doing a run, or is empty if one of them is. A claim is a lock on one
     * byte, which ends with its process. It saves work, and no result depends on it.
     */
    synchronized Optional<Claim> claim(String key) {
        try {
            return Optional.ofNullable(claims().tryLock(Long.parseLong(key, 0, CLAIM_HEX_DIGITS, 16), 1, false))
                    .map(Claim::new);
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
