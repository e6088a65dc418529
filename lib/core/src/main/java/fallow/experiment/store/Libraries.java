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

/** The JDK, Fallow and its numerical libraries: code that is known by one digest. All other code is the user's. */
final class Libraries {
    private static final List<String> PACKAGES = List.of(
            "de.bwaldvogel.liblinear",
            "libsvm",
            "org.apache.commons.math3",
            "org.apache.commons.numbers",
            "org.apache.commons.rng",
            "org.apache.commons.statistics",
            "org.deeplearning4j",
            "org.ejml",
            "org.jtransforms",
            "org.nd4j",
            "tech.tablesaw");
    private static final List<CodeSource> FALLOW = Stream.of(
                    "experiment/Job", "access/Contention", "sensing/Detection", "dl4j/CnnDesign", "paper/Paper")
            .filter(name -> Libraries.class.getResource("/fallow/" + name + ".class") != null)
            .map(name -> ClassFiles.named("fallow/" + name, Libraries.class)
                    .getProtectionDomain()
                    .getCodeSource())
            .distinct()
            .toList();

    private static @Nullable String digest;

    private Libraries() {}

    static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
    }

    static boolean isFallow(Class<?> type) {
        return type.getName().startsWith("fallow.")
                && FALLOW.contains(type.getProtectionDomain().getCodeSource());
    }

    static boolean isUsers(Class<?> type) {
        return !isJdk(type)
                && !isFallow(type)
                && PACKAGES.stream().noneMatch(name -> type.getName().startsWith(name + "."));
    }

    /** Of Java's version, each of Fallow's classes and resources, and the names and sizes of the other jars. */
    static synchronized String digest() {
        if (digest == null) {
            try {
                var all = new Digest().add("Java " + Runtime.version().feature());
                jars().forEach(all::add);
                for (CodeSource module : FALLOW) {
                    addFallow(all, module);
                }
                digest = all.hex();
            } catch (IOException fault) {
                throw new UntraceableException("Fallow's own code cannot be read");
            }
        }
        return digest;
    }

    private static Iterable<String> jars() throws IOException {
        var jars = new TreeSet<String>();
        ClassLoader loader = Libraries.class.getClassLoader();
        for (String name : PACKAGES) {
            for (URL folder : Collections.list(loader.getResources(name.replace('.', '/')))) {
                Optional<Path> jar = ClassFiles.fileOf(folder);
                if (jar.isPresent()) {
                    jars.add(jar.get().getFileName() + " " + Files.size(jar.get()));
                }
            }
        }
        return jars;
    }

    private static void addFallow(Digest all, CodeSource module) throws IOException {
        Path home = ClassFiles.fileOf(module.getLocation()).orElseThrow(IOException::new);
        if (Files.isDirectory(home)) {
            addTree(all, home.resolve("fallow"), true);
        } else {
            ClassFiles.requireNotRebuilt(home);
            try (FileSystem jar = FileSystems.newFileSystem(home)) {
                addTree(all, jar.getPath("fallow"), false);
            }
        }
    }

    private static void addTree(Digest all, Path root, boolean onDisk) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                if (onDisk) {
                    ClassFiles.requireNotRebuilt(file);
                }
                all.add(root.relativize(file).toString()).add(Files.readAllBytes(file));
            }
        }
    }
}
