package fallow.experiment.store;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The bytecode of loaded classes, without line numbers and the names of local variables. */
final class ClassFiles {
    private final Map<Class<?>, ClassNode> parsed = new ConcurrentHashMap<>();

    ClassNode of(Class<?> type) {
        return parsed.computeIfAbsent(type, ClassFiles::parse);
    }

    Optional<MethodNode> declared(Class<?> type, String name, String descriptor) {
        return of(type).methods.stream()
                .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                .findFirst();
    }

    /** The class that {@code user}'s bytecode means by a name. */
    static Class<?> named(String internalName, Class<?> user) {
        try {
            return Class.forName(internalName.replace('/', '.'), false, user.getClassLoader());
        } catch (ClassNotFoundException | LinkageError fault) {
            throw new UntraceableException("its class " + internalName + " cannot be found");
        }
    }

    /** The file or jar behind a resource, where there is one. A notebook's classes have none. */
    static Optional<Path> fileOf(URL resource) throws IOException {
        URL url = resource.getProtocol().equals("jar")
                ? ((JarURLConnection) resource.openConnection()).getJarFileURL()
                : resource;
        try {
            return url.getProtocol().equals("file") ? Optional.of(Path.of(url.toURI())) : Optional.empty();
        } catch (URISyntaxException fault) {
            throw new IOException(fault);
        }
    }

    /** After a rebuild, the bytes on disk are no longer those that run. */
    static void requireNotRebuilt(Path file) throws IOException {
        long modifiedMillis = Files.getLastModifiedTime(file).toMillis();
        if (modifiedMillis > ManagementFactory.getRuntimeMXBean().getStartTime()
                && modifiedMillis <= System.currentTimeMillis()) {
            throw new UntraceableException(file.getFileName() + " was rebuilt after Java started; restart it");
        }
    }

    private static ClassNode parse(Class<?> type) {
        URL resource = type.getResource("/" + Type.getInternalName(type) + ".class");
        String unreadable = "the code of " + type.getName() + " cannot be read";
        if (resource == null) {
            throw new UntraceableException(unreadable);
        }
        try (InputStream bytes = resource.openStream()) {
            Optional<Path> file = fileOf(resource);
            if (file.isPresent()) {
                requireNotRebuilt(file.get());
            }
            var node = new ClassNode();
            new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            return node;
        } catch (IOException | IllegalArgumentException fault) {
            throw new UntraceableException(unreadable);
        }
    }
}
