package fallow.kernel;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import fallow.kernel.Syntax.Declarator;
import fallow.kernel.Syntax.Definition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

    private final Shell shell;
    private final Imports imports;
    private final Variables variables;
    private final Explanations explain;
    private int initialisers;

    Cells(Shell shell, Imports imports) {
        this.shell = shell;
        this.imports = imports;
        variables = new Variables(shell);
        explain = new Explanations(shell, variables.lossesByName());
    }

    /** Gives the value of the cell's last snippet, if that is an expression. */
    @Nullable
    Object run(Cell cell) {
        shell.engine.beginCell();
        Object value = null;
        String rest = cell.text();
        while (true) {
            // JShell miscounts the lines of a snippet that starts with a line break.
            rest = rest.stripLeading();
            CompletionInfo next = shell.analysis().analyzeCompletion(rest);
            int start = cell.text().length() - rest.length();
            if (next.completeness() == Completeness.EMPTY) {
                return value;
            }
            if (!next.completeness().isComplete()) {
                throw Explanations.incomplete(new Excerpt(cell, start, rest));
            }
            value = run(new Excerpt(cell, start, next.source()));
            rest = next.remaining();
        }
    }

    private @Nullable Object run(Excerpt snippet) {
        var syntax = new Syntax(snippet.code());
        imports.prepare(snippet, syntax);
        List<Declarator> declarators = syntax.declarators();
        if (!declarators.isEmpty()) {
            declarators.forEach(declarator -> declare(declarator, snippet));
            return null;
        }
        Optional<Definition> definition = syntax.definition();
        if (definition.isPresent()) {
            define(definition.get(), snippet);
            return null;
        }
        return execute(snippet);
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
        return SHOWN.contains(snippet.subKind()) && !NO_MAGIC_VALUE.equals(value) ? value : null;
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

    private void define(Definition definition, Excerpt excerpt) {
        Map<String, String> before = typeWrappers();
        List<DeclarationSnippet> namesakes = shell.declarations()
                .filter(old -> old.name().equals(definition.name()) && !(old instanceof VarSnippet))
                .toList();
        Set<String> wrappers = shell.wrapperNames(unused -> true);
        shell.keepAllBut(old -> namesakes.contains(old) && !isRepeatedBy(definition, old));
        try {
            succeed(excerpt);
        } catch (CellFailure failure) {
            // JShell has thrown the old definition away, and with it whatever needs that.
            shell.keep(wrappers);
            namesakes.stream()
                    .filter(old -> shell.jshell.status(old) == Snippet.Status.OVERWRITTEN)
                    .forEach(old -> shell.excerpt(old.id()).ifPresent(shell::eval));
            if (shell.jshell.types().noneMatch(type -> type.name().equals(definition.name()))) {
                ShellInternals.forgetType(shell.jshell, definition.name());
            }
            throw failure;
        } finally {
            settle(before);
        }
    }

    private static boolean isRepeatedBy(Definition definition, Snippet old) {
        return !definition.initialises()
                && new Syntax(old.source()).definition().equals(Optional.of(definition));
    }

    /** Brings variables and old code into line with the definitions as they now are. */
    private void settle(Map<String, String> typeWrappersBefore) {
        Map<String, String> now = typeWrappers();
        variables.review(typeWrappersBefore.entrySet().stream()
                .filter(type -> !type.getValue().equals(now.get(type.getKey())))
                .map(Map.Entry::getKey)
                .collect(toSet()));
        shell.engine.editAll(new Relinker(shell)::relink);
    }

    private Map<String, String> typeWrappers() {
        return shell.declarations()
                .filter(TypeDeclSnippet.class::isInstance)
                .collect(toMap(DeclarationSnippet::name, shell::wrapperName));
    }

    private Snippet succeed(Excerpt excerpt) {
        SnippetEvent event;
        try {
            event = shell.eval(excerpt);
        } catch (RuntimeException | InternalError | AssertionError crash) {
            throw Explanations.crashed(excerpt, crash);
        }
        if (shell.engine.interrupted()) {
            throw Explanations.interrupted(excerpt, shell.engine.leftRunning());
        }
        if (event.exception() != null || !event.status().isDefined()) {
            throw explain.of(event);
        }
        return event.snippet();
    }
}
