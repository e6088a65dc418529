package fallow.experiment.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;

/** Takes fingerprints for one sweep, on any thread, reading each class and each unchanged file once. */
public final class Fingerprints {
    private static final int BUILD_HEX_DIGITS = 8;

    final ClassFiles classes = new ClassFiles();
    final Calls calls = new Calls(classes);
    private final Map<List<Object>, byte[]> files = new ConcurrentHashMap<>();

    /** The digest of Java's version and Fallow's core, which every run uses and {@link #of} leaves out. */
    public static String ofLibraries() {
        return Library.CORE.digest();
    }

    /** The start of that digest, by which people and file names tell builds apart. */
    public static String build() {
        return ofLibraries().substring(0, BUILD_HEX_DIGITS);
    }

    /** Throws {@link UntraceableException} where it cannot cover all that the value depends on. */
    public Fingerprint of(Object value) {
        return new ValueWalk(this).fingerprint(value);
    }

    byte[] contents(Path file) {
        try {
            var about = Files.readAttributes(file, BasicFileAttributes.class);
            if (!about.isRegularFile()) {
                throw new UntraceableException("it names " + file + ", which is no plain file");
            }
            List<Object> version = List.of(file, about.size(), about.lastModifiedTime());
            byte[] digest = files.get(version);
            if (digest == null) {
                try (InputStream bytes = Files.newInputStream(file)) {
                    digest = DigestUtils.sha256(bytes);
                }
                files.put(version, digest);
            }
            return digest;
        } catch (IOException fault) {
            throw new UntraceableException("it names " + file + ", which cannot be read");
        }
    }
}
