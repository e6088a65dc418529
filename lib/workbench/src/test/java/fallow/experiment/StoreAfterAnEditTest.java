package fallow.experiment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import fallow.access.Contention;
import fallow.dl4j.Dl4j;
import fallow.notebook.Export;
import fallow.sensing.Detection;
import fallow.sensing.Detectors;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits a copy of each module, loads Fallow afresh as a restart does, and sees which runs are computed again. */
class StoreAfterAnEditTest {
    private static final List<String> SWEEPS = List.of("band", "access", "detection", "own code");

    @TempDir
    Path folder;

    private final Map<Path, Path> copies = new LinkedHashMap<>();
    private URLClassLoader otherLibraries;

    /** One run of each of {@link #SWEEPS}, each with a store of its own. */
    public static final class Sweeps implements Consumer<Path> {
        @Override
        public void accept(Path stores) {
            var band = Experiment.on(Band.markov(2)).seeds(1).slots(0).evalSlots(5);
            band.store(stores.resolve("band")).run(Methods.aloha());
            band.store(stores.resolve("own code"))
                    .run(Methods.policy(
                            "own", seen -> seen.send(Contention.of(2, 1).channels(), 0)));
            Experiment.on(Contention.of(2, 1))
                    .seeds(1)
                    .slots(0)
                    .evalSlots(5)
                    .store(stores.resolve("access"))
                    .run("random");
            Experiment.on(Detection.of(10, 0))
                    .seeds(1)
                    .store(stores.resolve("detection"))
                    .run(Detectors.energyFormula());
        }
    }

    @BeforeEach
    void copyTheModules() throws Exception {
        for (Class<?> type : List.of(Band.class, Contention.class, Detection.class, Dl4j.class, Export.class)) {
            if (!copies.containsKey(homeOf(type))) {
                copies.put(homeOf(type), copy(homeOf(type), folder.resolve("module " + copies.size())));
            }
        }
        List<URL> others = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.endsWith(".jar") && !entry.matches(".*/fallow-[^/]*")) {
                others.add(Path.of(entry).toUri().toURL());
            }
        }
        otherLibraries = new URLClassLoader(others.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    @AfterEach
    void closeTheLibraries() throws IOException {
        otherLibraries.close();
    }

    @Test
    void anEditDiscardsOnlyTheRunsThatUseItsModule() throws Exception {
        assumeThat(copies).as("modules that were compiled apart").hasSize(5);
        new Sweeps().accept(folder);
        assertThat(computedAgain()).as("the same code in another place").isEmpty();
        edit(Export.class, "fallow/notebook/Latex.class");
        edit(Dl4j.class, "fallow/dl4j/Dl4j.class");
        assertThat(computedAgain()).isEmpty();
        edit(Contention.class, "fallow/access/AccessEnvironment.class");
        assertThat(computedAgain()).containsExactly("access", "own code");
        edit(Detection.class, "fallow/sensing/Detectors.class");
        assertThat(computedAgain()).containsExactly("detection");
        edit(Band.class, "fallow/env/Loop.class");
        assertThat(computedAgain()).isEqualTo(SWEEPS);
    }

    private List<String> computedAgain() throws Exception {
        List<Integer> before = SWEEPS.stream().map(this::filesOf).toList();
        List<URL> path = new ArrayList<>();
        for (Path copy : copies.values()) {
            path.add(copy.toUri().toURL());
        }
        path.add(homeOf(Sweeps.class).toUri().toURL());
        try (var loader = new URLClassLoader(path.toArray(URL[]::new), otherLibraries)) {
            Class<?> sweeps = loader.loadClass(Sweeps.class.getName());
            sweeps.getMethod("accept", Path.class)
                    .invoke(sweeps.getConstructor().newInstance(), folder);
        }
        return SWEEPS.stream()
                .filter(sweep -> filesOf(sweep) > before.get(SWEEPS.indexOf(sweep)))
                .toList();
    }

    private int filesOf(String sweep) {
        return folder.resolve(sweep).toFile().list().length;
    }

    /** Changes the source file's name that a class records, which leaves the class fit to run. */
    private void edit(Class<?> inModule, String classFile) throws Exception {
        Path file = copies.get(homeOf(inModule)).resolve(classFile);
        String bytes = Files.readString(file, ISO_8859_1);
        assertThat(bytes).contains(".java");
        Files.writeString(file, bytes.replace(".java", ".JAVA"), ISO_8859_1);
        predateJavasStart(file);
    }

    private static Path copy(Path module, Path copy) throws IOException {
        try (FileSystem jar = Files.isDirectory(module) ? null : FileSystems.newFileSystem(module)) {
            Path root = jar == null ? module : jar.getPath("/");
            try (Stream<Path> tree = Files.walk(root)) {
                for (Path file : tree.filter(Files::isRegularFile).toList()) {
                    Path target = copy.resolve(root.relativize(file).toString());
                    Files.createDirectories(target.getParent());
                    predateJavasStart(Files.copy(file, target));
                }
            }
        }
        return copy;
    }

    private static void predateJavasStart(Path file) throws IOException {
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }

    private static Path homeOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
