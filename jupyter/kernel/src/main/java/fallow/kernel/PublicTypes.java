package fallow.kernel;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds a public type by its simple name, in some packages or else anywhere in Fallow. */
final class PublicTypes {
    private final List<String> packages = new ArrayList<>();
    private final List<String> libraryFiles = new ArrayList<>();

    PublicTypes(Path jarFolder) throws IOException {
        try (var modules = Files.newDirectoryStream(jarFolder, "fallow-*.jar")) {
            for (Path module : modules) {
                try (var jar = new ZipFile(module.toFile())) {
                    jar.stream().map(ZipEntry::getName).forEach(libraryFiles::add);
                }
            }
        }
    }

    void addPackage(String name) {
        packages.add(name);
    }

    /** Of two in Fallow, the one in the outer package is meant for users. */
    Optional<Class<?>> named(String simpleName) {
        String ending = "/" + simpleName + ".class";
        Stream<String> inLibrary = libraryFiles.stream()
                .filter(file -> file.endsWith(ending))
                .sorted(Comparator.comparingInt(file -> file.split("/", -1).length))
                .map(file -> file.replace(".class", "").replace('/', '.'));
        return Stream.concat(packages.stream().map(name -> name + "." + simpleName), inLibrary)
                .flatMap(name -> load(name).stream())
                .findFirst();
    }

    static Optional<Class<?>> load(String fullName) {
        try {
            Class<?> type = Class.forName(fullName, false, PublicTypes.class.getClassLoader());
            return Modifier.isPublic(type.getModifiers()) ? Optional.of(type) : Optional.empty();
        } catch (ClassNotFoundException absent) {
            return Optional.empty();
        }
    }
}
