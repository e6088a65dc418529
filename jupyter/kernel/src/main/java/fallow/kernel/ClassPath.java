package fallow.kernel;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The compiler's view of the jars. To list them takes a third of a second, so each shell hands it on to the next. */
final class ClassPath {
    private static @Nullable StandardJavaFileManager shared;

    private ClassPath() {}

    static synchronized StandardJavaFileManager shared() {
        if (shared == null) {
            shared = fresh();
        }
        return shared;
    }

    /** For when a notebook adds jars of its own, which the next must not see. */
    static synchronized void stopSharing() {
        shared = null;
    }

    static StandardJavaFileManager fresh() {
        StandardJavaFileManager files = ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, null);
        try {
            // Or else the compiler opens every jar again for each snippet, to look for plug-ins.
            files.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return files;
    }
}
