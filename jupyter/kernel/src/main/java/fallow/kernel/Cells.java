package fallow.kernel;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import fallow.kernel.Syntax.Declarator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.TypeDeclSnippet;
import jdk.jshell.VarSnippet;
import org.jspecify.annotations.Nullable;

/**
 * Runs cells so that editing one takes nothing from the others. JShell alone compiles again whatever mentions an
 * edited name, and resets every variable on the way to null or 0. Here:
 *
 * <ul>
 *   <li>an initialiser runs apart from its variable, which only then takes the value ({@link Variables});
 *   <li>what is compiled again without having been edited changes in place, and keeps its state ({@link Engine});
 *   <li>lambdas that JShell does not compile again are pointed at the new definitions ({@link Relinker}).
 * </ul>
 */
final class Cells {
    private static final Set<Snippet.SubKind> SHOWN = Set.of(
            Snippet.SubKind.VAR_VALUE_SUBKIND,
            Snippet.SubKind.OTHER_EXPRESSION_SUBKIND,
            Snippet.SubKind.TEMP_VAR_EXPRESSION_SUBKIND);

    /** What a magic gives when it has nothing to show. */
    private static final String NO_MAGIC_VALUE = "__NO_MAGIC_RETURN";

    /** A call of {@code display}, which gives the id of what it showed. */
    private static final Pattern DISPLAY = Pattern.compile("\\s*display\\s*\\(");

    private final Shell shell;
    private final Imports imports;
    private final Variables variables;
    private final Explanations explain;
    private final Relinker relinker;
    private int initialisers;

    Cells(Shell shell, Imports imports) {
        this.shell = shell;
        this.imports = imports;
        variables = new Variables(shell);
        explain = new Explanations(shell, variables.lossesByName());
        relinker = new Relinker(shell);
    }

    /** Gives the value of the cell's last snippet, if that is an expression. */
    @Nullable
    Object run(Cell cell) {
        shell.engine.beginCell();
        Object value = null;
        Deque<Excerpt> snippets = split(cell);
        while (!snippets.isEmpty()) {
            var syntax = new Syntax(snippets.element().code());
            if (syntax.definition().isPresent()) {
                defineAll(snippets);
                value = null;
            } else {
                value = run(snippets.remove(), syntax);
            }
        }
        return value;
    }

    private Deque<Excerpt> split(Cell cell) {
        Deque<Excerpt> snippets = new ArrayDeque<>();
        String rest = cell.text();
        while (true) {
            // JShell miscounts the lines of a snippet that starts with a line break.
            rest = rest.stripLeading();
            CompletionInfo next = shell.analysis().analyzeCompletion(rest);
            int start = cell.text().length() - rest.length();
            if (next.completeness() == Completeness.EMPTY) {
                return snippets;
            }
            if (!next.completeness().isComplete()) {
                throw Explanations.incomplete(new Excerpt(cell, start, rest));
            }
            snippets.add(new Excerpt(cell, start, next.source()));
            rest = next.remaining();
        }
    }

    private @Nullable Object run(Excerpt snippet, Syntax syntax) {
        imports.prepare(snippet, syntax);
        List<Declarator> declarators = syntax.declarators();
        declarators.forEach(declarator -> declare(declarator, snippet));
        return declarators.isEmpty() ? execute(snippet) : null;
    }

    /** A statement, an expression or an import. */
    private @Nullable Object execute(Excerpt excerpt) {
        Map<String, String> before = typeWrappers();
        shell.keepAllBut(unused -> false);
        Snippet snippet = succeed(excerpt);
        Object value = shell.engine.takeValue();
        if (snippet.kind() == Snippet.Kind.IMPORT) {
            settle(before);
        } else if (snippet.subKind() == Snippet.SubKind.TEMP_VAR_EXPRESSION_SUBKIND) {
            variables.discard((VarSnippet) snippet);
        }
        boolean isDisplayId = value instanceof String text
                && text.matches("[-\\p{XDigit}]{36}")
                && DISPLAY.matcher(Syntax.masked(excerpt.code(), " ")).lookingAt();
        return SHOWN.contains(snippet.subKind()) && !NO_MAGIC_VALUE.equals(value) && !isDisplayId ? value : null;
    }

    private void declare(Declarator declarator, Excerpt declaration) {
        Excerpt alone = declaration.reading(declarator.code());
        VarSnippet holder;
        try {
            holder = initialise(declarator, alone);
        } catch (CellFailure failure) {
            if (!mayCallItself(declarator, failure)) {
                throw failure;
            }
            holder = initialiseRecursive(declarator, alone);
        }
        Map<String, String> before = typeWrappers();
        boolean redeclared = true;
        try {
            redeclared = variables.assign(declarator.name(), holder);
        } finally {
            if (redeclared) {
                settle(before);
            }
        }
    }

    /** Runs an initialiser into a variable that nothing else knows. For an expression, JShell makes that itself. */
    private VarSnippet initialise(Declarator declarator, Excerpt alone) {
        Excerpt renamed = alone.inserting(declarator.nameStart(), "$" + ++initialisers + "$");
        return (VarSnippet) succeed(declarator.inferred() ? alone : renamed);
    }

    private boolean mayCallItself(Declarator declarator, CellFailure failure) {
        return !declarator.inferred()
                && !variables.has(declarator.name())
                && declarator.code().matches("(?s).*(->|\\)\\s*\\{).*")
                && failure.lines().stream().anyMatch(line -> line.endsWith("variable " + declarator.name()));
    }

    /** A lambda that calls itself needs its variable declared first. */
    private VarSnippet initialiseRecursive(Declarator declarator, Excerpt alone) {
        shell.keepAllBut(unused -> false);
        Snippet empty =
                succeed(alone.reading(alone.code().substring(0, alone.code().indexOf('=', declarator.nameStart()))
                        + ";"));
        try {
            return initialise(declarator, alone);
        } finally {
            shell.jshell.drop(empty);
        }
    }

    /** Takes the methods and types that come next. */
    private void defineAll(Deque<Excerpt> snippets) {
        Map<String, String> before = typeWrappers();
        var definitions = new Definitions(shell, explain);
        try {
            for (boolean sound = true; sound && !snippets.isEmpty(); ) {
                var syntax = new Syntax(snippets.element().code());
                if (syntax.definition().isEmpty()) {
                    break;
                }
                imports.prepare(snippets.element(), syntax);
                sound = definitions.add(syntax.definition().get(), snippets.remove());
            }
            definitions.finish(snippets.stream().map(Excerpt::code).collect(joining("\n")));
        } finally {
            settle(before);
        }
    }

    /** Brings variables and old code into line with the definitions as they now are. */
    private void settle(Map<String, String> typeWrappersBefore) {
        Map<String, String> now = typeWrappers();
        variables.review(typeWrappersBefore.entrySet().stream()
                .filter(type -> !type.getValue().equals(now.get(type.getKey())))
                .map(Map.Entry::getKey)
                .collect(toSet()));
        relinker.relinkAll();
    }

    private Map<String, String> typeWrappers() {
        return shell.declarations()
                .filter(TypeDeclSnippet.class::isInstance)
                .collect(toMap(DeclarationSnippet::name, shell::wrapperName));
    }

    private Snippet succeed(Excerpt excerpt) {
        SnippetEvent event = shell.eval(excerpt);
        if (shell.engine.interrupted()) {
            throw Explanations.interrupted(excerpt, shell.engine.leftRunning());
        }
        if (event.exception() != null || !event.status().isDefined()) {
            throw explain.of(event);
        }
        return event.snippet();
    }
}
