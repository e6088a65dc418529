package fallow.kernel;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.VarSnippet;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import org.apache.commons.lang3.reflect.FieldUtils;

/** JShell and its engine. JShell compiles each snippet into a class of its own, which is called its wrapper here. */
final class Shell {
    /** A wrapper's name, as Java or bytecode spells it. */
    static final Pattern WRAPPER = Pattern.compile("REPL[./]\\$JShell\\$[\\dA-Z_]+");

    final Engine engine = new Engine();
    final JShell jshell;

    private final Map<String, Excerpt> excerptsById = new HashMap<>();

    Shell() {
        var provider = new ExecutionControlProvider() {
            @Override
            public String name() {
                return "fallow";
            }

            @Override
            public ExecutionControl generate(ExecutionEnv unused, Map<String, String> none) {
                return engine;
            }
        };
        // By default, a declaration's versions share one id.
        var ids = new AtomicInteger();
        jshell = JShell.builder()
                .executionEngine(provider, Map.of())
                .fileManager(unused -> ClassPath.shared())
                .idGenerator((snippet, index) -> String.valueOf(ids.incrementAndGet()))
                .build();
    }

    SourceCodeAnalysis analysis() {
        return jshell.sourceCodeAnalysis();
    }

    /** JShell copies an import's whole text into each later snippet, so one evaluation does for any number. */
    void importAll(String imports) {
        var excerpt = new Excerpt(new Cell(0, imports), 0, imports);
        SnippetEvent event = eval(excerpt);
        if (!event.status().isDefined()) {
            throw new Explanations(this, Map.of()).of(event);
        }
    }

    /** What became of the snippet itself. Those that depend on it may have been compiled again. */
    SnippetEvent eval(Excerpt excerpt) {
        return outcome(excerpt, () -> jshell.eval(excerpt.code()));
    }

    /** As {@link #eval}, except that a method or type is defined only if all of it compiles. */
    SnippetEvent evalWhole(Excerpt definition) {
        return outcome(definition, () -> ShellInternals.declareWithoutStandIn(jshell, definition.code()));
    }

    private SnippetEvent outcome(Excerpt excerpt, Supplier<List<SnippetEvent>> evaluation) {
        List<SnippetEvent> events;
        try {
            events = evaluation.get();
        } catch (RuntimeException | InternalError | AssertionError crash) {
            throw Explanations.crashed(excerpt, crash);
        }
        events.stream()
                .filter(event -> event.causeSnippet() == null)
                .forEach(event -> excerptsById.put(event.snippet().id(), excerpt));
        SnippetEvent event = events.get(0);
        // When the compiler crashes, JShell takes the snippet as valid, and every later one would fail to import it.
        if (event.status().isDefined()
                && event.snippet().kind() != Snippet.Kind.IMPORT
                && !engine.has(wrapperName(event.snippet()))) {
            jshell.drop(event.snippet());
            throw Explanations.crashed(excerpt, new IllegalStateException("no class came of it"));
        }
        return event;
    }

    /** What depended on the snippet keeps its state where it can. */
    void drop(Snippet snippet) {
        keepAllBut(unused -> false);
        jshell.drop(snippet);
    }

    Optional<Excerpt> excerpt(String snippetId) {
        return Optional.ofNullable(excerptsById.get(snippetId));
    }

    /** The variables, methods and types that code can use now. */
    Stream<DeclarationSnippet> declarations() {
        return Stream.<Stream<? extends DeclarationSnippet>>of(jshell.variables(), jshell.methods(), jshell.types())
                .<DeclarationSnippet>flatMap(snippets -> snippets)
                .filter(snippet -> jshell.status(snippet).isDefined());
    }

    Set<String> wrapperNames(Predicate<DeclarationSnippet> which) {
        return declarations().filter(which).map(this::wrapperName).collect(Collectors.toSet());
    }

    /** In the next evaluation, declarations that are compiled again keep their state, except those that are edited. */
    void keepAllBut(Predicate<DeclarationSnippet> edited) {
        Set<String> kept = wrapperNames(edited.negate());
        // Overloads may share a wrapper.
        kept.removeAll(wrapperNames(edited));
        keep(kept);
    }

    void keep(Set<String> wrapperNames) {
        engine.allowSwaps(className -> {
            Matcher wrapper = WRAPPER.matcher(className);
            return wrapper.lookingAt() && wrapperNames.contains(wrapper.group());
        });
    }

    String wrapperName(Snippet snippet) {
        return analysis().wrapper(snippet).fullClassName();
    }

    Class<?> wrapper(Snippet snippet) {
        return engine.loaded(wrapperName(snippet));
    }

    /** The static field that holds a variable's value. */
    Field field(VarSnippet variable) {
        Field field = FieldUtils.getDeclaredField(wrapper(variable), variable.name());
        field.setAccessible(true);
        return field;
    }

    void addToClasspath(String path) {
        ClassPath.stopSharing();
        jshell.addToClasspath(path);
    }

    void interrupt() {
        engine.interrupt();
    }
}
