package fallow.experiment.store;

import java.io.IOException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A module of Fallow with its numerical libraries: code that is known by one digest, and so need not be walked. */
@SuppressWarnings("ImmutableEnumChecker") // the digest is taken once, when first needed
enum Library {
    CORE(
            "experiment/Experiment",
            "org.apache.commons.math3 org.apache.commons.numbers org.apache.commons.rng"
                    + " org.apache.commons.statistics org.ojalgo tech.tablesaw"),
    NETWORKS("access/Contention", "", CORE),
    SIGNALS("sensing/Detection", "de.bwaldvogel.liblinear libsvm org.ejml org.jtransforms", CORE),
    DL4J("dl4j/Dl4j", "org.deeplearning4j org.nd4j", SIGNALS),
    WORKBENCH("paper/Paper", "", NETWORKS, DL4J);

    /** The module's jar or folder, or null where a program has left the module out. */
    private final @Nullable CodeSource home;

    private final List<String> packages;
    private final List<Library> needs;
    private @Nullable String digest;

    Library(String anyClass, String packages, Library... needs) {
        this.home = Library.class.getResource("/fallow/" + anyClass + ".class") == null
                ? null
                : homeOf(ClassFiles.named("fallow/" + anyClass, Library.class));
        this.packages = packages.isEmpty() ? List.of() : List.of(packages.split(" "));
        this.needs = List.of(needs);
    }

    /** Empty for the JDK's code and the user's. */
    static Optional<Library> of(Class<?> type) {
        return Stream.of(values()).filter(library -> library.holds(type)).findFirst();
    }

    static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
    }

    static boolean isFallow(Class<?> type) {
        return type.getName().startsWith("fallow.") && of(type).isPresent();
    }

    /** Of Java's version, the module's classes and resources, its libraries' names and sizes, and all that it needs. */
    synchronized String digest() {
        if (digest == null) {
            var all = new Digest().add("Java " + Runtime.version().feature());
            needs.forEach(library -> all.add(library.digest()));
            try {
                jars().forEach(all::add);
                if (home != null) {
                    addModule(all, ClassFiles.fileOf(home.getLocation()).orElseThrow(IOException::new));
                }
            } catch (IOException fault) {
                throw new UntraceableException("Fallow's own code cannot be read");
            }
            digest = all.hex();
        }
        return digest;
    }

    private boolean holds(Class<?> type) {
        return type.getName().startsWith("fallow.")
                ? home != null && home.equals(homeOf(type))
                : packages.stream().anyMatch(name -> type.getName().startsWith(name + "."));
    }

    private static @Nullable CodeSource homeOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource();
    }

    private Iterable<String> jars() throws IOException {
        var jars = new TreeSet<String>();
        for (String name : packages) {
            for (URL folder : Collections.list(Library.class.getClassLoader().getResources(name.replace('.', '/')))) {
                ClassFiles.fileOf(folder)
                        .ifPresent(jar ->
                                jars.add(jar.getFileName() + " " + jar.toFile().length()));
            }
        }
        return jars;
    }

    private static void addModule(Digest all, Path home) throws IOException {
        try (FileSystem jar = Files.isDirectory(home) ? null : FileSystems.newFileSystem(home)) {
            Path root = jar == null ? home.resolve("fallow") : jar.getPath("fallow");
            try (Stream<Path> tree = Files.walk(root)) {
                for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                    ClassFiles.requireNotRebuilt(jar == null ? file : home);
                    all.add(root.relativize(file).toString()).add(Files.readAllBytes(file));
                }
            }
        }
    }
}
