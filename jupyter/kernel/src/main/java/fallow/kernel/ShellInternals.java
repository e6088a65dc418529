package fallow.kernel;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.JShell;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/** What the kernel needs and JShell's interface lacks. It is written for the JDK that environment.yml names. */
public final class ShellInternals {
    private static final CompletableFuture<Boolean> INDEX_WANTED = new CompletableFuture<>();
    private static @Nullable Instrumentation instrumentation;

    private ShellInternals() {}

    /** The JVM calls this first, since the kernel's jar is also its agent. */
    public static void premain(String unused, Instrumentation given) {
        instrumentation = given;
        var opened = Map.of("jdk.jshell", Set.of(ShellInternals.class.getModule()));
        given.redefineModule(JShell.class.getModule(), Set.of(), Map.of(), opened, Set.of(), Map.of());
    }

    static Instrumentation instrumentation() {
        return Objects.requireNonNull(instrumentation, "the kernel was started without its agent");
    }

    /** Each shell starts by listing every class of every jar, which only the completion of a package's name needs. */
    static void pauseIndexing() throws ReflectiveOperationException {
        Class<?> analysis = Class.forName("jdk.jshell.SourceCodeAnalysisImpl");
        var indexer = (ExecutorService) FieldUtils.readStaticField(analysis, "INDEXER", true);
        indexer.execute(INDEX_WANTED::join);
    }

    static void resumeIndexing() {
        INDEX_WANTED.complete(true);
    }

    /** JShell keeps the name of a type that it has rejected, and can then infer no variable's type. */
    static void forgetType(JShell jshell, String name) {
        try {
            Object keys = FieldUtils.readField(jshell, "keyMap", true);
            ((Map<?, ?>) FieldUtils.readField(keys, "classMap", true)).remove(name);
        } catch (IllegalAccessException otherJdk) {
            throw new LinkageError("this JDK's JShell keeps its types elsewhere", otherJdk);
        }
    }

    /**
     * Declares a method or type. If it lacks a name, {@link JShell#eval} would load a stand-in whose methods throw, and
     * the working version would be gone for good. Here it stays undefined until the name is there.
     */
    @SuppressWarnings("unchecked")
    static List<SnippetEvent> declareWithoutStandIn(JShell jshell, String code) {
        try {
            Object evaluator = FieldUtils.readField(jshell, "eval", true);
            var parsed = (List<?>) MethodUtils.invokeMethod(evaluator, true, "sourceToSnippets", code);
            if (!(parsed.get(0) instanceof DeclarationSnippet definition)) {
                return jshell.eval(code);
            }
            Object standIn = FieldUtils.readField(definition, "corralled", true);
            FieldUtils.writeField(definition, "corralled", null, true);
            Object warnings = MethodUtils.invokeMethod(definition, true, "syntheticDiags");
            Object events = MethodUtils.invokeMethod(evaluator, true, "declare", definition, warnings);
            // It is needed when a later edit breaks this definition.
            FieldUtils.writeField(definition, "corralled", standIn, true);
            return (List<SnippetEvent>) events;
        } catch (InvocationTargetException crash) {
            throw new IllegalStateException(crash.getCause());
        } catch (ReflectiveOperationException otherJdk) {
            throw new LinkageError("this JDK's JShell declares in another way", otherJdk);
        }
    }

    /** JShell looks for Javadoc in the JDK's sources alone. */
    static void addSources(SourceCodeAnalysis analysis, Path jar) {
        try {
            List<Object> sources = new ArrayList<>((List<?>) MethodUtils.invokeMethod(analysis, true, "findSources"));
            sources.add(jar);
            FieldUtils.writeField(analysis, "availableSources", sources, true);
        } catch (ReflectiveOperationException otherJdk) {
            throw new LinkageError("this JDK's JShell keeps its sources elsewhere", otherJdk);
        }
    }
}
